"""The nightly run: fetch, load, build, and publish the copy."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace

from duckdb import DuckDBPyConnection

from jobmart.pipeline.build import build_marts, build_runs, needs_build, store_settings
from jobmart.pipeline.copies import publish_if_due
from jobmart.pipeline.dbt_runner import waiting_dbt
from jobmart.pipeline.listener import Landed, Listener, NotBuilt, Reject
from jobmart.pipeline.load import PlannedFile, fetch_all, fetched_files, keep_bookmarks, land_all, plan
from jobmart.pipeline.refunds import check_job_ids, runs_are_behind
from jobmart.settings import ClusterSettings, Settings
from jobmart.store.connections import Writer, writing
from jobmart.store.contents import unmatched_site_names
from jobmart_loaders import LoadError, LoadOptions, LoadResult, land
from jobmart_loaders.raw.schema import one_row

_FILES_WARNED_OF = 5


def load_and_build(
    settings: Settings,
    listener: Listener,
    paths: Sequence[str] | None,
    options: LoadOptions,
    servers: Sequence[ClusterSettings] = (),
    *,
    build: bool = True,
    strict: bool = False,
) -> bool:
    """Returns whether all went well. With an empty list, load the configured paths. With None, load no files."""
    with ExitStack() as stack:
        files = [] if paths is None else plan(stack, settings, paths, options)
        errors = [file for file in files if isinstance(file, LoadError)]
        if files and not servers and len(errors) == len(files):  # A mistyped path must not make a warehouse.
            listener.tell(Landed(errors=errors))
            return False
        writer = stack.enter_context(writing(settings, "load"))
        dbt = stack.enter_context(waiting_dbt(writer)) if build else None
        with listener.progress("Fetching") as progress:
            fetches = fetch_all(stack, writer, servers, progress) if servers else {}
        files += fetched_files(fetches, listener)
        naming_jobs: list[PlannedFile] = []
        with writer.connect() as connection:
            store_settings(connection, settings, listener)
            with listener.progress("Loading") as progress:
                outcomes = land_all(connection, files, progress, naming_jobs)
            keep_bookmarks(connection, fetches, outcomes)
            must_build_first = bool(naming_jobs) and runs_are_behind(connection)
            if naming_jobs and not must_build_first:
                outcomes += land(connection, naming_jobs, vet=check_job_ids)
            landed = _summary(connection, outcomes, strict=strict)
            is_behind = needs_build(connection, settings)
        listener.tell(landed)
        if must_build_first:
            landed, is_behind = _land_after_build(writer, listener, naming_jobs, landed)

        if not is_behind or not build:
            listener.tell(NotBuilt(is_up_to_date=not is_behind))
        elif landed.errors and not landed.results:
            return False
        else:
            build_marts(writer, listener, dbt)
            _check_new_site_files(writer, listener, landed)
        if build:
            publish_if_due(writer, listener)
    return landed.succeeded


def _land_after_build(
    writer: Writer, listener: Listener, files: Sequence[PlannedFile], earlier: Landed
) -> tuple[Landed, bool]:
    """Returns what the whole load has landed, and whether the marts are behind."""
    build_runs(writer, listener)
    with writer.connect() as connection:
        later = _summary(connection, land(connection, files, vet=check_job_ids), strict=False)
        is_behind = needs_build(connection, writer.settings)
    listener.tell(later)
    whole = replace(earlier, results=[*earlier.results, *later.results], errors=[*earlier.errors, *later.errors])
    return whole, is_behind


def _summary(connection: DuckDBPyConnection, outcomes: Sequence[LoadResult | LoadError], *, strict: bool) -> Landed:
    results = [each for each in outcomes if isinstance(each, LoadResult)]
    rejecting = [each.load for each in results if each.load.lines_rejected and not each.is_unchanged]
    first = "select min(line_number), arg_min(reason, line_number) from raw.reject where load_id = ?"
    rejected_before = sum(each.rejected_before for each in results) if strict else 0
    return Landed(
        results,
        [each for each in outcomes if isinstance(each, LoadError)],
        [Reject(load.path, *one_row(connection, first, [load.load_id])) for load in rejecting[:_FILES_WARNED_OF]],
        sum(load.lines_rejected for load in rejecting) + rejected_before,
        strict,
    )


def _check_new_site_files(writer: Writer, listener: Listener, landed: Landed) -> None:
    if any(each.load.site_file and not each.is_unchanged for each in landed.results):
        with writer.connect() as connection:
            for warning in unmatched_site_names(connection):
                listener.warn(warning)
