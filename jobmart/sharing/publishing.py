"""A marts-only database for BI tools, which old versions of DuckDB can open and which never blocks a load."""

import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.settings import Settings
from jobmart.sharing.changes import History
from jobmart.sharing.earlier import check_earlier_copy
from jobmart.sharing.files import attached, is_in_use_as_warehouse, log_of
from jobmart.sharing.grant_balances import GRANT_BALANCES, grant_balances, has_grant_balances
from jobmart.sharing.marts import Disguise, Mart, may_be_view
from jobmart.sharing.slicing import Ranges, everything
from jobmart.sharing.wide_views import WIDE_VIEWS, description_of, wide_view
from jobmart.store.columns import relationships
from jobmart.store.connections import is_part_of_warehouse
from jobmart.store.permissions import with_umask
from jobmart.store.replacing import draft_of, replacing, scratch_folder, stamp_of
from jobmart.store.sql_text import literal, quoted
from jobmart.store.support import SUPPORT_SCHEMA, for_copy, schema_in_copy
from jobmart_loaders import JobmartError
from jobmart_loaders.raw.schema import one_row, transaction

_RELATIONSHIPS = "relationships"
_OF_RELATIONSHIPS = {
    "from_table": "The table with many rows.",
    "from_column": "Its column.",
    "to_table": "The table with one row for each value.",
    "to_column": "Its key.",
    "needs_outer_join": "True if some rows can have no match, so that an inner join would lose them.",
}
_OBJECTS = """select kind, schema_name, name from (
    select 'table' as kind, database_name, schema_name, table_name as name from duckdb_tables()
    union all select 'view', database_name, schema_name, view_name from duckdb_views() where not internal
    union all select 'macro', database_name, schema_name, function_name from duckdb_functions() where not internal
    union all select 'sequence', database_name, schema_name, sequence_name from duckdb_sequences()
    union all select 'type', database_name, schema_name, type_name from duckdb_types() where not internal
) where database_name = ? order by all"""


def publish(history: History, path: Path, umask: int) -> int:
    """Returns how many marts the file holds."""
    connection, marts, disguise = history.connection, history.marts, history.disguise
    with with_umask(umask):
        path.parent.mkdir(parents=True, exist_ok=True)
    (warehouse,) = one_row(connection, "select current_database()")
    with replacing(path, new_mode=0o666 & ~umask) as draft:
        changes = _start_from_earlier(history, path, draft)
        with attached(connection, draft, "jobmart_copy", ", storage_version 'v1.2.0'"):
            try:
                with transaction(connection):
                    for schema in ("marts", SUPPORT_SCHEMA):
                        connection.execute(f"create schema if not exists jobmart_copy.{schema}")
                    _write_tables(connection, marts, disguise, changes)
                    connection.execute("use jobmart_copy.marts")
                    _add_views(connection, marts)
                    _add_relationships(connection, marts)
                if has_grant_balances(connection):
                    connection.register("jobmart_grants", grant_balances(connection))
                    connection.execute(f"create table {SUPPORT_SCHEMA}.{GRANT_BALANCES} as from jobmart_grants")
            finally:
                connection.execute(f"use {quoted(warehouse)}.main")
            connection.execute("checkpoint jobmart_copy")
        log_of(path).unlink(missing_ok=True)
    history.note(stamp_of([path]))
    return len(marts)


def _start_from_earlier(history: History, path: Path, draft: Path) -> Ranges | None:
    """Makes the draft a copy of the last file, if that is worth keeping."""
    if not path.exists() or path.stat().st_size == 0:
        return None
    with _earlier_copy(history.connection, path):
        stamp = stamp_of([path, log_of(path)])
        changes = history.changes(stamp, lambda name: f"jobmart_earlier.{schema_in_copy(name)}.{name}")
    if changes:
        shutil.copyfile(path, draft)
        if stamp_of([path, log_of(path)]) == stamp:
            return changes
        draft.unlink()  # Someone has written to it meanwhile.
    return None


def _write_tables(
    connection: DuckDBPyConnection, marts: Sequence[Mart], disguise: Disguise, changes: Ranges | None
) -> None:
    """With `changes`, the large tables are already there and keep their other rows."""
    tables = [mart for mart in marts if not mart.view_sql]
    kept = {mart.name for mart in tables if changes and mart.refreshed_by}
    for kind, schema, name in connection.execute(_OBJECTS, ["jobmart_copy"]).fetchall():
        if name not in kept:
            connection.execute(f"drop {kind} jobmart_copy.{schema}.{quoted(name)}")
    ranges = changes or everything(connection)
    for mart in tables:
        for number, each in enumerate(ranges.slices(mart)):
            with each.narrowing(connection):
                rows = mart.query(disguise, each.rows)
                if mart.name in kept:
                    connection.execute(f"delete from {_place(mart.name)} where {each.rows}")
                if number or mart.name in kept:
                    connection.execute(f"insert into {_place(mart.name)} {rows}")
                else:
                    _create(connection, "table", mart.name, rows, mart.comment, _comments(mart))


