"""Write a month's report, or a chart, to a file."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from jobmart.report.own_pages import CHART_MARK, check_chart_replaceable, check_report_replaceable, write_page
from jobmart.warehouse import Warehouse

if TYPE_CHECKING:
    import polars as pl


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


def save_chart(name: str, frame: "pl.DataFrame", output: Path) -> None:
    """`name` is that of a function of `jobmart.charts`."""
    from jobmart import charts

    check_chart_replaceable(output)
    write_page(output, CHART_MARK + charts.svg(getattr(charts, name)(frame)).encode())
