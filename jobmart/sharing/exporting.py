"""The marts as Parquet, in types that Spark and Trino read."""

import re
import shutil
from pathlib import Path

from duckdb import DuckDBPyConnection

from jobmart.sharing.marts import Column, Disguise, Mart, literal, quoted, shared_marts
from jobmart_loaders import JobmartError

# Spark and Trino pass over names that start with an underscore.
_LISTING = "_jobmart_marts.txt"
_DRAFT = "_jobmart_draft"
_SMALL_FACTS = re.compile(r"fct_(load|.*utilization_daily|coverage_daily)")
_PLAIN_TYPES = re.compile(
    r"(BOOLEAN|(TINY|SMALL|BIG)INT|INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\)|VARCHAR|BLOB|DATE"
    r"|TIMESTAMP( WITH TIME ZONE)?)(\[\])*"
)
_WIDER_TYPES = {
    "U(TINY|SMALL)INT|UINTEGER": "bigint",
    "UBIGINT|U?HUGEINT": "decimal(38, 0)",
    "TIMESTAMP_.*": "timestamp",
}


def export(connection: DuckDBPyConnection, folder: Path, disguise: Disguise) -> int:
    """Each mart's folder is replaced once all are written. Returns how many there are."""
    marts = [mart for mart in shared_marts(connection) if Path(mart.name).name == mart.name]
    names = {mart.name for mart in marts}
    listing, draft = folder / _LISTING, folder / _DRAFT
    ours = set(listing.read_text(encoding="utf-8").splitlines()) if listing.exists() else set()
    for name in sorted(names - ours):
        if (folder / name).exists():
            raise JobmartError(f"{folder / name} was not written by `jobmart export`, so it is left alone.")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        for mart in marts:
            (draft / mart.name).mkdir(parents=True)
            _write(connection, mart, draft / mart.name, disguise)
        _list(listing, names | ours)
        for old in [entry for entry in folder.iterdir() if entry.name in ours - names]:
            old.rename(draft / f"_{old.name}")
        for name in names:
            if (folder / name).exists():
                (folder / name).rename(draft / f"_{name}")
            (draft / name).rename(folder / name)
        _list(listing, names)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return len(marts)


def _list(listing: Path, names: set[str]) -> None:
    listing.write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")


def _write(connection: DuckDBPyConnection, mart: Mart, folder: Path, disguise: Disguise) -> None:
    rows = mart.query(lambda column: _portable(disguise(column), column))
    options = "format parquet, compression zstd"
    if day := _partitioning_day(mart):
        connection.execute(
            f"""copy (select *, strftime({quoted(day)}, '%Y-%m') as month from ({rows}))
            to {literal(folder)} ({options}, partition_by month)"""
        )
        if any(folder.iterdir()):
            return
        # Readers need a file to learn the columns from.
        folder /= "month=__HIVE_DEFAULT_PARTITION__"
        folder.mkdir()
    connection.execute(f"copy ({rows}) to {literal(folder / 'data_0.parquet')} ({options})")


def _partitioning_day(mart: Mart) -> str | None:
    types = {column.name: column.type for column in mart.columns}
    if not mart.name.startswith("fct_") or _SMALL_FACTS.fullmatch(mart.name) or "month" in types:
        return None
    return next((name for name in ("date", "end_date") if types.get(name) == "DATE"), None)


def _portable(value: str, column: Column) -> str:
    """A site's own models may have types that only DuckDB knows."""
    if _PLAIN_TYPES.fullmatch(column.type):
        return value
    wider = next((wider for types, wider in _WIDER_TYPES.items() if re.fullmatch(types, column.type)), "varchar")
    return f"cast({value} as {wider})"
