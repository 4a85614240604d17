"""Write one mart as Parquet, in types that Spark and Trino read."""

import re
from collections.abc import Sequence
from pathlib import Path

from duckdb import DuckDBPyConnection

from jobmart.sharing.marts import Column, Disguise, Mart
from jobmart.sharing.slicing import Slice
from jobmart.store.exports import files_in, parquet_rows
from jobmart.store.replacing import scratch_folder
from jobmart.store.sql_text import literal, quoted
from jobmart_loaders.raw.schema import one_row

_OPTIONS = "format parquet, compression zstd"
# DuckDB keeps a row group in memory for each open file. A month that it must open again gets a further file.
_FEW_MONTHS_AT_ONCE = "set partitioned_write_max_open_files = 4; set partitioned_write_flush_threshold = 131072"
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


def write_mart(
    connection: DuckDBPyConnection, mart: Mart, disguise: Disguise, slices: Sequence[Slice], folder: Path
) -> None:
    # Rows in no order of time would make many small files.
    order = f" order by {quoted(day)}" if (day := partitioning_day(mart)) and not mart.refreshed_by else ""
    for each in slices:
        with each.narrowing(connection):
            _add_files(connection, mart, mart.query(disguise, each.rows) + order, folder)
    _leave_a_file(connection, mart, disguise, folder)


def _add_files(connection: DuckDBPyConnection, mart: Mart, rows: str, folder: Path) -> None:
    with scratch_folder(folder.with_name("_slice")) as scratch:
        if partitioning_day(mart):
            dated = f"select *, {_month(mart)} as month from ({rows})"
            connection.execute(
                f"{_FEW_MONTHS_AT_ONCE}; copy ({dated}) to {literal(scratch)} ({_OPTIONS}, partition_by month)"
            )
        elif one_row(connection, f"copy ({rows}) to {literal(scratch / 'data_0.parquet')} ({_OPTIONS})") == (0,):
            return
        for file in files_in(scratch):
            (place := folder / file.parent.relative_to(scratch)).mkdir(exist_ok=True)
            file.rename(place / f"data_{len(list(place.iterdir()))}.parquet")


def _leave_a_file(connection: DuckDBPyConnection, mart: Mart, disguise: Disguise, folder: Path) -> None:
    """Readers learn the columns of an empty mart from it."""
    if not files_in(folder):
        (place := folder / ("month=__HIVE_DEFAULT_PARTITION__" * bool(partitioning_day(mart)))).mkdir(exist_ok=True)
        connection.execute(
            f"copy ({mart.query(disguise, 'false')}) to {literal(place / 'data_0.parquet')} ({_OPTIONS})"
        )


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
    _add_files(connection, mart, rows, folder)
    if not kept:
        _leave_a_file(connection, mart, disguise, folder)
    return kept


def _month(mart: Mart) -> str:
    return f"strftime({quoted(day)}, '%Y-%m')" if (day := partitioning_day(mart)) else "null"
