"""What a user can say about the files of a load, and about a cluster of any scheduler."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from jobmart_loaders.declared_settings import setting
from jobmart_loaders.remote.settings import ServerSettings
from jobmart_loaders.text.dates import DateOrder


@dataclass(frozen=True)
class LoadOptions:
    cluster: str | None = None
    input_format: str | None = None
    input_timezone: str | None = None
    date_order: str | None = None
    columns: str | None = None
    """The names of the columns of an export that has no header."""


@dataclass(frozen=True)
class CommonSettings(ServerSettings):
    """A scheduler with settings of its own declares them in a subclass."""

    paths: tuple[Path, ...] = setting(())
    date_order: DateOrder | None = setting(None)
    gpu_resource: str | None = setting(None, stored_for="models")
    fetch: str | None = None
    """The scheduler to fetch from."""
    since: date | None = None
    """From the command line only."""
    is_named: bool = True
    """False where `name` only stands in for the scheduler's, so that the records' own name wins."""

    def load_options(self) -> LoadOptions:
        """For what is fetched, whose times are all UTC."""
        return LoadOptions(self.name if self.is_named else None, self.fetch)
