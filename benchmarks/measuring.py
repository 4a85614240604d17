"""Time commands, watch their memory, and hold their results against the simulation."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import isclose
from pathlib import Path
from statistics import median

import click
import duckdb

from benchmarks.logs import INPUT_ZONE
from jobmart.demo.simulation import Totals

# TORQUE logs no CPU time for an attempt that it requeues.
_NOT_LOGGED = {("torque", "cpu_seconds"), ("yarn", "cpu_seconds"), ("hpcpack", "gpu_seconds"), ("swf", "gpu_seconds")}
_LONG_SECONDS = 3
_FLOOR = """
import sys, time, duckdb
started = time.perf_counter()
with duckdb.connect(sys.argv[1]) as connection:
    connection.execute("set enable_progress_bar = false")
    connection.execute('''create table lines as from read_csv(?, columns = {'line': 'varchar'}, delim = '\x01',
        quote = '', escape = '', header = false, auto_detect = false)''', [sys.argv[2]])
    connection.execute("checkpoint")
print(time.perf_counter() - started)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int


def timed(command: Sequence[object], folder: Path, environment: Mapping[str, str] | None = None) -> Cost:
    started, peak = time.perf_counter(), 0
    words = [str(word) for word in command]
    with subprocess.Popen(
        words, cwd=folder, stdout=subprocess.DEVNULL, env={**os.environ, **(environment or {})}
    ) as run:
        while run.poll() is None:
            peak = max(peak, _resident_bytes(run.pid))
            time.sleep(0.02)
    if run.returncode:
        raise click.ClickException(f"{' '.join(words)} exited with {run.returncode}")
    return Cost(time.perf_counter() - started, peak)


def median_seconds(call: Callable[[], object], times: int) -> float:
    """A call that takes seconds is made once, since its noise is small beside it."""
    seconds: list[float] = []
    while len(seconds) < times and sum(seconds[:1]) < _LONG_SECONDS:
        started = time.perf_counter()
        call()
        seconds.append(time.perf_counter() - started)
    return median(seconds)


def floor_seconds(log: Path) -> float:
    with tempfile.TemporaryDirectory(dir=log.parent) as folder:
        return float(subprocess.check_output([sys.executable, "-c", _FLOOR, Path(folder) / "floor.duckdb", log]))


@dataclass
class Site:
    """A warehouse in its own folder, and what has been loaded into it."""

    folder: Path
    dialect: str
    settings: str = ""

    def __post_init__(self) -> None:
        self.folder.mkdir(exist_ok=True)
        (self.folder / "jobmart.toml").write_text(f'timezone = "America/New_York"\n{self.settings}')

    @property
    def db(self) -> Path:
        return self.folder / "warehouse.duckdb"

    def run(self, *arguments: object) -> Cost:
        return timed([sys.executable, "-m", "jobmart", *arguments, "--db", self.db], self.folder)

    def load(self, log: Path, totals: Totals) -> Cost:
        """`totals` are those of all that the warehouse should hold afterwards."""
        cost = self.run("load", log, "--input-timezone", INPUT_ZONE, "--strict")
        names = ("core_seconds", "gpu_seconds", "cpu_seconds", "wait_seconds")
        sums = {name: f"round(fsum({name}))" for name in names if (self.dialect, name) not in _NOT_LOGGED}
        with duckdb.connect(self.db, read_only=True) as connection:
            for table, wanted in {
                "fct_job_run": sums | {"runs_started": "count(started_at)"},
                "fct_usage_daily": sums | {"jobs_started": "sum(jobs_started)"},
            }.items():
                (row,) = connection.execute(f"select {', '.join(wanted.values())} from marts.{table}").fetchall()
                for name, found in zip(wanted, row, strict=True):
                    if found != getattr(totals, name):
                        raise click.ClickException(f"{log}: {table} has {name} {found}, not {getattr(totals, name)}")
            hourly = "select fsum(mean_cores * hour_seconds) from marts.fct_cluster_hourly"
            ((held,),) = connection.execute(hourly).fetchall()
            if self.dialect == "sge" and not isclose(held, totals.core_seconds):
                raise click.ClickException(f"{log}: the hours hold {held} core-seconds, not {totals.core_seconds}")
        return cost


def _resident_bytes(process_id: int) -> int:
    """Of a process and its children together. Linux only."""
    process = Path(f"/proc/{process_id}")
    try:
        own = int((process / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        children = (process / f"task/{process_id}/children").read_text().split()
    except OSError:
        return 0
    return own + sum(_resident_bytes(int(child)) for child in children)
