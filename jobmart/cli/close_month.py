"""jobmart close-month"""

import click

from jobmart import closing
from jobmart.access import require_warehouse, writing
from jobmart.cli.build import build_if_behind
from jobmart.cli.copies import publish_if_due
from jobmart.cli.options import with_settings
from jobmart.cli.output import complain, say
from jobmart.settings import Settings


@click.command("close-month", short_help="Freeze a month's statement.")
@click.argument("month", metavar="YYYY-MM")
@with_settings
def close_month(settings: Settings, month: str) -> None:
    """Freeze a month's charges as they stand, for good.

    Whatever changes for it afterwards, be it records, rates or membership, is billed as a correction in the next
    open month. Closing a month again changes nothing. Look at `jobmart charges` and `jobmart coverage` first.
    """
    first_day = closing.parse_month(month)
    require_warehouse(settings)
    with writing(settings, "close-month") as writer:
        build_if_behind(writer)
        with writer.connect() as connection:
            was_closed = closing.is_closed(connection, first_day)
            if not was_closed:
                closing.close_month(connection, first_day)
            statement = closing.statement(connection, first_day)
        amount = "nothing priced" if statement.amount is None else f"{statement.amount:,}"
        corrections = f", with {statement.corrections:,} of corrections" if statement.corrections else ""
        say(f"{month} {'was already' if was_closed else 'is now'} closed: {amount}{corrections}.")
        if statement.unpriced_hours > 0:
            complain("warning", f"{statement.unpriced_hours:,.1f} hours have no rate. A later one gives a correction.")
        if statement.amount_without_department:
            complain("warning", f"{statement.amount_without_department:,} is charged to no department.")
        if statement.short_clusters:
            clusters = ", ".join(sorted(statement.short_clusters))
            complain("warning", f"the logs of {clusters} may still lack runs of this month. See `jobmart coverage`.")
        build_if_behind(writer)
        publish_if_due(writer)
