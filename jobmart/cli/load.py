"""jobmart load"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack

import click

from jobmart.cli.build import build_and_report
from jobmart.cli.copies import publish_if_due
from jobmart.cli.options import date_order_option, no_build_option, with_settings
from jobmart.cli.output import complain, counted, progress_bar, say
from jobmart.pipeline.build import needs_build
from jobmart.pipeline.load import fetch_all, keep_bookmarks, land_all, plan
from jobmart.settings import ClusterSettings, Settings, SettingsError, check_zone
from jobmart.store.connections import writing
from jobmart.store.contents import unmatched_site_names
from jobmart_loaders import FORMATS, LoadError, LoadOptions, LoadResult
from jobmart_loaders.raw.cluster_names import folded
from jobmart_loaders.raw.schema import one_row

_FILES_WARNED_OF = 5


@click.command(short_help="Load accounting logs and build the marts.")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--cluster", metavar="NAME", help="The logs' cluster.  [default: the setting, or the scheduler's name]")
@click.option("--input-format", type=click.Choice(list(FORMATS)), help="For a file whose content does not tell.")
@click.option("--input-timezone", metavar="ZONE", help="The zone of the logs' local times.  [default: reporting zone]")
@click.option("--columns", metavar="NAMES", help="The --format list of sacct output that has no header.")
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
      jobmart load $SGE_ROOT/default/common/accounting --cluster north
      jobmart load /var/spool/pbs/server_priv/accounting --cluster south --input-timezone Europe/Paris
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
    """Returns whether all went well. No paths are the configured ones, and None is none."""
    with ExitStack() as stack:
        files = [] if paths is None else plan(stack, settings, paths, options)
        if files and not servers and all(isinstance(file, LoadError) for file in files):
            for file in files:
                complain("error", str(file))
            return False
        writer = stack.enter_context(writing(settings, "load"))
        with progress_bar("Fetching") as progress:
            fetches = fetch_all(stack, writer, servers, progress) if servers else {}
        for cluster, fetched in fetches.items():
            if isinstance(fetched, LoadError):
                files.append(fetched)
                continue
            files += fetched.files
            if fetched.failure:
                files.append(LoadError(f"cluster {cluster.name}", fetched.failure))
            for warning in fetched.warnings:
                complain("warning", f"cluster {cluster.name}: {warning}")
        with writer.connect() as connection:
            writer.store_settings(connection)
            with progress_bar("Loading") as progress:
                outcomes = land_all(connection, files, progress)
            keep_bookmarks(connection, fetches, outcomes)
            landed = [each for each in outcomes if isinstance(each, LoadResult)]
            rejecting = [each.load for each in landed if _newly_rejected(each)]
            first_rejects = [
                one_row(
                    connection,
                    "select min(line_number), arg_min(reason, line_number) from raw.reject where load_id = ?",
                    [each.load_id],
                )
                for each in rejecting[:_FILES_WARNED_OF]
            ]
            is_behind = needs_build(connection, settings)

        _summarise(landed, named_by or str(settings.file))
        for result in landed:
            if result.load.site_file:
                _summarise_site_file(result)
        for error in outcomes:
            if isinstance(error, LoadError):
                complain("error", str(error))
        for each, (line_number, reason) in zip(rejecting, first_rejects, strict=False):
            complain("warning", f"{each.path}, line {line_number}: rejected, because {reason}.")
        rejected = sum(map(_newly_rejected, landed)) + strict * sum(each.rejected_before for each in landed)
        if rejected:
            complain("error" if strict else "warning", f"{counted(rejected, 'line')} rejected. See `jobmart rejects`.")

        if not is_behind:
            say("The marts are up to date.")
            if build:
                publish_if_due(writer)
        elif not build:
            say("The marts are not built yet: run `jobmart build`.")
        elif landed or not outcomes:
            build_and_report(writer)
            if any(each.load.site_file and not each.is_unchanged for each in landed):
                with writer.connect() as connection:
                    for warning in unmatched_site_names(connection):
                        complain("warning", warning)
            publish_if_due(writer)
    return len(landed) == len(outcomes) and not (strict and rejected)


def _newly_rejected(result: LoadResult) -> int:
    return 0 if result.is_unchanged else result.load.lines_rejected


def _summarise(landed: Sequence[LoadResult], named_by: str) -> None:
    """One paragraph for each cluster, however many files it has."""
    groups = defaultdict(list)
    for each in landed:
        if each.load.site_file:
            continue
        origin = f"from {named_by}" if each.options.cluster else "named in the records"
        if not each.options.cluster and each.load.cluster == each.load.scheduler:
            origin = "the scheduler's name; choose one with --cluster"
        groups[each.load.scheduler, each.load.cluster, origin].append(each)
    for (scheduler, cluster, origin), results in groups.items():
        if scheduler is None:
            say(f"{counted(len(results), 'file')} with no records.")
            continue
        say(f"{FORMATS[scheduler].title}, cluster {cluster} ({origin})")
        read = [result.load for result in results if not result.is_unchanged]
        if read:
            fates = ", ".join(
                f"{sum(getattr(each, f'lines_{fate}') for each in read):,} {fate}"
                for fate in ("loaded", "duplicate", "skipped", "rejected")
            )
            say(f"  {counted(len(read), 'file')}, {counted(sum(each.lines_read for each in read), 'line')}: {fates}")
        if len(read) < len(results):
            say(f"  {counted(len(results) - len(read), 'file')} already loaded and unchanged")
        for zone, is_given in dict.fromkeys((each.assumed_zone, bool(each.load.input_timezone)) for each in results):
            if zone:
                advice = "" if is_given else ", the reporting zone. If that is wrong, load again with --input-timezone"
                say(f"  Local times are read in {zone}{advice}.")
        for remark in dict.fromkeys(remark for result in results for remark in result.remarks):
            say(f"  Note: {remark}")


def _summarise_site_file(result: LoadResult) -> None:
    load = result.load
    is_same = result.is_unchanged or load.continues_load_id
    say(f"Site file, {load.site_file}: {'unchanged' if is_same else counted(load.lines_loaded, 'row')} ({load.path})")
    for remark in result.remarks:
        say(f"  Note: {remark}")
