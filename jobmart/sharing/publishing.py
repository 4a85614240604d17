"""A marts-only database for BI tools, which old versions of DuckDB can open and which never blocks a load."""

import re
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.projects import project_digest
from jobmart.settings import Settings
from jobmart.sharing.files import replacing
from jobmart.sharing.marts import Disguise, Mart, literal, quoted, shared_marts
from jobmart_loaders import JobmartError
from jobmart_loaders.schema import one_row, transaction

# Each is at least as large as fct_job_run, reads only marts, and uses nothing that DuckDB 1.2 cannot read back,
# such as if(), try() or a lambda. Parents come first.
_KEPT_AS_VIEWS = ("fct_run_daily", "fct_run_measure", "fct_run_charge", "fct_host_occupancy")


def publish(connection: DuckDBPyConnection, settings: Settings, path: Path, disguise: Disguise) -> int:
    """Returns how many marts the file holds."""
    _refuse_other_files(connection, settings, path)
    marts = {mart.name: mart for mart in shared_marts(connection)}
    views = [marts[name] for name in _KEPT_AS_VIEWS if marts[name].view_sql]
    (warehouse,) = one_row(connection, "select current_database()")
    with replacing(connection, path, ", storage_version 'v1.2.0'"):
        try:
            with transaction(connection):
                connection.execute("create schema jobmart_copy.marts")
                for mart in marts.values():
                    if mart not in views:
                        connection.execute(
                            f"create table jobmart_copy.marts.{quoted(mart.name)} as {mart.query(disguise)}"
                        )
                        _comment(connection, mart, "table")
                connection.execute("use jobmart_copy.marts")
                for mart in views:
                    # With no schema in it, a view also works in a file that is named marts.duckdb.
                    connection.execute(re.sub(r"\bmarts\.(?=fct_|dim_)", "", str(mart.view_sql)))
                    _comment(connection, mart, "view")
        finally:
            connection.execute(f"use {quoted(warehouse)}.main")
    return len(marts)


def note_copy(connection: DuckDBPyConnection, settings: Settings, path: Path, *, is_disguised: bool) -> None:
    state = _state(connection, settings, is_disguised)
    with transaction(connection):
        connection.execute("delete from raw.publication where path = ?", [str(path)])
        connection.execute("insert into raw.publication values (?, ?, ?)", [str(path), is_disguised, state])


def was_disguised(connection: DuckDBPyConnection, path: Path) -> bool:
    query = "select 1 from raw.publication where path = ? and is_pseudonymized"
    return path.exists() and bool(connection.execute(query, [str(path)]).fetchall())


def is_published(connection: DuckDBPyConnection, settings: Settings, path: Path) -> bool:
    """Whether the file is there, and holds the marts as they are now."""
    last = connection.execute("select state from raw.publication where path = ?", [str(path)]).fetchall()
    return path.exists() and last == [(_state(connection, settings, bool(settings.pseudonymize)),)]


def _state(connection: DuckDBPyConnection, settings: Settings, is_disguised: bool) -> str:
    (state,) = one_row(
        connection,
        """select md5(concat_ws(' ', (select max(change_id) from raw.change), (select count(*) from raw.statement),
            (select string_agg(edition order by name) from build.model), ?))""",
        [f"{is_disguised} {settings.pseudonymize_keep} {project_digest(settings.project)}"],
    )
    return str(state)


def _comment(connection: DuckDBPyConnection, mart: Mart, kind: str) -> None:
    name = f"jobmart_copy.marts.{quoted(mart.name)}"
    comments = {f"{kind} {name}": mart.comment}
    comments |= {f"column {name}.{quoted(column.name)}": column.comment for column in mart.columns}
    connection.execute("".join(f"comment on {on} is {literal(text)};" for on, text in comments.items() if text))


def _refuse_other_files(connection: DuckDBPyConnection, settings: Settings, path: Path) -> None:
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return
    refusal = JobmartError(f"{path} is not a published copy, so it is left alone. Name another file.")
    if path.samefile(settings.db) or path.with_name(f"{path.name}.lock").exists():
        raise refusal
    try:
        connection.execute(f"attach {literal(path)} as jobmart_earlier (type duckdb, read_only)")
    except duckdb.Error as error:
        # A BI tool may have opened our own file for writing.
        if path.is_file() and connection.execute("from raw.publication where path = ?", [str(path)]).fetchall():
            return
        raise refusal from error
    query = "select schema_name, table_name from duckdb_tables() where database_name = 'jobmart_earlier'"
    tables = connection.execute(query).fetchall()
    connection.execute("detach jobmart_earlier")
    if tables and (("marts", "fct_load") not in tables or {schema for schema, _ in tables} != {"marts"}):
        raise refusal
