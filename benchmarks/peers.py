"""Other tools' times for the same logs. One that is not installed gives None."""

import csv
import importlib.util
import shutil
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.measuring import timed

# What qacct needs of a cell. No daemon runs.
_BOOTSTRAP = """admin_user none
default_domain none
ignore_fqdn true
spooling_method classic
spooling_lib libspoolc
spooling_params none
binary_path none
qmaster_spool_dir none
security_mode none
listener_threads 2
worker_threads 2
scheduler_threads 1
jvm_threads 0
"""
_PBSPARSE = "import sys, pbsparse; print(sum(1 for _ in pbsparse.get_pbs_records(sys.argv[1], process=True)))"


def qacct_seconds(log: Path) -> float | None:
    """Usage by owner."""
    qacct = shutil.which("qacct")
    if qacct is None:
        return None
    with tempfile.TemporaryDirectory() as root:
        common = Path(root) / "default/common"
        common.mkdir(parents=True)
        (common / "bootstrap").write_text(_BOOTSTRAP)
        (common / "act_qmaster").write_text("localhost\n")
        return timed([qacct, "-f", log, "-o"], common, {"SGE_ROOT": root, "SGE_CELL": "default"}).seconds


def pbsparse_seconds(log: Path) -> float | None:
    """Parsing alone."""
    if importlib.util.find_spec("pbsparse") is None:
        return None
    return timed([sys.executable, "-c", _PBSPARSE, log], log.parent).seconds


def slurm2sql_seconds(log: Path, folder: Path) -> tuple[float, float] | None:
    """Into a new SQLite file, and then into the same again. Turning the log into its kind of CSV is not timed."""
    if importlib.util.find_spec("slurm2sql") is None:
        return None
    with log.open(encoding="utf-8") as lines, (folder / "sacct.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.DictReader(lines, delimiter="|")
        writer = csv.DictWriter(file, [*(rows.fieldnames or ()), "Elapsed"])
        writer.writeheader()
        for row in rows:
            if row["JobID"] != "JobID":
                times = {name: _stamp(row[name]) for name in ("Submit", "Start", "End") if row[name].isdigit()}
                minutes, seconds = divmod(int(row["ElapsedRaw"]), 60)
                writer.writerow(row | times | {"Elapsed": f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"})
    # Without --update, it stops at the second attempt of a job.
    command = [sys.executable, "-m", "slurm2sql", "slurm.sqlite", "--csv-input", "sacct.csv", "--update"]
    return timed(command, folder).seconds, timed(command, folder).seconds


def _stamp(epoch: str) -> str:
    return f"{datetime.fromtimestamp(int(epoch), UTC):%Y-%m-%dT%H:%M:%S}"
