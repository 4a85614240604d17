"""Write a month's report to a file."""

from datetime import date
from pathlib import Path

from jobmart.report.own_pages import check_report_replaceable, write_page
from jobmart.warehouse import Warehouse


def save_report(
    warehouse: Warehouse, month: date | None, output: Path, cluster: str | None = None, department: str | None = None
) -> date:
    """Returns the month, which by default is the last whole one."""
    # Altair takes a second to import, which no other command should pay.
    from jobmart.report.logs import Logs
    from jobmart.report.page import report

    check_report_replaceable(output)
    logs = Logs(warehouse, cluster)
    month = month or logs.last_whole_month()
    write_page(output, report(warehouse, logs, month, department).encode())
    return month
