"""jobmart export-swf"""

from datetime import datetime
from pathlib import Path

import click

from jobmart.cli.options import with_settings
from jobmart.cli.output import complain, say
from jobmart.report.words import counted
from jobmart.settings import Settings
from jobmart.sharing.swf import write_workload
from jobmart.store.connections import reading, require_warehouse
from jobmart.store.freshness import marts_are_behind
from jobmart_loaders import JobmartError

_DAY = click.DateTime(["%Y-%m-%d"])


@click.command("export-swf", short_help="Write a cluster's jobs for scheduler simulators.")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--cluster", metavar="NAME", help="The cluster.  [default: the only one]")
@click.option("--start", type=_DAY, metavar="DATE", help="The first day of submission, such as 2024-01-01.")
@click.option("--end", type=_DAY, metavar="DATE", help="The last day, included.")
@with_settings
def export_swf(
    settings: Settings, file: Path, cluster: str | None, start: datetime | None, end: datetime | None
) -> None:
    """Write a cluster's runs to FILE in the Standard Workload Format, with numbers in place of names.

    A name that ends in .gz is compressed. It replaces only an earlier export.
    """
    require_warehouse(settings)
    with reading(settings) as connection:
        if marts_are_behind(connection):
            raise JobmartError("the marts are behind the loaded records. Run `jobmart build` first.")
        written = write_workload(connection, file.resolve(), cluster, start and start.date(), end and end.date())
    say(f"Wrote {counted(written.jobs, 'job')} in {counted(written.lines, 'line')} to {file}.")
    if written.cores is None:
        complain("note", "no capacity is listed, so the header has no MaxProcs. Most simulators need one.")
