"""What the scenarios share: where they work, and what they report."""

from dataclasses import dataclass
from pathlib import Path

from benchmarks.logs import JOBS_A_DAY, Log
from benchmarks.measuring import Site
from benchmarks.site_files import write_site_files
from jobmart.demo.simulation import Totals

GIB = 2**30
_GPU_RULE = '[clusters.sge]\ngpu_request = "per_job"'
_CLUSTERS = {"pbs-pro": "pbs", "slurm": "large"}


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    ratio: float | None = None
    against: str = ""
    target: str = ""


@dataclass(frozen=True)
class Bench:
    logs: Path
    """Kept between runs, if the user asks."""
    scratch: Path
    days_earlier: int = 0

    def site(self, name: str, dialect: str = "sge", memory_limit: str = "1GiB") -> Site:
        site = Site(self.scratch / name, dialect, f'memory_limit = "{memory_limit}"\n{_GPU_RULE}')
        site.run("load", *write_site_files(site.folder, _CLUSTERS.get(dialect, dialect)), "--no-build")
        return site

    def day(self, days_later: int) -> tuple[Path, Totals]:
        log, path = Log("sge", JOBS_A_DAY, self.logs, self.days_earlier), self.scratch / f"day-{days_later}"
        with path.open("wb") as file:
            log.write_copy(file, days_later)
        return path, log.totals
