"""jobmart backup"""

from pathlib import Path

import click

from jobmart.cli.options import with_settings
from jobmart.cli.output import say
from jobmart.pipeline.backup import back_up
from jobmart.settings import Settings


@click.command(short_help="Write a consistent copy of the warehouse.")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@with_settings
def backup(settings: Settings, file: Path) -> None:
    """Copy the whole warehouse to FILE, once no load is running.

    FILE is replaced at one stroke, and only if it is an earlier backup that holds no load or closed month which
    the warehouse lacks. To restore it, copy it to the warehouse's place.
    """
    back_up(settings, file)
    say(f"Backed up to {file} ({file.stat().st_size / 2**20:,.1f} MiB)")