def _place(name: str) -> str:
    return f"jobmart_copy.{schema_in_copy(name)}.{quoted(name)}"


def _add_views(connection: DuckDBPyConnection, marts: Sequence[Mart]) -> None:
    for mart in marts:
        if mart.view_sql:
            # Without the name of its own schema, a view also works in a file that is named marts.duckdb.
            query = re.sub(r"\bmarts\.(?=fct_|dim_)", "", for_copy(mart.view_sql))
            shared = f"select {', '.join(quoted(column.name) for column in mart.columns)} from ({query})"
            _create(connection, "view", mart.name, shared, mart.comment, _comments(mart))
    by_name = {mart.name: mart for mart in marts}
    for name in WIDE_VIEWS:
        query, comments = wide_view(name, by_name)
        _create(connection, "view", name, query, description_of(name, by_name), comments)


def _add_relationships(connection: DuckDBPyConnection, marts: Sequence[Mart]) -> None:
    in_star = {mart.name for mart in marts if schema_in_copy(mart.name) == "marts"}
    rows = ", ".join(
        f"({', '.join(map(literal, (each.mart, each.column, each.to_mart, each.to_column)))}, {each.is_optional})"
        for each in relationships()
        if {each.mart, each.to_mart} <= in_star
    )
    query = f"from (values {rows}) as listed({', '.join(_OF_RELATIONSHIPS)}) order by all"
    _create(
        connection,
        "table",
        _RELATIONSHIPS,
        query,
        "The joins between the marts. Each is many to one.",
        _OF_RELATIONSHIPS,
    )


def _comments(mart: Mart) -> dict[str, str | None]:
    return {column.name: column.comment for column in mart.columns}


def _create(
    connection: DuckDBPyConnection,
    kind: str,
    name: str,
    query: str,
    comment: str | None,
    of_columns: Mapping[str, str | None],
) -> None:
    place = _place(name)
    connection.execute(f"create {kind} {place} as {query}")
    comments = {f"{kind} {place}": comment} | {f"column {place}.{quoted(x)}": text for x, text in of_columns.items()}
    connection.execute("".join(f"comment on {on} is {literal(text)};" for on, text in comments.items() if text))


def check_replaceable(
    connection: DuckDBPyConnection, settings: Settings, marts: Sequence[Mart], path: Path, *, may_have_pseudonyms: bool
) -> None:
    """Only an earlier copy of this warehouse is, and only while nobody has added to it."""
    refusal = JobmartError(f"{path} is not a published copy, so it is left alone. Name another file.")
    if is_part_of_warehouse(settings, path) or (path.exists() and (not path.is_file() or is_in_use_as_warehouse(path))):
        raise refusal
    if not path.exists() or path.stat().st_size == 0:
        return
    with ExitStack() as stack:
        try:
            stack.enter_context(_earlier_copy(connection, path))
        except duckdb.Error as error:
            raise refusal from error
        objects = connection.execute(_OBJECTS, ["jobmart_earlier"]).fetchall()
        if objects and ("table", "marts", "fct_load") not in objects:
            raise refusal
        check_earlier_copy(connection, path, "jobmart_earlier.marts.{}".format, may_have_pseudonyms=may_have_pseudonyms)
    ours = {("table", name) for name in (*(mart.name for mart in marts), _RELATIONSHIPS, GRANT_BALANCES)}
    ours |= {("view", name) for name in (*(mart.name for mart in marts if may_be_view(mart.name)), *WIDE_VIEWS)}
    for kind, schema, name in objects:
        if schema not in ("marts", SUPPORT_SCHEMA) or (kind, name) not in ours:
            raise JobmartError(
                f"{path} has the {kind} {schema}.{name}, which a new copy would lack, so it is left alone. "
                "Make that a dbt model or drop it, or name another file."
            )


@contextmanager
def _earlier_copy(connection: DuckDBPyConnection, path: Path) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(attached(connection, path, "jobmart_earlier", ", read_only"))
        except duckdb.Error as error:
            if "set lock" not in str(error):
                raise
            # A BI tool has it open for writing. That must not stop the nightly run, so a copy of it is looked at.
            folder = stack.enter_context(scratch_folder(draft_of(path)))
            for file in filter(Path.exists, (path, log_of(path))):
                shutil.copyfile(file, folder / file.name)
            stack.enter_context(attached(connection, folder / path.name, "jobmart_earlier", ", read_only"))
        yield
