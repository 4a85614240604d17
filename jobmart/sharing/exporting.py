"""The marts as Parquet, in types that Spark and Trino read."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from duckdb import DuckDBPyConnection

from jobmart.sharing.earlier import check_earlier_copy
from jobmart.sharing.marts import Column, Disguise, Mart, literal, quoted
from jobmart.store.permissions import take_after, with_umask
from jobmart.store.replacing import put_in_place, scratch_folder
from jobmart_loaders import JobmartError

# Spark and Trino pass over names that start with an underscore.
_LISTING = "_jobmart_marts.txt"
_DRAFT = "_jobmart_draft"
_OUR_FILE = re.compile(r"data_0\.parquet|month=(\d+-\d\d|__HIVE_DEFAULT_PARTITION__|NULL)/data_\d+\.parquet")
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


def check_replaceable(
    connection: DuckDBPyConnection, marts: Sequence[Mart], folder: Path, *, may_have_pseudonyms: bool
) -> None:
    ours = _listed(folder)
    for name in sorted({mart.name for mart in marts} - ours):
        if (folder / name).exists():
            raise JobmartError(f"{folder / name} was not written by `jobmart export`, so it is left alone.")
    check_earlier_copy(
        connection,
        folder,
        lambda name: f"read_parquet({literal(folder / name / 'data_0.parquet')})",
        may_have_pseudonyms=may_have_pseudonyms,
    )


def export(connection: DuckDBPyConnection, marts: Sequence[Mart], folder: Path, disguise: Disguise, umask: int) -> int:
    """All files are written, and then moved into place. Folders stay, with their permissions and other people's files.

    Returns how many marts there are.
    """
    marts = [mart for mart in marts if Path(mart.name).name == mart.name]
    names, earlier = {mart.name for mart in marts}, _listed(folder)
    old_files = {name: _files_of(folder / name) for name in sorted(earlier | names)}
    any_old_file = [file for files in old_files.values() for file in files][:1]
    with with_umask(umask):
        folder.mkdir(parents=True, exist_ok=True)
    with scratch_folder(folder / _DRAFT) as draft:
        for mart in marts:
            (draft / mart.name).mkdir()
            _write(connection, mart, draft / mart.name, disguise)
        with with_umask(umask):
            _list(folder, names | earlier)
            # New marts come first, while the files that they take after are sure to be there.
            for name, old in sorted(old_files.items(), key=lambda each: bool(each[1])):
                new = {folder / file.relative_to(draft): file for file in _files_of(draft / name)}
                for place, file in new.items():
                    _move(file, place, next(iter(old or any_old_file), None), umask)
                _remove(set(old) - set(new), folder)
            _list(folder, names)
    return len(marts)


def _listed(folder: Path) -> set[str]:
    if not (folder / _LISTING).exists():
        return set()
    return {entry.name for entry in folder.iterdir()} & set(
        (folder / _LISTING).read_text(encoding="utf-8").splitlines()
    )


def _list(folder: Path, names: set[str]) -> None:
    draft = folder / _DRAFT / _LISTING
    draft.write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")
    put_in_place(draft, folder / _LISTING)


def _files_of(mart: Path) -> list[Path]:
    """Those that an export writes."""
    files = (*mart.glob("*.parquet"), *mart.glob("*/*.parquet"))
    return sorted(file for file in files if _OUR_FILE.fullmatch(file.relative_to(mart).as_posix()))


def _move(file: Path, place: Path, neighbour: Path | None, umask: int) -> None:
    """A new month or mart is open to the same people as its neighbour, an older file of the export."""
    for parent in (place.parent.parent, place.parent):
        if not parent.exists():
            parent.mkdir()
            if neighbour:
                take_after(parent, neighbour.parent)
    put_in_place(file, place, neighbour=neighbour, new_mode=0o666 & ~umask)


def _remove(files: Collection[Path], folder: Path) -> None:
    for file in files:
        file.unlink()
        for parent in file.relative_to(folder).parents[:-1]:
            with suppress(OSError):  # It holds more.
                (folder / parent).rmdir()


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
