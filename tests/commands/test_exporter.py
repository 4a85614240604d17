import os
import re
import shutil
import subprocess

import pytest

from harness import ROOT, jobmart, query
from log_lines import DAY, HOUR, at

DRIVER = """
Add-Type -Path $env:STAND_INS
# A function outranks the cmdlet, so the script gets the stand-in for its database.
function New-Object {
    if ("$($args[0])" -like '*SqlConnection') { return [Reporting]::new() }
    Microsoft.PowerShell.Utility\\New-Object @args
}
[cultureinfo]::CurrentCulture = 'fi-FI'
./Export-Jobmart.ps1 -Folder exports
"""


def test_the_script_and_the_docs_name_the_schema_of_each_view():
    for path in ("loaders/jobmart_loaders/schedulers/hpcpack/Export-Jobmart.ps1", "docs/hpc-pack.md"):
        schemas = re.findall(r"(?i)from ([\w.]*?)\w+HistoryView", (ROOT / path).read_text())
        assert set(schemas) == {"HpcReportingView."}, path


@pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell (pwsh) is not on the PATH")
def test_the_exporters_output_loads(tmp_path):
    (tmp_path / "Export-Jobmart.ps1").write_text(jobmart(tmp_path, "exporter").stdout)
    offline = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    done = subprocess.run(
        ["pwsh", "-NoProfile", "-NonInteractive", "-Command", DRIVER],
        cwd=tmp_path,
        env=os.environ | offline | {"STAND_INS": str(ROOT / "tests/support/StandIns.cs"), "TZ": "Asia/Tokyo"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "WARNING" not in done.stdout
    (export,) = (tmp_path / "exports").iterdir()
    assert b"hunter2" not in export.read_bytes()

    jobmart(tmp_path, "load", "exports", "--strict", "--input-timezone", "America/Chicago")
    db = tmp_path / "warehouse.duckdb"
    for sql, expected in {
        "user_name, started_at, core_seconds, host_list, requested_wall_seconds from fct_job_run": (
            *("corp\\zoë", at(3 * DAY + 4 * HOUR + 300), 5400, "CN01*2", 7200),
        ),
        "allocated_cores, create_time, min_cores from fct_hpcpack_job": ("CN01:2", None, 2),
        "task_id, id, total_cpu_time, command_line from fct_hpcpack_task": ("412.1", 9001, 7000, "solve.exe"),
        "canceled_task_count, task_count, total_memory_kb, validating_task_count from fct_hpcpack_job_counters": (
            *(1, 11, 14, 16),
        ),
        "idle_resource_count, task_running_resource_count from fct_hpcpack_node_counters": (5, 3),
        "version, total_core_count, row_time is not null from fct_hpcpack_cluster_counters": ("6.0.7128.0", 8, True),
    }.items():
        assert query(db, f"select {sql}") == [expected]
