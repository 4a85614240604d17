"""How far each cluster's last fetch got."""

from duckdb import DuckDBPyConnection

from jobmart_loaders.raw.cluster_names import ClusterNames
from jobmart_loaders.raw.schema import one_row
from jobmart_loaders.schedulers.fetching import Bookmark
from jobmart_loaders.schedulers.options import CommonSettings


def last_bookmark(connection: DuckDBPyConnection, cluster: CommonSettings) -> Bookmark:
    return Bookmark(
        *one_row(
            connection,
            """select epoch(max(fetched_at)), epoch(max(watermark)), arg_max(highest_job_number, fetched_at)
            from raw.fetch where cluster = ? and scheduler = ?""",
            [ClusterNames(connection).spelling(cluster.name), cluster.fetch],
        )
    )


def store_bookmark(connection: DuckDBPyConnection, cluster: CommonSettings, bookmark: Bookmark) -> None:
    """Only once all that was fetched has landed: until then the next fetch must ask for it again."""
    name = ClusterNames(connection).spelling(cluster.name)
    connection.execute(
        "insert into raw.fetch values (?, ?, to_timestamp(?), to_timestamp(?), ?)",
        [name, cluster.fetch, bookmark.fetched_at, bookmark.watermark, bookmark.highest_job_number],
    )
