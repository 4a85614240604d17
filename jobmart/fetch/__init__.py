"""Collect records from schedulers that write no accounting file."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from duckdb import DuckDBPyConnection

from jobmart.fetch.base import Bookmark, Fetched, FetchError
from jobmart.settings import ClusterSettings
from jobmart_loaders.raw.cluster_names import ClusterNames
from jobmart_loaders.raw.schema import one_row

__all__ = ["Bookmark", "FetchError", "Fetched", "fetch", "last_bookmark", "store_bookmark"]


def fetch(cluster: ClusterSettings, last: Bookmark, folder: Path, *, is_only_server: bool) -> Fetched:
    """Save in `folder` what is new since the last fetch. Only a lone server gets the general credentials."""
    # Imported here, because a load of files should not wait for an HTTP library.
    collect: Callable[[ClusterSettings, Bookmark, Path, bool], Fetched]
    collect = import_module(f"{__name__}.{cluster.fetch}").collect
    return collect(cluster, last, folder, is_only_server)


def last_bookmark(connection: DuckDBPyConnection, cluster: ClusterSettings) -> Bookmark:
    return Bookmark(
        *one_row(
            connection,
            """select epoch(max(fetched_at)), epoch(max(watermark)), arg_max(highest_job_number, fetched_at)
            from raw.fetch where cluster = ? and scheduler = ?""",
            [ClusterNames(connection).spelling(cluster.name), cluster.fetch],
        )
    )


def store_bookmark(connection: DuckDBPyConnection, cluster: ClusterSettings, bookmark: Bookmark) -> None:
    """Only once all that was fetched has landed: until then the next fetch must ask for it again."""
    name = ClusterNames(connection).spelling(cluster.name)
    connection.execute(
        "insert into raw.fetch values (?, ?, to_timestamp(?), to_timestamp(?), ?)",
        [name, cluster.fetch, bookmark.fetched_at, bookmark.watermark, bookmark.highest_job_number],
    )
