"""The settings of a Slurm cluster."""

from collections.abc import Sequence
from dataclasses import dataclass

from jobmart_loaders.declared_settings import setting
from jobmart_loaders.errors import SettingsError
from jobmart_loaders.schedulers.options import CommonSettings


@dataclass(frozen=True)
class SlurmSettings(CommonSettings):
    columns: str | None = setting(None)
    sacct: str = setting("sacct")


def check_programs(fetched: Sequence[SlurmSettings]) -> None:
    if len({cluster.sacct for cluster in fetched}) < len(fetched):
        raise SettingsError("two clusters fetch from the same sacct, and would get the same jobs. Give each its own.")
