"""The marts that a published copy keeps out of a BI tool's way, and where to find them in either kind of file."""

import re

from duckdb import DuckDBPyConnection

SUPPORT_SCHEMA = "marts_support"
SUPPORT_MARTS = (
    # Their rows fit by dates and by how specific they are, so a join on any of their names repeats usage.
    *("dim_membership", "dim_rate", "dim_weight", "dim_power", "dim_allocation", "fct_allocation_use"),
    # Steps towards other marts, which a tool would take for more of the same hours.
    *("fct_billable_daily", "fct_refund_daily", "fct_run_shared_day", "fct_downtime"),
    # Sums that only make the helpers fast.
    *("fct_efficiency_daily", "fct_failure_daily", "fct_wait_daily", "fct_occupancy_daily"),
    *("fct_host_usage_daily", "fct_host_energy_daily"),
)
_IN_MARTS = re.compile(rf"\bmarts\.(?=({'|'.join(SUPPORT_MARTS)})\b)")


def schema_in_copy(mart: str) -> str:
    return SUPPORT_SCHEMA if mart in SUPPORT_MARTS else "marts"


def for_copy(sql: str) -> str:
    """A query on the warehouse's marts, as it must be written for a published copy."""
    return _IN_MARTS.sub(f"{SUPPORT_SCHEMA}.", sql)


def has_support_schema(connection: DuckDBPyConnection) -> bool:
    query = "from duckdb_schemas() where database_name = current_database() and schema_name = ?"
    return bool(connection.execute(query, [SUPPORT_SCHEMA]).fetchall())


def located(connection: DuckDBPyConnection, mart: str) -> str:
    """Its name with its schema."""
    return f"{SUPPORT_SCHEMA if mart in SUPPORT_MARTS and has_support_schema(connection) else 'marts'}.{mart}"
