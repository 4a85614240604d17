"""Create the raw tables, and bring an older warehouse to this release's format. dbt's start hook does the same."""

import re

import duckdb
from duckdb import DuckDBPyConnection

from jobmart_loaders.errors import JobmartError
from jobmart_loaders.raw.schema import one_row, transaction
from jobmart_loaders.raw.shared_macros import macro_text
from jobmart_loaders.schedulers.registry import FORMATS
from jobmart_loaders.site_files.table import table_statements

_, *_SECTIONS = re.split(r"^-- FORMAT (\d+)$", macro_text("raw/migrations.sql"), flags=re.MULTILINE)
MIGRATIONS = dict(zip(map(int, _SECTIONS[::2]), _SECTIONS[1::2], strict=True))
"""For each format, the SQL that leads to it from the one before."""
FORMAT_VERSION = max(MIGRATIONS)
_TABLE_FILES = (
    "raw/ledger.sql",
    "raw/statements.sql",
    *(f"schedulers/{name}/table.sql" for name in FORMATS),
)


def check_format(connection: DuckDBPyConnection) -> bool:
    """Whether the database has a raw schema. One in any format but this release's is refused."""
    version = _stored_version(connection)
    if version is not None and version < FORMAT_VERSION:
        raise JobmartError(
            f"the warehouse has format version {version}, and this jobmart reads {FORMAT_VERSION}. Run `jobmart build` "
            "to upgrade it. Earlier releases cannot read it afterwards, so copy its file first if you may go back."
        )
    return version is not None


def prepare_raw(connection: DuckDBPyConnection) -> None:
    """Run the migrations that the warehouse has not had, then create the tables that are missing."""
    for version in range((_stored_version(connection) or FORMAT_VERSION) + 1, FORMAT_VERSION + 1):
        with transaction(connection):
            connection.execute(MIGRATIONS[version])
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
