"""Decide which files a load reads and under which cluster, and land them."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection

from jobmart.settings import ClusterSettings, Settings
from jobmart_loaders import Lander, LoadError, LoadOptions, LoadResult, Source, find_files, spooled

Progress = Callable[[str, int, int], None]
"""Told the file being read, the bytes done and the bytes in all."""


@dataclass(frozen=True)
class PlannedFile:
    """One file to land."""

    source: Source
    options: LoadOptions
    cluster_origin: str


@dataclass(frozen=True)
class Landed:
    result: LoadResult
    cluster_origin: str


def plan(stack: ExitStack, settings: Settings, paths: Sequence[str], asked: LoadOptions) -> list[PlannedFile | LoadError]:
    """The files that the paths name. With no paths, those of the configured clusters.

    Pipes are read to their end here, before the warehouse is locked. `stack` keeps their copies.
    """
    places: list[tuple[Path, ClusterSettings | None]] = [(Path(path), None) for path in paths] or [
        (path, cluster)
        for cluster in settings.clusters.values()
        if asked.cluster in (None, cluster.name)
        for path in cluster.paths
    ]
    files: list[PlannedFile | LoadError] = []
    for place, listed_under in places:
        found = list(_sources(stack, settings, place))
        # A configured folder may be empty between rotations, but a named one is more likely a mistake.
        if not found and listed_under is None:
            files.append(LoadError(str(place), "the folder holds no files."))
        for source in found:
            if isinstance(source, LoadError):
                files.append(source)
            else:
                files.append(_planned(settings, source, asked, listed_under or settings.cluster_of(place)))
    return files


def land_all(
    connection: DuckDBPyConnection, files: Sequence[PlannedFile | LoadError], progress: Progress
) -> Iterator[Landed | LoadError]:
    """A file that fails does not stop the others."""
    lander = Lander(connection)
    sizes = [file.source.size() if isinstance(file, PlannedFile) else 0 for file in files]
    done, total = 0, sum(sizes)
    for file, size in zip(files, sizes, strict=True):
        if isinstance(file, LoadError):
            yield file
            continue

        def advance(read: int, name: str = Path(file.source.name).name, before: int = done) -> None:
            progress(name, before + read, total)

        advance(0)
        try:
            yield Landed(lander.land(file.source, file.options, advance), file.cluster_origin)
        except LoadError as error:
            yield error
        done += size


def _sources(stack: ExitStack, settings: Settings, place: Path) -> Iterator[Source | LoadError]:
    if str(place) == "-":
        yield stack.enter_context(spooled("-", sys.stdin.buffer))
        return
    for path in find_files(place):
        if isinstance(path, LoadError):
            yield path
        elif not path.is_file():
            try:
                with path.open("rb") as pipe:
                    source = stack.enter_context(spooled(str(path), pipe))
            except OSError as error:
                yield LoadError(str(path), f"{error.strerror}.")
            else:
                yield source
        elif path == place or not _is_ours(settings, path):
            yield Source.file(path)


def _is_ours(settings: Settings, path: Path) -> bool:
    """The warehouse and the settings may lie in a folder of logs."""
    if path.name in ("jobmart.toml", settings.file and settings.file.name):
        return True
    return f"{path.name}.".startswith(f"{settings.db.name}.") and path.resolve().parent == settings.db.parent


def _planned(settings: Settings, source: Source, asked: LoadOptions, holder: ClusterSettings | None) -> PlannedFile:
    if asked.cluster:
        cluster, origin = settings.clusters.get(asked.cluster, ClusterSettings(asked.cluster)), "from --cluster"
    elif configured := settings.cluster_of(source.path) or holder:
        cluster, origin = configured, f"from {settings.file}"
    else:
        return PlannedFile(source, asked, "the scheduler's name; choose one with --cluster")
    options = LoadOptions(
        cluster.name, asked.input_format or cluster.input_format, asked.input_timezone or cluster.input_timezone
    )
    return PlannedFile(source, options, origin)
