"""Where an export keeps its files. A lake is a folder with one export for each site."""

import glob
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from jobmart.errors import ArgumentError
from jobmart.store.sql_text import literal
from jobmart_loaders import JobmartError

# Spark and Trino pass over names that start with an underscore.
_HOME = "_jobmart"
_SITE_NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_OUR_FILE = re.compile(r"(month=(\d+-\d\d|__HIVE_DEFAULT_PARTITION__|NULL)/)?data_\d+\.parquet")


@dataclass(frozen=True)
class Export:
    folder: Path
    site: str | None = None

    def __post_init__(self) -> None:
        # The name is part of a path, and an engine would take `null` for no value.
        if self.site is not None and (not _SITE_NAME.fullmatch(self.site) or self.site == "null"):
            raise ArgumentError(
                f"a site cannot be called {self.site!r}. Use up to 40 lower-case letters, digits, - and _, and start "
                "with a letter."
            )

    @property
    def home(self) -> Path:
        """The folder for all but the marts."""
        return self.folder / _HOME / (self.site or "")

    @property
    def listing(self) -> Path:
        """It names the marts whose files the next export may replace."""
        return self.home / "marts.txt" if self.site else self.folder / f"{_HOME}_marts.txt"

    @property
    def manifest(self) -> Path:
        """It has each file's size and path, and is there only while they all are from one export."""
        return self.home / "files.txt"

    def place(self, mart: str) -> Path:
        return self.folder / mart / f"site={self.site}" if self.site else self.folder / mart

    def listed_marts(self) -> set[str]:
        names = self.listing.read_text(encoding="utf-8").splitlines() if self.listing.exists() else []
        return {entry.name for entry in self.folder.iterdir()} & set(names) if names else set()

    def manifest_text(self, files: Iterable[Path]) -> str:
        return "".join(f"{file.stat().st_size} {file.relative_to(self.folder).as_posix()}\n" for file in sorted(files))

    def finished_files(self) -> dict[str, list[Path]]:
        """Each mart's, once they are seen to be the whole of one export."""
        files = {mart: files_in(self.place(mart)) for mart in sorted(self.listed_marts())}
        found = self.manifest_text(file for each in files.values() for file in each)
        if not self.manifest.exists() or self.manifest.read_text(encoding="utf-8") != found:
            raise JobmartError(
                f"the export{f' of site {self.site}' if self.site else ''} in {self.folder} is not whole. Wait until "
                "it has been written or copied, or export it again."
            )
        return files


def exports_in(folder: Path) -> list[Export]:
    """One for each site, and one with no site if there is such."""
    homes = sorted((folder / _HOME).glob("*/"))
    every = [Export(folder), *(Export(folder, each.name) for each in homes if _SITE_NAME.fullmatch(each.name))]
    return [each for each in every if each.listing.exists()]


def files_in(place: Path) -> list[Path]:
    """Those that an export writes."""
    files = (*place.glob("*.parquet"), *place.glob("*/*.parquet"))
    return sorted(file for file in files if _OUR_FILE.fullmatch(file.relative_to(place).as_posix()))


def parquet_rows(files: Iterable[Path], options: str = "") -> str:
    """SQL for the files' own columns."""
    listed = ", ".join(literal(glob.escape(str(file))) for file in files)
    return f"read_parquet([{listed}], hive_partitioning = false{options})"
