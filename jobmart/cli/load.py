"""jobmart load"""

from collections.abc import Sequence

import click

from jobmart.cli.options import date_order_option, no_build_option, with_settings
from jobmart.cli.terminal import Terminal
from jobmart.pipeline.nightly import load_and_build
from jobmart.settings import ClusterSettings, Settings, SettingsError, check_zone
from jobmart_loaders import FORMATS, HEADERLESS, LoadOptions
from jobmart_loaders.raw.cluster_names import folded


@click.command(short_help="Load accounting logs and build the marts.")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--cluster", metavar="NAME", help="The logs' cluster.  [default: the setting, or the scheduler's name]")
@click.option(
    "--input-format", type=click.Choice([*FORMATS, *HEADERLESS]), help="For a file whose content does not tell."
)
@click.option("--input-timezone", metavar="ZONE", help="The zone of the logs' local times.  [default: reporting zone]")
@click.option("--columns", metavar="NAMES", help="The columns of an export that has no header, joined by commas.")
@date_order_option
@no_build_option
@click.option("--strict", is_flag=True, help="Exit with 1 if any line of these files is rejected.")
@with_settings
def load(
    settings: Settings,
    paths: tuple[str, ...],
    cluster: str | None,
    input_format: str | None,
    input_timezone: str | None,
    date_order: str | None,
    columns: str | None,
    no_build: bool,
    strict: bool,
) -> None:
    """Load accounting logs and site files, then bring the marts up to date.

    A PATH is a file, a folder, or - for standard input. Format and compression (gzip, bzip2, xz, zstd) are told
    from the content. With no PATH, the clusters in jobmart.toml are loaded or fetched. Loading a file again is
    always safe: only its new records are added.

    The exit status is 1 if a file could not be loaded; the others still are.

    \b
    Examples:
      jobmart load /logs/north/accounting --cluster north
      jobmart load /logs/south --cluster south --input-timezone Europe/Paris
    """
    if cluster is not None and not cluster.strip():
        raise SettingsError("--cluster needs a name.")
    configured = (
        []
        if paths
        else [each for each in settings.clusters.values() if not cluster or folded(cluster) == folded(each.name)]
    )
    has_site_files = settings.site_files and not cluster
    if not paths and not has_site_files and not any(each.paths or each.fetch for each in configured):
        raise click.UsageError(
            f"Name a file or folder, or list paths under [clusters.{cluster or 'NAME'}] in jobmart.toml."
        )
    options = LoadOptions(
        cluster, input_format, check_zone(input_timezone) if input_timezone else None, date_order, columns
    )
    servers = [each for each in configured if each.fetch]
    named_by = "--cluster" if cluster else None
    if not load_and_report(settings, paths, options, servers, build=not no_build, strict=strict, named_by=named_by):
        raise SystemExit(1)


def load_and_report(
    settings: Settings,
    paths: Sequence[str] | None,
    options: LoadOptions,
    servers: Sequence[ClusterSettings] = (),
    *,
    build: bool = True,
    strict: bool = False,
    named_by: str | None = None,
) -> bool:
    """Returns whether all went well."""
    terminal = Terminal(named_by or str(settings.file))
    return load_and_build(settings, terminal, paths, options, servers, build=build, strict=strict)
