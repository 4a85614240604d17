"""The table `raw.site_row`, with a column for each one that any kind declares.

dbt cannot read Python, so `table.sql` holds the same statements. To write it: python -m jobmart_loaders.site_files
"""

from collections.abc import Sequence
from datetime import datetime

import pyarrow as pa
from duckdb import DuckDBPyConnection

from jobmart_loaders.site_files.declaration import ColumnType, Row
from jobmart_loaders.site_files.kinds import KINDS

_SQL_TYPES: dict[ColumnType, str] = {
    "text": "varchar",
    "date": "date",
    "time": "varchar",
    "count": "bigint",
    "amount": "double",
    "price": "decimal(18, 9)",
    "share": "decimal(19, 18)",
}
_CREATE = """\
-- Every version of every site file. The last load of a kind is in force.
create table if not exists raw.site_row (
    load_id integer not null,
    line_number bigint not null,
    cells json not null  -- As written, by heading.
);
-- What the cells were read as. A time is ISO 8601, with an offset only if the file gave one.
"""


def table_statements() -> str:
    """Adding each column by itself gives a stored warehouse those of a new kind, with no migration."""
    types: dict[str, str] = {}
    for kind in KINDS.values():
        for name, column_type in kind.columns.items():
            if types.setdefault(name, _SQL_TYPES[column_type]) != _SQL_TYPES[column_type]:
                raise TypeError(f"{kind.name} gives the column {name} another type than an earlier kind does")
    return _CREATE + "".join(
        f'alter table raw.site_row add column if not exists "{name}" {sql_type};\n' for name, sql_type in types.items()
    )


def table_macro() -> str:
    return (
        "{% macro site_tables() %}\n"
        "-- Written from the kinds' declarations by `python -m jobmart_loaders.site_files`. Do not edit it.\n"
        + table_statements()
        + "{% endmacro %}\n"
    )


def store_rows(connection: DuckDBPyConnection, load_id: int, rows: Sequence[Row]) -> None:
    def as_text(value: object) -> str | None:
        return None if value is None else value.isoformat() if isinstance(value, datetime) else str(value)

    table = pa.Table.from_pylist(
        [
            {"load_id": load_id, "line_number": row.line_number, "cells": row.written}
            | {name: as_text(value) for name, value in row.values.items()}
            for row in rows
        ]
    )
    if rows:
        connection.register("site_rows", table)
        connection.execute("insert into raw.site_row by name from site_rows")
