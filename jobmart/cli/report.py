"""jobmart report"""

import re
from datetime import date
from pathlib import Path

import click

from jobmart.cli.options import with_warehouse_or_lake
from jobmart.cli.output import say
from jobmart.months import parse_month
from jobmart.opening import held
from jobmart.report.saving import save_report
from jobmart.report.subject import Scope, Year
from jobmart.settings import Settings
from jobmart.store.connections import is_part_of_warehouse
from jobmart.warehouse import Warehouse

_LAST = "last"


@click.command(short_help="Write a month's or a year's report as one web page.")
@click.option("--month", metavar="YYYY-MM", help="[default: the last that the logs cover whole]")
@click.option("--year", metavar="[YYYY]", is_flag=False, flag_value=_LAST, help="A year, or alone the last whole one.")
@click.option(
    "--fiscal-year",
    metavar="[YYYY]",
    is_flag=False,
    flag_value=_LAST,
    help="The fiscal year that ends in this year, or alone the last whole one.",
)
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), default="report.html", show_default=True)
@click.option("--site", metavar="NAME", help="Only this site of a lake.")
@click.option("--cluster", metavar="NAME", help="Only this cluster.")
@click.option("--department", metavar="NAME", help="Only this department.")
@click.option("--pi", metavar="NAME", help="Only this PI.")
@click.option("--account", metavar="NAME", help="Only this account.")
@with_warehouse_or_lake
def report(
    settings: Settings,
    month: str | None,
    year: str | None,
    fiscal_year: str | None,
    output: Path,
    site: str | None,
    cluster: str | None,
    department: str | None,
    pi: str | None,
    account: str | None,
) -> None:
    """Write a month's usage, utilization, waits, waste, failures and charges as one page.

    A year's page is for a funder: usage by level of the hierarchy, new and returning people, utilization, waits,
    energy and charges, against the year before. A page needs no network and no other file, and prints well.
    """
    asked = _period(month, year, fiscal_year)
    if is_part_of_warehouse(settings, output):
        raise click.BadParameter("that is the warehouse.", param_hint="--output")
    payers = {"department": department, "pi": pi, "account": account}
    scope = Scope(cluster, {kind: name for kind, name in payers.items() if name is not None}, site)
    with held(settings, site) as warehouse:
        write_report(warehouse, output, scope, asked)


def write_report(warehouse: Warehouse, output: Path, scope: Scope, asked: date | Year | None = None) -> None:
    say(f"The report for {save_report(warehouse, output, scope, asked).name} is in {output}")


def _period(month: str | None, year: str | None, fiscal_year: str | None) -> date | Year | None:
    if [month, year, fiscal_year].count(None) < 2:
        raise click.UsageError("Give only one of --month, --year and --fiscal-year.")
    if month is not None:
        return parse_month(month)
    is_fiscal = fiscal_year is not None
    if (text := fiscal_year if is_fiscal else year) is None:
        return None
    number = text.upper().removeprefix("FY").strip() if is_fiscal else text
    if text != _LAST and not re.fullmatch(r"[12][0-9]{3}", number):
        raise click.UsageError(f"a year is written as 2024, not {text!r}.")
    return Year(None if text == _LAST else int(number), is_fiscal)
