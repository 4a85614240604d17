"""jobmart close-month"""

import sys

import click

from jobmart.cli.options import with_settings
from jobmart.cli.terminal import Terminal
from jobmart.months import parse_month
from jobmart.pipeline.close_month import close_and_build
from jobmart.settings import Settings


@click.command("close-month", short_help="Freeze a month's statement.")
@click.argument("month", metavar="YYYY-MM")
@click.option("--yes", is_flag=True, help="Close it in spite of missing logs, unpriced usage or no payer.")
@with_settings
def close_month(settings: Settings, month: str, yes: bool) -> None:
    """Freeze a month's charges as they stand, for good.

    If logs may be missing, or some usage has no rate or no payer, it asks first. Without a terminal it then
    needs --yes.

    Whatever changes for the month afterwards, be it records, rates or membership, is billed as a correction in the
    next open month. Closing a month again changes nothing.
    """

    def confirm() -> bool:
        return yes or (sys.stdin.isatty() and click.confirm(f"Close {month} for good anyway?", err=True))

    close_and_build(settings, Terminal(), parse_month(month), confirm)
