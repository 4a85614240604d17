"""jobmart build and jobmart check"""

import time

import click

from jobmart.cli.copies import write_copy
from jobmart.cli.options import format_option, with_settings
from jobmart.cli.output import complain, counted, print_rows, progress_bar, say
from jobmart.pipeline import build as building
from jobmart.pipeline import check as checking
from jobmart.settings import Settings
from jobmart.store.connections import Writer, require_warehouse, writing
from jobmart.store.freshness import marts_are_behind
from jobmart_loaders import JobmartError
from jobmart_loaders.raw.schema import one_row


@click.command(short_help="Bring the marts up to date.")
@click.option("--full-refresh", is_flag=True, help="Rebuild every mart from the stored records.")
@click.option(
    "--replace-settings", is_flag=True, help="Put this jobmart.toml in force, and reset the stored settings it omits."
)
@with_settings
def build(settings: Settings, full_refresh: bool, replace_settings: bool) -> None:
    """Bring the marts up to date with the loaded records and the settings.

    Only what changed is rebuilt. `jobmart load` does this by itself, unless it is given --no-build.
    """
    if replace_settings and not settings.file:
        raise click.UsageError("--replace-settings needs a jobmart.toml, here or named with --config.")
    with writing(settings, "build") as writer:
        with writer.connect() as connection:
            writer.store_settings(connection, take_over=replace_settings)
        build_and_report(writer, everything=True, full_refresh=full_refresh)
        if settings.publish:
            write_copy(writer, settings.publish, None, as_parquet=False)


def build_if_behind(writer: Writer) -> None:
    with writer.connect() as connection:
        writer.store_settings(connection)
        is_needed = building.needs_build(connection, writer.settings)
    if is_needed:
        build_and_report(writer)


def build_and_report(writer: Writer, *, everything: bool = False, full_refresh: bool = False) -> None:
    started = time.monotonic()
    with progress_bar("Building") as progress:
        building.build(writer, progress, everything=everything, full_refresh=full_refresh)
    with writer.connect() as connection:
        runs, jobs, core_hours, flagged = one_row(
            connection,
            """select count(*), count(*) filter (is_last_attempt), sum(core_seconds) / 3600, count(data_warning)
            from marts.fct_job_run""",
        )
    hours = "" if core_hours is None else f", {core_hours:,.1f} core-hours"
    say(f"Built the marts in {time.monotonic() - started:.1f} s: {counted(jobs, 'job')}, {counted(runs, 'run')}{hours}")
    say(f"  in {writer.settings.db}")
    if flagged:
        say(f"  Note: {counted(flagged, 'run')} with a doubtful value; see data_warning in fct_job_run.")


@click.command(short_help="Test the marts, and show the rows that fail.")
@click.option("--limit", type=click.IntRange(min=0), default=10, show_default=True, help="Failing rows to show a test.")
@format_option
@with_settings
def check(settings: Settings, limit: int, output_format: str) -> None:
    """Run all dbt data tests: keys, relationships, and totals from raw records to runs to days.

    The exit status is 1 if any test fails.
    """
    require_warehouse(settings)
    with writing(settings, "check") as writer:
        with writer.connect() as connection:
            if marts_are_behind(connection):
                raise JobmartError("the marts are behind the loaded records. Run `jobmart build`, then check again.")
        with progress_bar("Checking") as progress:
            tests, failures = checking.check(writer, limit, progress)
    if output_format == "table":
        for failure in failures:
            say(f"FAILED {failure.test}: {failure.problem}")
            if failure.rows:
                print_rows(failure.columns, failure.rows)
            say()
        say(f"{tests - len(failures)} of {tests} data tests passed.")
    else:
        rows = [
            (failure.test, failure.problem, dict(zip(failure.columns, row, strict=True)) if row else None)
            for failure in failures
            for row in failure.rows or [()]
        ]
        print_rows(["test", "problem", "row"], rows, output_format)
    if failures:
        complain(
            "error", f"{counted(len(failures), 'test')} failed. `jobmart build --full-refresh` mends edited marts."
        )
        raise SystemExit(1)
