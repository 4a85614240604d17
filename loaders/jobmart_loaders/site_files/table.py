"""The table `raw.site_row`, with a column for each one that any kind declares.

dbt cannot read Python, so `table.sql` holds the same statements. To write it: python -m jobmart_loaders.site_files
"""

from collections.abc import Sequence
from datetime import datetime

import pyarrow as pa
from duckdb import DuckDBPyConnection

from jobmart_loaders.site_files.declaration import ColumnType, Kind, Row
from jobmart_loaders.site_files.kinds import KINDS

_SQL_TYPES: dict[ColumnType, str] = {
    "text": "varchar",
    "date": "date",
    "time": "varchar",
    "count": "bigint",
    "amount": "double",
    "price": "decimal(18, 9)",
    "share": "decimal(19, 18)",
    "total": "decimal(21, 6)",
}
_CREATE = """\
-- Every version of every site file. The last load of a kind is in force.
create table if not exists raw.site_row (
    load_id integer not null,
    line_number bigint not null,
    cells json not null  -- As written, by heading.
);
-- The layout of another program that the row came in, if any.
alter table raw.site_row add column if not exists layout varchar;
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


def store_rows(
    connection: DuckDBPyConnection, kind: Kind, load_id: int, rows: Sequence[Row], into: str = "raw.site_row"
) -> None:
    def as_text(value: object) -> str | None:
        return None if value is None else value.isoformat() if isinstance(value, datetime) else str(value)

    table = pa.Table.from_pylist(
        [
            {"load_id": load_id, "line_number": row.line_number, "cells": row.written}
            | ({"layout": kind.layout.name} if kind.layout else {})
            | {name: as_text(value) for name, value in row.values.items()}
            for row in rows
        ]
    )
    if rows:
        connection.register("site_rows", table)
        connection.execute(f"insert into {into} by name from site_rows")


def are_stored(connection: DuckDBPyConnection, kind: Kind, load_id: int, rows: Sequence[Row]) -> bool:
    """Whether that load has just these values on these lines, so that saving a file again is no change."""
    connection.execute("create or replace temp table offered_rows as from raw.site_row limit 0")
    store_rows(connection, kind, load_id, rows, into="offered_rows")
    differing = connection.execute(
        """from (
            select * replace (json(cells) as cells)
            from (from offered_rows union all from raw.site_row where load_id = ?)
        ) as both_files select both_files group by all having count(*) = 1 limit 1""",
        [load_id],
    )
    return not differing.fetchall()


def stored_rows(connection: DuckDBPyConnection, load_id: int) -> list[Row]:
    stored = connection.sql("from raw.site_row where load_id = ? order by line_number", params=[load_id])
    return [Row(each["line_number"], each["cells"], each, ()) for each in stored.to_arrow_table().to_pylist()]
