"""jobmart report"""

from datetime import date
from pathlib import Path

import click

from jobmart.cli.options import with_settings
from jobmart.cli.output import say
from jobmart.months import parse_month
from jobmart.report.saving import save_report
from jobmart.settings import Settings
from jobmart.store.connections import is_part_of_warehouse, reading
from jobmart.warehouse import Warehouse


@click.command(short_help="Write a month's report as one web page.")
@click.option("--month", metavar="YYYY-MM", help="[default: the last that the logs cover whole]")
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), default="report.html", show_default=True)
@click.option("--cluster", metavar="NAME", help="Only this cluster.")
@click.option("--department", metavar="NAME", help="Only this department.")
@with_settings
def report(settings: Settings, month: str | None, output: Path, cluster: str | None, department: str | None) -> None:
    """Write a month's usage, utilization, waits, waste, failures and charges as one page.

    The page needs no network and no other file, and prints well.
    """
    first_day = parse_month(month) if month else None
    if is_part_of_warehouse(settings, output):
        raise click.BadParameter("that is the warehouse.", param_hint="--output")
    with reading(settings):  # No load may come between two of its figures.
        write_report(Warehouse(settings), first_day, output, cluster, department)


def write_report(
    warehouse: Warehouse, month: date | None, output: Path, cluster: str | None = None, department: str | None = None
) -> None:
    month = save_report(warehouse, month, output, cluster, department)
    say(f"The report for {month:%B %Y} is in {output}")
