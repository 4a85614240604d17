"""Decide which files a load reads and under which cluster, and land them."""

import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from duckdb import DuckDBPyConnection

from jobmart.pipeline.listener import Listener, Progress
from jobmart.settings import ClusterSettings, Settings
from jobmart.store.connections import Writer
from jobmart_loaders import LoadError, LoadOptions, LoadResult, Source, find_files, land, spooled
from jobmart_loaders.errors import FetchError
from jobmart_loaders.raw.bookmarks import last_bookmark, store_bookmark
from jobmart_loaders.raw.cluster_names import folded, known_spelling
from jobmart_loaders.schedulers.fetching import Fetched
from jobmart_loaders.schedulers.registry import FETCHERS

PlannedFile = tuple[Source, LoadOptions]


def plan(
    stack: ExitStack, settings: Settings, paths: Sequence[str], asked: LoadOptions
) -> list[PlannedFile | LoadError]:
    """The files that the paths name. With no paths, the configured logs and site files.

    Pipes are read to their end here, before the warehouse is locked. `stack` keeps their copies.
    """
    places: list[tuple[Path, ClusterSettings | None]] = [(Path(path), None) for path in paths] or [
        (path, cluster)
        for cluster in settings.clusters.values()
        if not asked.cluster or folded(asked.cluster) == folded(cluster.name)
        for path in cluster.paths
    ]
    if not paths and not asked.cluster:
        places += [(path, None) for path in settings.site_files]
    files: list[PlannedFile | LoadError] = []
    for place, listed_under in places:
        found = list(_sources(stack, settings, place))
        # A configured folder may be empty between rotations, but a named one is more likely a mistake.
        if not found and paths:
            files.append(LoadError(str(place), "the folder holds no files."))
        holder = listed_under or settings.cluster_of(place)
        files += [
            each if isinstance(each, LoadError) else (each, _options(settings, each, asked, holder)) for each in found
        ]
    return files


def fetch_all(
    stack: ExitStack, writer: Writer, clusters: Sequence[ClusterSettings], progress: Progress
) -> dict[ClusterSettings, Fetched | LoadError]:
    """One server that fails does not stop the others. `stack` keeps what was saved."""
    with writer.connect() as connection:
        bookmarks = [last_bookmark(connection, cluster) for cluster in clusters]
    servers = sum(bool(each.url) for each in writer.settings.clusters.values())
    outcomes: dict[ClusterSettings, Fetched | LoadError] = {}
    for cluster, last in zip(clusters, bookmarks, strict=True):
        progress(cluster.name, len(outcomes), len(clusters))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="jobmart-")))
        try:
            outcomes[cluster] = FETCHERS[str(cluster.fetch)].collect(cluster, last, folder, is_only_server=servers <= 1)
        except FetchError as error:
            outcomes[cluster] = LoadError(f"cluster {cluster.name}", str(error))
    return outcomes


def fetched_files(
    fetches: Mapping[ClusterSettings, Fetched | LoadError], listener: Listener
) -> Iterator[PlannedFile | LoadError]:
    """A fetch that broke off gives both what it saved and its error."""
    for cluster, fetched in fetches.items():
        if isinstance(fetched, LoadError):
            yield fetched
            continue
        yield from fetched.files
        if fetched.failure:
            yield LoadError(f"cluster {cluster.name}", fetched.failure)
        for warning in fetched.warnings:
            listener.warn(f"cluster {cluster.name}: {warning}")


def keep_bookmarks(
    connection: DuckDBPyConnection,
    fetches: Mapping[ClusterSettings, Fetched | LoadError],
    outcomes: Sequence[LoadResult | LoadError],
) -> None:
    failed = {each.path for each in outcomes if isinstance(each, LoadError)}
    for cluster, fetched in fetches.items():
        if isinstance(fetched, Fetched) and not any(source.name in failed for source, _ in fetched.files):
            store_bookmark(connection, cluster, fetched.bookmark)


def land_all(
    connection: DuckDBPyConnection,
    planned: Sequence[PlannedFile | LoadError],
    progress: Progress,
    postponed: list[PlannedFile],
) -> list[LoadResult | LoadError]:
    """All but the site files that name jobs, which are added to `postponed`."""
    files = [file for file in planned if not isinstance(file, LoadError)]
    starts = list(accumulate((source.size() for source, _ in files), initial=0))
    before = {source: start for (source, _), start in zip(files, starts, strict=False)}
    outcomes = land(
        connection,
        files,
        lambda source, done: progress(Path(source.name).name, before[source] + done, starts[-1]),
        postponed=postponed,
    )
    return [*(file for file in planned if isinstance(file, LoadError)), *outcomes]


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
            yield Source.file(path, is_in_folder=path != place)


def _is_ours(settings: Settings, path: Path) -> bool:
    """The warehouse and the settings may lie in a folder of logs."""
    if path.name in ("jobmart.toml", settings.file and settings.file.name):
        return True
    return f"{path.name}.".startswith(f"{settings.db.name}.") and path.resolve().parent == settings.db.parent


def _options(settings: Settings, source: Source, asked: LoadOptions, holder: ClusterSettings | None) -> LoadOptions:
    """What the command line leaves open comes from the settings of the file's cluster."""
    if asked.cluster:
        cluster = settings.clusters.get(known_spelling(asked.cluster, settings.clusters) or "")
    else:
        cluster = settings.cluster_of(source.path) or holder
    if cluster is None:
        return replace(asked, date_order=asked.date_order or settings.date_order)
    return LoadOptions(
        cluster.name,
        asked.input_format or cluster.input_format,
        asked.input_timezone or cluster.input_timezone,
        asked.date_order or cluster.date_order or settings.date_order,
        asked.columns or cluster.columns,
    )
