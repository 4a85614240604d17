"""jobmart publish and jobmart export"""

from dataclasses import replace
from pathlib import Path

import click

from jobmart.cli.options import with_settings
from jobmart.cli.terminal import Terminal
from jobmart.pipeline.copies import build_and_copy
from jobmart.settings import Settings
from jobmart.store.exports import Export

_pseudonymize_option = click.option(
    "--pseudonymize/--no-pseudonymize",
    default=None,
    help="Replace people, groups, accounts and job names by stable aliases.  [default: the stored setting]",
)
_only_used_option = click.option(
    "--only-used-schedulers",
    is_flag=True,
    help="Leave out the tables of schedulers that have no records.  [default: the setting]",
)


@click.command(short_help="Write a copy of the marts for BI tools.")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@_pseudonymize_option
@_only_used_option
@with_settings
def publish(settings: Settings, file: Path | None, pseudonymize: bool | None, only_used_schedulers: bool) -> None:
    """Write the marts to FILE, a database that DuckDB 1.2 and later can open.

    It replaces the last copy at one stroke, so readers neither block a load nor see half a build. It holds no raw
    lines, rejects, command lines or queries. With the setting `publish`, every build does this.
    """
    if not (path := file or settings.publish):
        raise click.UsageError("Name a file, or set publish in jobmart.toml.")
    build_and_copy(_asked(settings, only_used_schedulers), Terminal(), path.resolve(), pseudonymize)


@click.command(short_help="Write the marts as Parquet.")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--site", metavar="NAME", help="Write only this site's files, in a lake that several sites share.")
@_pseudonymize_option
@_only_used_option
@with_settings
def export(
    settings: Settings, folder: Path, site: str | None, pseudonymize: bool | None, only_used_schedulers: bool
) -> None:
    """Write each mart to FOLDER/NAME as Parquet, the large ones partitioned by month.

    It leaves out what `jobmart publish` does, and replaces only what an earlier export wrote. FOLDER/_jobmart has
    the table definitions for Spark and Trino, and a sources.yml for dbt.
    """
    build_and_copy(_asked(settings, only_used_schedulers), Terminal(), Export(folder.resolve(), site), pseudonymize)


def _asked(settings: Settings, only_used_schedulers: bool) -> Settings:
    return replace(settings, only_used_schedulers=only_used_schedulers or settings.only_used_schedulers)
