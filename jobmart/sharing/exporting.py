"""Put the marts' Parquet files into a folder, in place of those of the last export."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from duckdb import DuckDBPyConnection

from jobmart.sharing.changes import History
from jobmart.sharing.earlier import check_earlier_copy
from jobmart.sharing.marts import Mart
from jobmart.sharing.parquet import write_changes, write_mart
from jobmart.sharing.slicing import everything
from jobmart.sharing.table_definitions import definitions
from jobmart.store.exports import Export, files_in, parquet_rows
from jobmart.store.permissions import take_after, with_umask
from jobmart.store.replacing import put_in_place, scratch_folder, stamp_of
from jobmart_loaders import JobmartError


def check_replaceable(
    connection: DuckDBPyConnection, marts: Sequence[Mart], export: Export, *, may_have_pseudonyms: bool
) -> None:
    for name in sorted({mart.name for mart in marts} - export.listed_marts()):
        if export.place(name).exists():
            raise JobmartError(f"{export.place(name)} was not written by `jobmart export`, so it is left alone.")
    check_earlier_copy(
        connection,
        export.folder / "*" / f"site={export.site}" if export.site else export.folder,
        lambda name: parquet_rows([export.place(name) / "data_0.parquet"]),
        may_have_pseudonyms=may_have_pseudonyms,
    )


def write_export(history: History, export: Export, umask: int) -> int:
    """All files are written, and then moved into place. Folders stay, with their permissions and other people's files.

    Returns how many marts there are.
    """
    connection, disguise = history.connection, history.disguise
    marts = [mart for mart in history.marts if Path(mart.name).name == mart.name]
    names, earlier = {mart.name for mart in marts}, export.listed_marts()
    old_files = {name: files_in(export.place(name)) for name in sorted(earlier | names)}
    changes = history.changes(stamp_of(_all(old_files)), lambda name: parquet_rows(old_files[name]))
    with with_umask(umask):
        export.home.mkdir(parents=True, exist_ok=True)
    with scratch_folder(export.home / "_draft") as draft:
        kept, ranges = dict[str, list[Path]](), changes or everything(connection)
        for mart in marts:
            (folder := draft / mart.name).mkdir()
            slices = ranges.slices(mart)
            if changes and mart.refreshed_by:
                kept[mart.name] = write_changes(connection, mart, disguise, slices, old_files[mart.name], folder)
            else:
                write_mart(connection, mart, disguise, slices, folder)
        with with_umask(umask):
            neighbour = next(iter(_all(old_files)), None)
            export.manifest.unlink(missing_ok=True)
            _write_text(export.listing, _lines(names | earlier), draft, neighbour)
            # New marts come first, while the files that they take after are sure to be there.
            for name, old in sorted(old_files.items(), key=lambda each: bool(each[1])):
                new = {export.place(name) / file.relative_to(draft / name): file for file in files_in(draft / name)}
                for place, file in new.items():
                    _move(file, place, export.folder, next(iter(old), neighbour), umask)
                _remove(set(old) - set(new) - set(kept.get(name, ())), export.folder)
            files = _all({name: files_in(export.place(name)) for name in sorted(names)})
            for file_name, text in definitions(marts, export).items():
                _write_text(export.home / file_name, text, draft, files[0])
            _write_text(export.listing, _lines(names), draft, files[0])
            _write_text(export.manifest, export.manifest_text(files), draft, files[0])
    history.note(stamp_of(files))
    return len(marts)


def _all(files: Mapping[str, Sequence[Path]]) -> list[Path]:
    return [file for each in files.values() for file in each]


def _lines(names: set[str]) -> str:
    return "".join(f"{name}\n" for name in sorted(names))


def _write_text(place: Path, text: str, draft: Path, neighbour: Path | None) -> None:
    (file := draft / "_text").write_text(text, encoding="utf-8")
    put_in_place(file, place, neighbour=neighbour)


def _move(file: Path, place: Path, top: Path, neighbour: Path | None, umask: int) -> None:
    """A new month or mart is open to the same people as its neighbour, an older file of the export."""
    for parent in reversed(place.relative_to(top).parents[:-1]):
        with suppress(FileExistsError):
            (top / parent).mkdir()
            if neighbour:
                take_after(top / parent, neighbour.parent)
    put_in_place(file, place, neighbour=neighbour, new_mode=0o666 & ~umask)


def _remove(files: Collection[Path], folder: Path) -> None:
    for file in files:
        file.unlink()
        for parent in file.relative_to(folder).parents[:-1]:
            with suppress(OSError):  # It holds more.
                (folder / parent).rmdir()
