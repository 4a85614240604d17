"""A marts-only database for BI tools, which old versions of DuckDB can open and which never blocks a load."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.settings import Settings
from jobmart.sharing.earlier import check_earlier_copy
from jobmart.sharing.files import attached, is_in_use_as_warehouse, log_of, replacing_database
from jobmart.sharing.marts import Disguise, Mart, literal, may_be_view, quoted
from jobmart.store.connections import is_part_of_warehouse
from jobmart.store.permissions import with_umask
from jobmart.store.replacing import draft_of, scratch_folder
from jobmart_loaders import JobmartError
from jobmart_loaders.raw.schema import one_row, transaction

_EARLIER_OBJECTS = """select kind, schema_name, name from (
    select 'table' as kind, database_name, schema_name, table_name as name from duckdb_tables()
    union all select 'view', database_name, schema_name, view_name from duckdb_views() where not internal
    union all select 'macro', database_name, schema_name, function_name from duckdb_functions() where not internal
    union all select 'sequence', database_name, schema_name, sequence_name from duckdb_sequences()
    union all select 'type', database_name, schema_name, type_name from duckdb_types() where not internal
) where database_name = 'jobmart_earlier' order by all"""


def publish(connection: DuckDBPyConnection, marts: Sequence[Mart], path: Path, disguise: Disguise, umask: int) -> int:
    """Returns how many marts the file holds."""
    views = [mart for mart in marts if mart.view_sql]
    with with_umask(umask):
        path.parent.mkdir(parents=True, exist_ok=True)
    (warehouse,) = one_row(connection, "select current_database()")
    with replacing_database(connection, path, ", storage_version 'v1.2.0'", new_mode=0o666 & ~umask):
        try:
            with transaction(connection):
                connection.execute("create schema jobmart_copy.marts")
                for mart in marts:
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


def _comment(connection: DuckDBPyConnection, mart: Mart, kind: str) -> None:
    name = f"jobmart_copy.marts.{quoted(mart.name)}"
    comments = {f"{kind} {name}": mart.comment}
    comments |= {f"column {name}.{quoted(column.name)}": column.comment for column in mart.columns}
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
        objects = connection.execute(_EARLIER_OBJECTS).fetchall()
        if objects and ("table", "marts", "fct_load") not in objects:
            raise refusal
        check_earlier_copy(connection, path, "jobmart_earlier.marts.{}".format, may_have_pseudonyms=may_have_pseudonyms)
    ours = {("table", "marts", mart.name) for mart in marts}
    ours |= {("view", "marts", mart.name) for mart in marts if may_be_view(mart.name)}
    for kind, schema, name in objects:
        if (kind, schema, name) not in ours:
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
