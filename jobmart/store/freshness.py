"""Whether the marts have caught up with the log of changes in `raw`."""

import duckdb
from duckdb import DuckDBPyConnection

from jobmart_loaders.raw.schema import one_row


def marts_are_behind(connection: DuckDBPyConnection) -> bool:
    """Whether raw holds records or settings that some mart does not. False for a copy without raw."""
    try:
        last_change = last_change_id(connection)
    except duckdb.CatalogException:
        return False
    try:
        (watermark,) = one_row(connection, "select coalesce(min(watermark), -1) from build.model")
    except duckdb.CatalogException:
        return True
    return bool(watermark < last_change)


def last_change_id(connection: DuckDBPyConnection) -> int:
    return int(one_row(connection, "select coalesce(max(change_id), 0) from raw.change")[0])
