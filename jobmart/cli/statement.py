"""jobmart statement"""

from datetime import date
from pathlib import Path

import click

from jobmart.cli.options import with_settings
from jobmart.cli.output import complain, say
from jobmart.months import parse_month
from jobmart.opening import held
from jobmart.report.words import counted
from jobmart.settings import Settings
from jobmart.store.connections import require_warehouse
from jobmart.warehouse import Warehouse


@click.command(short_help="Write each payer a month's statement.")
@click.option("--month", metavar="YYYY-MM", help="[default: the last that the logs cover whole]")
@click.option(
    "--by",
    metavar="PAYER",
    default="department",
    show_default=True,
    help="Who gets one: pi, department, level_1, level_2 and so on, account, group, person or user.",
)
@click.option("--output", type=click.Path(file_okay=False, path_type=Path), default="statements", show_default=True)
@with_settings
def statement(settings: Settings, month: str | None, by: str, output: Path) -> None:
    """Write each payer a web page that prints well, and a CSV file. Together they add up to `jobmart charges`.

    A statement shows quantity times rate, refunds and corrections with their reasons, and each grant's balance.

    \b
    Example:
      jobmart statement --month 2024-03 --by pi --output statements
    """
    first_day = parse_month(month) if month else None
    require_warehouse(settings)  # Each site of a lake sends its own bills.
    with held(settings) as warehouse:
        write_statements(warehouse, first_day, by, output)


def write_statements(warehouse: Warehouse, month: date | None, by: str, folder: Path) -> None:
    # Imported here, because other commands should not wait for polars.
    from jobmart.report.logs import Logs
    from jobmart.statements.contents import total_of
    from jobmart.statements.saving import save_statements

    month = month or Logs(warehouse, None).last_whole_month()
    statements, removed = save_statements(warehouse, month, by, folder)
    total, currency = total_of([line for each in statements for line in each.lines]), statements[0].currency
    worth = "nothing priced" if total is None else f"{total:,} {currency or ''}".strip()
    say(f"{counted(len(statements), 'statement')} for {month:%B %Y} in {folder}: {worth} in all.")
    if removed:
        say(f"  Removed {counted(len(removed), 'file')} of payers who no longer have a statement for this month.")
    if not all(each.is_closed for each in statements):
        say(f"  The month is still open. `jobmart close-month {month:%Y-%m}` makes its amounts final.")
    if any(each.payer is None for each in statements):
        complain("warning", f"one statement is for what has no {by}. Complete the membership file to share it out.")
    if incomplete := sum(each.is_incomplete for each in statements):
        complain("warning", f"some lines of {counted(incomplete, 'statement')} have no price. See `jobmart charges`.")
