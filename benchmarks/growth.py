"""Work whose cost could grow with the square of its size: the hosts of wide jobs, and printing a table."""

import io
import time
from contextlib import redirect_stdout
from pathlib import Path

from jobmart.cli.output import print_rows
from jobmart.demo.simulation import Totals

_START = 1_704_110_400


def write_wide_jobs(path: Path, jobs: int, nodes: int) -> Totals:
    """sacct's output for one-minute jobs with a busy core on each node. Each has its own scattered list."""
    with path.open("w", encoding="utf-8") as export:
        print("JobID|User|State|Submit|Start|End|AllocTRES|TotalCPU|NodeList", file=export)
        for job in range(1, jobs + 1):
            spans = ",".join(f"{first:06}-{first + 9:06}" for first in range(job, job + 2 * nodes, 20))
            start = _START + 60 * job
            print(f"{job}|ann|COMPLETED|{start}|{start}|{start + 60}|cpu={nodes}|{nodes}:00|n[{spans}]", file=export)
    return Totals(runs_started=jobs, jobs_started=jobs, core_seconds=jobs * nodes * 60, cpu_seconds=jobs * nodes * 60)


def table_seconds(rows: int) -> float:
    table = [(f"user{row}", None, row, row / 7) for row in range(rows)]
    started = time.perf_counter()
    with redirect_stdout(io.StringIO()):
        print_rows(["user", "account", "jobs", "core_hours"], table)
    return time.perf_counter() - started
