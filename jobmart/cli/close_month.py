"""jobmart close-month"""

import sys
from datetime import date

import click
from duckdb import DuckDBPyConnection

from jobmart.cli.build import build_if_behind
from jobmart.cli.copies import publish_if_due
from jobmart.cli.options import with_settings
from jobmart.cli.output import complain, say
from jobmart.pipeline import close_month as closing
from jobmart.settings import Settings
from jobmart.store.connections import require_warehouse, writing
from jobmart_loaders import JobmartError


@click.command("close-month", short_help="Freeze a month's statement.")
@click.argument("month", metavar="YYYY-MM")
@click.option("--yes", is_flag=True, help="Close it in spite of missing logs, unpriced usage or no department.")
@with_settings
def close_month(settings: Settings, month: str, yes: bool) -> None:
    """Freeze a month's charges as they stand, for good.

    If logs may be missing, or some usage has no rate or no department, it asks first. Without a terminal it then
    needs --yes.

    Whatever changes for the month afterwards, be it records, rates or membership, is billed as a correction in the
    next open month. Closing a month again changes nothing.
    """
    first_day = closing.parse_month(month)
    require_warehouse(settings)
    with writing(settings, "close-month") as writer:
        build_if_behind(writer)
        with writer.connect() as connection:
            was_closed = closing.is_closed(connection, first_day)
            if not was_closed:
                _check_first(connection, first_day, yes=yes)
                closing.close_month(connection, first_day)
            statement = closing.statement(connection, first_day)
        amount = "nothing priced" if statement.amount is None else f"{statement.amount:,}"
        corrections = f", with {statement.corrections:,} of corrections" if statement.corrections else ""
        say(f"{month} {'was already' if was_closed else 'is now'} closed: {amount}{corrections}.")
        build_if_behind(writer)
        publish_if_due(writer)


def _check_first(connection: DuckDBPyConnection, month: date, *, yes: bool) -> None:
    closing.check_closable(connection, month)
    doubts = closing.doubts(connection, month)
    for doubt in doubts:
        complain("warning", doubt)
    if (
        doubts
        and not yes
        and not (sys.stdin.isatty() and click.confirm(f"Close {month:%Y-%m} for good anyway?", err=True))
    ):
        raise JobmartError(f"{month:%Y-%m} stays open. Mend this first, or give --yes to close it as it is.")
