"""jobmart status and jobmart rejects"""

import sys
from contextlib import redirect_stdout

import click

from jobmart.cli.options import format_option, with_settings
from jobmart.cli.output import complain, print_rows, say
from jobmart.cli.terminal import Terminal
from jobmart.pipeline.build import marts_problem
from jobmart.pipeline.rejects import retry_and_build
from jobmart.settings import Settings
from jobmart.store.connections import reading
from jobmart.store.contents import (
    cluster_status,
    load_status,
    loaded_cluster,
    rejected_lines,
    twin_clusters,
    unmatched_site_names,
)
from jobmart_loaders.raw.schema import reporting_zone


@click.command(short_help="Show what the warehouse holds.")
@click.option("--loads", "by_load", is_flag=True, help="List each load, with its id.")
@format_option
@with_settings
def status(settings: Settings, by_load: bool, output_format: str) -> None:
    """Show each cluster's loads, records and dates, and whether the marts are up to date."""
    with reading(settings) as connection:
        problem = marts_problem(connection, settings)
        rows = load_status(connection) if by_load else cluster_status(connection)
        if output_format == "table":
            say(f"Warehouse:      {settings.db} ({settings.db.stat().st_size / 2**20:,.1f} MiB)")
            say(f"Reporting zone: {reporting_zone(connection)}")
            say(f"Marts:          {f'{problem}; run `jobmart build`' if problem else 'up to date'}\n")
        elif problem:
            complain("warning", f"the marts are {problem}. Run `jobmart build`.")
        print_rows(rows.columns, rows.fetchall(), output_format)
        for warning in [*twin_clusters(connection), *([] if problem else unmatched_site_names(connection))]:
            complain("warning", warning)


@click.command(short_help="List the lines that could not be read.")
@click.option("--load", "load_id", type=int, metavar="ID", help="Only those of this load.")
@click.option("--cluster", metavar="NAME", help="Only those of this cluster.")
@click.option("--limit", type=click.IntRange(min=0), help="At most this many.  [default: 50 in a table, else all]")
@click.option("--retry", is_flag=True, help="Read them again first, as after an upgrade, and build.")
@format_option
@with_settings
def rejects(
    settings: Settings, load_id: int | None, cluster: str | None, limit: int | None, retry: bool, output_format: str
) -> None:
    """List the lines that could not be read, with file, line number and reason.

    A table shortens long lines; csv and json give them whole.
    """
    if cluster is not None:
        with reading(settings) as connection:
            cluster = loaded_cluster(connection, cluster)
    if retry:
        with redirect_stdout(sys.stdout if output_format == "table" else sys.stderr):
            retry_and_build(settings, Terminal(), load_id, cluster)
    with reading(settings) as connection:
        lines = rejected_lines(connection, load_id, cluster)
        total = len(lines)
        if limit is None:
            limit = 50 if output_format == "table" else total
        if total or output_format != "table":
            print_rows(lines.columns, lines.limit(limit).fetchall(), output_format)
        else:
            say("No lines were rejected.")
    if total > limit:
        complain("note", f"showing {limit:,} of {total:,}. Raise --limit for more.")
