"""Create the raw tables, and bring an older warehouse to this release's format. dbt's start hook does the same."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

import duckdb
from duckdb import DuckDBPyConnection

from jobmart_loaders.errors import JobmartError
from jobmart_loaders.raw.schema import one_row, transaction
from jobmart_loaders.raw.shared_macros import macro_text
from jobmart_loaders.schedulers.registry import FORMATS
from jobmart_loaders.site_files.table import table_statements


def _migrations() -> dict[int, str]:
    own = (f"schedulers/{name}/migrations.sql" for name in FORMATS)
    migrations: dict[int, str] = {}
    for path in (*(path for path in own if files("jobmart_loaders").joinpath(path).is_file()), "raw/migrations.sql"):
        _, *sections = re.split(r"^-- FORMAT (\d+)$", macro_text(path), flags=re.MULTILINE)
        for version, statements in zip(map(int, sections[::2]), sections[1::2], strict=True):
            migrations[version] = f"{migrations.get(version, '')}{statements}\n;"
    return dict(sorted(migrations.items()))


MIGRATIONS = _migrations()
"""For each format, the SQL that leads to it from the one before."""
FORMAT_VERSION = max(MIGRATIONS)
_TABLE_FILES = (
    "raw/ledger.sql",
    "raw/statements.sql",
    *(f"schedulers/{name}/table.sql" for name in FORMATS),
)


def check_format(connection: DuckDBPyConnection) -> bool:
    """Whether the database has a raw schema. One in a later release's format is refused."""
    return _stored_version(connection) is not None


@contextmanager
def as_stored(connection: DuckDBPyConnection) -> Iterator[None]:
    """Read without migrating. In an older format, a name that is not found may be one that a migration brings."""
    version = _stored_version(connection) or FORMAT_VERSION
    try:
        yield
    except (duckdb.BinderException, duckdb.CatalogException) as error:
        if version == FORMAT_VERSION:
            raise
        # The type is kept, since the query may be the caller's own, and simply wrong.
        raise type(error)(
            f"{error}\nThis may be because the warehouse has format version {version}, and this jobmart writes "
            f"{FORMAT_VERSION}. Run `jobmart build` to upgrade it. Earlier releases cannot read it afterwards, so run "
            "`jobmart backup` first if you may go back."
        ) from error


def prepare_raw(connection: DuckDBPyConnection) -> None:
    """Run the migrations that the warehouse has not had, then create the tables that are missing."""
    for version in range((_stored_version(connection) or FORMAT_VERSION) + 1, FORMAT_VERSION + 1):
        with transaction(connection):
            connection.execute("set variable generated_sql = ''")
            connection.execute(MIGRATIONS[version])
            connection.execute(one_row(connection, "select coalesce(getvariable('generated_sql'), '')")[0])
            connection.execute(macro_text("raw/after_migration.sql"))
            connection.execute("update raw.format set version = ?", [version])
    with transaction(connection):
        for path in _TABLE_FILES:
            connection.execute(macro_text(path))
        connection.execute(table_statements())
        connection.execute("insert into raw.format select ? where not exists (from raw.format)", [FORMAT_VERSION])


def _stored_version(connection: DuckDBPyConnection) -> int | None:
    """None if there is no raw schema. A format from a later release is refused."""
    try:
        version: int | None = one_row(connection, "select max(version) from raw.format")[0]
    except duckdb.CatalogException:
        return None
    if version is not None and version > FORMAT_VERSION:
        raise JobmartError(
            f"the warehouse has format version {version}, newer than this jobmart reads "
            f"({FORMAT_VERSION}). Upgrade jobmart."
        )
    return version
