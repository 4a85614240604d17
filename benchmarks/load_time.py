"""Time `jobmart load`, from log to marts, beside the floor: DuckDB storing the same lines unparsed.

Run `make bench`, or this file with --help. Every run's totals are held against the simulation's own.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import click
import duckdb

from jobmart.cli.output import print_rows
from jobmart.demo.centre import WRITERS, ZONE, write_logs
from jobmart.demo.simulation import Totals
from jobmart.demo.workload import Cluster

# About 30,000 jobs a day.
LARGE = Cluster("large", "sge", nodes=600, cores_per_node=32, gpu_nodes=40, users=600, demand=0.7, mean_hours=1.3)

# TORQUE logs no CPU time for an attempt that it requeues.
NOT_LOGGED = {("torque", "cpu_seconds"), ("yarn", "cpu_seconds"), ("hpcpack", "gpu_seconds")}

FLOOR = """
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
class Measurement:
    dialect: str
    log_mib: int
    floor_seconds: float
    load_seconds: float
    times_floor: float
    peak_mib: int
    bytes_per_job: int


def prepare_log(dialect: str, jobs: int, folder: Path) -> tuple[Path, Totals]:
    """One file, reused if an earlier run left it in the folder."""
    log, totals_file = folder / f"{dialect}-{jobs}.log", folder / f"{dialect}-{jobs}.json"
    if not totals_file.exists():
        with tempfile.TemporaryDirectory(dir=folder) as days, log.open("wb") as whole:
            totals = write_logs(
                replace(LARGE, dialect=dialect, requeues=dialect != "yarn"), Path(days), seed=1, jobs=jobs
            )
            for day in sorted(Path(days).iterdir()):
                with day.open("rb") as part:
                    whole.writelines(part)
        totals_file.write_text(json.dumps(asdict(totals)))
    return log, Totals(**json.loads(totals_file.read_text()))


def resident_bytes(process_id: int) -> int:
    """Of a process and its children together. Linux only."""
    process = Path(f"/proc/{process_id}")
    try:
        own = int((process / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        children = (process / f"task/{process_id}/children").read_text().split()
    except OSError:
        return 0
    return own + sum(resident_bytes(int(child)) for child in children)


def timed(command: list[str], folder: Path) -> tuple[float, int]:
    """Seconds and peak memory."""
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_bytes(process.pid))
            time.sleep(0.05)
    if process.returncode:
        raise click.ClickException(f"{' '.join(command)} exited with {process.returncode}")
    return time.perf_counter() - started, peak


def check_totals(db: Path, expected: Totals, dialect: str) -> None:
    measures = [
        name
        for name in ("core_seconds", "gpu_seconds", "cpu_seconds", "wait_seconds")
        if (dialect, name) not in NOT_LOGGED
    ]
    sums = {name: f"round(fsum({name}))" for name in measures}
    with duckdb.connect(db, read_only=True) as connection:
        for table, wanted in {
            "fct_job_run": sums | {"runs_started": "count(started_at)"},
            "fct_usage_daily": sums | {"jobs_started": "sum(jobs_started)"},
        }.items():
            (row,) = connection.execute(f"select {', '.join(wanted.values())} from marts.{table}").fetchall()
            for name, found in zip(wanted, row, strict=True):
                if found != getattr(expected, name):
                    raise click.ClickException(f"{dialect}: {table} has {name} {found}, not {getattr(expected, name)}")


def measure(dialect: str, jobs: int, folder: Path) -> Measurement:
    log, totals = prepare_log(dialect, jobs, folder)
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        floor = float(subprocess.check_output([sys.executable, "-c", FLOOR, scratch / "floor.duckdb", log]))
        db = scratch / "warehouse.duckdb"
        load = [sys.executable, "-m", "jobmart", "load", str(log), "--db", str(db), "--input-timezone", ZONE.key]
        seconds, peak = timed(load, scratch)
        check_totals(db, totals, dialect)
        size = db.stat().st_size
    return Measurement(dialect, log.stat().st_size >> 20, floor, seconds, seconds / floor, peak >> 20, size // jobs)


@click.command(help=__doc__)
@click.argument("dialects", nargs=-1)
@click.option("--jobs", default=1_000_000, show_default=True)
@click.option("--keep-in", type=click.Path(file_okay=False, path_type=Path), help="Keep the generated logs here.")
def main(dialects: tuple[str, ...], jobs: int, keep_in: Path | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = (keep_in or Path(name)).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        rows = [asdict(measure(dialect, jobs, folder)) for dialect in dialects or WRITERS]
    print_rows(list(rows[0]), [list(row.values()) for row in rows])


if __name__ == "__main__":
    main()
