"""Bring the marts up to date, and tell whether they are."""

import time
from contextlib import suppress

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.pipeline.dbt_projects import project_digest
from jobmart.pipeline.dbt_runner import WaitingDbt, run_dbt
from jobmart.pipeline.listener import Built, Listener, Progress
from jobmart.settings import Settings
from jobmart.store.connections import Writer
from jobmart.store.freshness import last_change_id, marts_are_behind
from jobmart.store.stored_settings import settle
from jobmart_loaders import JobmartError
from jobmart_loaders.raw.schema import one_row

_BUILD = ["build", "--exclude-resource-type", "test", "--exclude-resource-type", "unit_test"]


def needs_build(connection: DuckDBPyConnection, settings: Settings) -> bool:
    digest, change_id = _last_build(connection)
    # A site's own models keep no watermark, so for them only a whole build counts.
    is_project_behind = settings.project is not None and change_id != last_change_id(connection)
    is_behind = marts_are_behind(connection) or is_project_behind or digest != project_digest(settings.project)
    return is_behind or _last_failure(connection) is not None


def marts_problem(connection: DuckDBPyConnection, settings: Settings) -> str | None:
    """Why the marts are not up to date, as words that can follow "the marts are"."""
    if failure := _last_failure(connection):
        return f"not all built, because the last build failed: {failure.splitlines()[0]}"
    if marts_are_behind(connection):
        return "behind the loaded records"
    if _is_built_by_other_release(connection):
        return "from another version of jobmart"
    return "behind your project's models" if settings.project and needs_build(connection, settings) else None


def store_settings(
    connection: DuckDBPyConnection, settings: Settings, listener: Listener, *, take_over: bool = False
) -> None:
    changes = settle(connection, settings, take_over=take_over)
    if connection.execute("from raw.load limit 1").fetchall():  # A new warehouse has no figures to change.
        for change in changes:
            listener.note(change)


def build_if_behind(writer: Writer, listener: Listener) -> None:
    with writer.connect() as connection:
        store_settings(connection, writer.settings, listener)
        is_needed = needs_build(connection, writer.settings)
    if is_needed:
        build_marts(writer, listener)


def build_marts(
    writer: Writer,
    listener: Listener,
    waiting: WaitingDbt | None = None,
    *,
    everything: bool = False,
    full_refresh: bool = False,
) -> None:
    started = time.monotonic()
    with listener.progress("Building") as progress:
        _run_models(writer, progress, waiting, everything=everything, full_refresh=full_refresh)
    with writer.connect() as connection:
        totals = one_row(
            connection,
            """select count(*), count(*) filter (is_last_attempt), sum(core_seconds) / 3600, count(data_warning)
            from marts.fct_job_run""",
        )
    listener.tell(Built(writer.settings.db, time.monotonic() - started, *totals))


def build_runs(writer: Writer, listener: Listener) -> None:
    """Just enough to look up a job. The other marts follow with the next build."""
    with listener.progress("Building") as progress:
        run = run_dbt(writer, [*_BUILD, "--select", "+fct_job_run"], progress)
    if not run.succeeded:
        raise _not_built(run.errors[0])


def _not_built(error: str) -> JobmartError:
    return JobmartError(
        "the marts could not be built. The loaded records are safe: mend the cause and run `jobmart build`.\n" + error
    )


def _run_models(
    writer: Writer, progress: Progress, waiting: WaitingDbt | None, *, everything: bool, full_refresh: bool
) -> None:
    """Tests are left to `check`. Seeds and idle models are skipped, unless the code has changed."""
    project = writer.settings.project
    digest = project_digest(project)
    with writer.connect() as connection:
        if everything or _last_build(connection)[0] != digest:
            arguments = _BUILD
            # A build that dies half-way must not pass for a finished one.
            connection.execute("drop table if exists build.project")
        else:
            idle = _skip_idle_models(connection)
            arguments = ["run", *(["--exclude", *idle] if idle else [])]
    # Not --fail-fast: with it, dbt waits for ever if the last model ends before dbt has begun to wait.
    run = run_dbt(writer, arguments + ["--full-refresh"] * full_refresh, progress, waiting=waiting)
    if not run.succeeded:
        with suppress(JobmartError, duckdb.Error), writer.connect() as connection:  # The disk may be full.
            connection.execute("create schema if not exists build")
            connection.execute("create or replace table build.failure as select ? as error", run.errors[:1])
        raise _not_built(run.errors[0])
    with writer.connect() as connection:
        connection.execute("drop table if exists build.failure")
        connection.execute(
            """create or replace table build.project as
            select ? as digest, ? as jobmart_digest, ? as change_id, now() as built_at""",
            [digest, project_digest(None), last_change_id(connection)],
        )


def _last_build(connection: DuckDBPyConnection) -> tuple[str | None, int | None]:
    try:
        digest, change_id = one_row(connection, "select digest, change_id from build.project")
    except duckdb.CatalogException:
        return None, None
    return digest, change_id


def _is_built_by_other_release(connection: DuckDBPyConnection) -> bool:
    """Judged by our models alone, because a command run from another folder does not know the site's project."""
    try:
        (digest,) = one_row(connection, "select jobmart_digest from build.project")
    except duckdb.CatalogException:  # Plain dbt keeps no such note.
        return False
    except duckdb.BinderException:  # Earlier releases lack the column.
        return True
    return bool(digest != project_digest(None))


def _last_failure(connection: DuckDBPyConnection) -> str | None:
    try:
        return str(one_row(connection, "select error from build.failure")[0])
    except duckdb.CatalogException:
        return None


def _skip_idle_models(connection: DuckDBPyConnection) -> list[str]:
    """Each model costs time even with nothing to do, so those that no change touches are moved on without dbt."""
    idle = connection.execute(
        """update build.model set watermark = ?
        where watermark >= 0 and not exists (
            select 1 from (select scheduler, max(change_id) as change_id from raw.change group by all) as changes
            where change_id > watermark and (scheduler is null or follows in (scheduler, 'all'))
        )
        returning name""",
        [last_change_id(connection)],
    )
    return [name for (name,) in idle.fetchall()]
