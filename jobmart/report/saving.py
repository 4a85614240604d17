"""Write a report, or a chart, to a file."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from jobmart.report.own_pages import CHART_MARK, check_chart_replaceable, check_report_replaceable, write_page
from jobmart.report.subject import Period, Scope, Year
from jobmart.warehouse import Warehouse
from jobmart_loaders import JobmartError

if TYPE_CHECKING:
    import polars as pl


def save_report(warehouse: Warehouse, output: Path, scope: Scope, asked: date | Year | None = None) -> Period:
    """`asked` is a month or a year. By default, it is the last whole month."""
    # Altair takes a second to import, which no other command should pay.
    from jobmart.report.figures import figures_of
    from jobmart.report.logs import Logs
    from jobmart.report.page import report

    check_report_replaceable(output)
    logs = Logs(warehouse, scope.cluster)
    if not isinstance(asked, Year):
        period = Period(asked or logs.last_whole_month())
    else:
        first_month = _first_fiscal_month(warehouse) if asked.is_fiscal else None
        period = logs.last_whole_year(first_month) if asked.number is None else Period.year(asked.number, first_month)
    write_page(output, report(figures_of(warehouse, logs, period, scope)).encode())
    return period


def _first_fiscal_month(warehouse: Warehouse) -> int:
    start = warehouse.table("dim_date").select("fiscal_year_start").head(1).collect().item()
    if start is None:
        raise JobmartError("the sites have different fiscal years. Choose one with --site, or give --year.")
    return int(start.month)


def save_chart(name: str, frame: "pl.DataFrame", output: Path) -> None:
    """`name` is that of a function of `jobmart.charts`."""
    from jobmart import charts

    check_chart_replaceable(output)
    write_page(output, CHART_MARK + charts.svg(getattr(charts, name)(frame)).encode())
