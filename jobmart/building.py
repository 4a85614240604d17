"""Bring the marts up to date, and tell whether they are."""

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.access import Writer
from jobmart.dbt_runner import Progress, project_digest, run_dbt
from jobmart_loaders import JobmartError
from jobmart_loaders.schema import one_row


def marts_are_behind(connection: DuckDBPyConnection) -> bool:
    """Whether raw holds records or settings that some mart does not. False for a copy without raw."""
    try:
        (last_change,) = one_row(connection, "select coalesce(max(change_id), 0) from raw.change")
    except duckdb.CatalogException:
        return False
    try:
        (watermark,) = one_row(connection, "select coalesce(min(watermark), -1) from build.model")
    except duckdb.CatalogException:
        return True
    return bool(watermark < last_change)


def built_by_this_code(connection: DuckDBPyConnection) -> bool:
    try:
        return connection.execute("select digest from build.project").fetchall() == [(project_digest(),)]
    except duckdb.CatalogException:
        return False


def build(writer: Writer, progress: Progress | None = None, *, seed: bool = True, full_refresh: bool = False) -> None:
    """Run the models. Tests are left to `check`. If the code has not changed, so are seeds and idle models."""
    arguments = ["build", "--resource-type", "model", "--resource-type", "seed"] if seed else ["run"]
    with writer.connect() as connection:
        if seed:
            # A build that dies half-way must not pass for a finished one.
            connection.execute("drop table if exists build.project")
        elif models := _models_with_work(connection):
            arguments += ["--select", *models]
    run = run_dbt(writer, [*arguments, "--fail-fast", *(["--full-refresh"] if full_refresh else [])], progress)
    if not run.succeeded:
        raise JobmartError(
            "the marts could not be built. The loaded records are safe: mend the cause and run `jobmart build`.\n"
            + "\n".join(run.errors[:1])
        )
    if seed:
        with writer.connect() as connection:
            connection.execute("create table build.project as select ? as digest", [project_digest()])


def _models_with_work(connection: DuckDBPyConnection) -> list[str]:
    """Each model costs time even with nothing to do, so those that no change touches are moved on without dbt."""
    connection.execute(
        """update build.model set watermark = (select max(change_id) from raw.change)
        where watermark >= 0 and not exists (
            select 1 from (select scheduler, max(change_id) as change_id from raw.change group by all) as changes
            where change_id > watermark and (scheduler is null or follows in (scheduler, 'all'))
        ) and exists (from raw.change)"""
    )
    behind = connection.execute(
        "select name from build.model where watermark < (select max(change_id) from raw.change)"
    )
    return [name for (name,) in behind.fetchall()]
