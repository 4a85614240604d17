"""Other tools' times for the same logs. One that is not installed gives None."""

import importlib.util
import shutil
import sys
import tempfile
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
