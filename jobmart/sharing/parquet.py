"""Write one mart as Parquet, in types that Spark and Trino read."""

import re
from collections.abc import Sequence
from pathlib import Path

from duckdb import DuckDBPyConnection

from jobmart.sharing.changes import Slice
from jobmart.sharing.marts import Column, Disguise, Mart
from jobmart.store.exports import parquet_rows
from jobmart.store.sql_text import literal, quoted

_OPTIONS = "format parquet, compression zstd"
_SMALL_FACTS = re.compile(r"fct_(load|.*utilization_daily|coverage_daily)")
_DATED_FOLDER = re.compile(r"month=(\d+-\d\d)")
_PLAIN_TYPES = re.compile(
    r"(BOOLEAN|(TINY|SMALL|BIG)INT|INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\)|VARCHAR|BLOB|DATE"
    r"|TIMESTAMP( WITH TIME ZONE)?)(\[\])*"
)
_WIDER_TYPES = {
    "U(TINY|SMALL)INT|UINTEGER": "BIGINT",
    "UBIGINT|U?HUGEINT": "DECIMAL(38,0)",
    "TIMESTAMP_.*": "TIMESTAMP",
}


def portable_type(column: Column) -> str:
    """A site's own models may have types that only DuckDB knows."""
    if _PLAIN_TYPES.fullmatch(column.type):
        return column.type
    return next((wider for types, wider in _WIDER_TYPES.items() if re.fullmatch(types, column.type)), "VARCHAR")


def in_portable_types(disguise: Disguise) -> Disguise:
    def value(column: Column) -> str:
        kind = portable_type(column)
        return disguise(column) if kind == column.type else f"cast({disguise(column)} as {kind})"

    return value


def partitioning_day(mart: Mart) -> str | None:
    types = {column.name: column.type for column in mart.columns}
    if not mart.name.startswith("fct_") or _SMALL_FACTS.fullmatch(mart.name) or "month" in types:
        return None
    return next((name for name in ("date", "end_date") if types.get(name) == "DATE"), None)


def write_rows(connection: DuckDBPyConnection, mart: Mart, rows: str, folder: Path, *, has_more: bool = False) -> None:
    """`has_more` says that the mart has files beside these."""
    if partitioning_day(mart):
        dated = f"select *, {_month(mart)} as month from ({rows})"
        connection.execute(f"copy ({dated}) to {literal(folder)} ({_OPTIONS}, partition_by month)")
        if has_more or any(folder.iterdir()):
            return
        # Readers need a file to learn the columns from.
        folder /= "month=__HIVE_DEFAULT_PARTITION__"
        folder.mkdir()
    connection.execute(f"copy ({rows}) to {literal(folder / 'data_0.parquet')} ({_OPTIONS})")


def write_changes(
    connection: DuckDBPyConnection,
    mart: Mart,
    disguise: Disguise,
    slices: Sequence[Slice],
    old_files: Sequence[Path],
    folder: Path,
) -> list[Path]:
    """Writes anew the months that lose or gain a row, and returns the old files that still hold."""
    old, months = parquet_rows(old_files), set[str | None]()
    connection.execute(f"create or replace temp table jobmart_rows as from {old} limit 0")
    for each in slices:
        with each.narrowing(connection):
            connection.execute(f"insert into jobmart_rows {mart.query(disguise, each.rows)}")
    for rows in ("jobmart_rows", *(f"{old} where {each.rows}" for each in slices)):
        months.update(
            month for (month,) in connection.execute(f"select distinct {_month(mart)} from {rows}").fetchall()
        )
    if not months:
        return list(old_files)
    kept = [x for x in old_files if (dated := _DATED_FOLDER.fullmatch(x.parent.name)) and dated[1] not in months]
    rows = "from jobmart_rows"
    if touched := sorted(set(old_files) - set(kept)):
        is_stale = " or ".join(f"({each.rows})" for each in slices)
        rows = f"from {parquet_rows(touched)} where ({is_stale}) is not true union all {rows}"
    write_rows(connection, mart, rows, folder, has_more=bool(kept))
    return kept


def _month(mart: Mart) -> str:
    return f"strftime({quoted(day)}, '%Y-%m')" if (day := partitioning_day(mart)) else "null"
