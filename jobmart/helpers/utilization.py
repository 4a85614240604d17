"""Usage against capacity."""

from __future__ import annotations

from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from jobmart.helpers.selection import Selection, ratio
from jobmart.store.lookups import require_site_file

if TYPE_CHECKING:
    import polars as pl

GROUPINGS = {"cluster": "facts.cluster", "queue": "facts.queue_name"}


def utilization(connection: DuckDBPyConnection, selection: Selection) -> pl.DataFrame:
    selection.check(GROUPINGS)
    require_site_file(connection, "capacity")
    mart = "fct_queue_utilization_daily" if "queue" in selection.names else "fct_utilization_daily"
    source = f"""(
        select days.*, coverage.status from marts.{mart} as days
        left join marts.fct_coverage_daily as coverage using (date, cluster)
    )"""
    measures: dict[str, str] = {}
    for unit, prefix in (("core", ""), ("gpu", "gpu_")):
        # Usage with no capacity, and capacity with unknown usage, would each bend the ratio.
        is_known = f"capacity_{unit}_seconds is not null and {unit}_seconds is not null"
        used = f"fsum({unit}_seconds) filter ({is_known})"
        measures |= {
            f"{unit}_hours": f"fsum({unit}_seconds) / 3600",
            f"capacity_{unit}_hours": f"fsum(capacity_{unit}_seconds) / 3600",
            f"available_{unit}_hours": f"fsum(available_{unit}_seconds) / 3600",
            f"{prefix}utilization": ratio(used, f"fsum(capacity_{unit}_seconds) filter ({is_known})"),
            f"available_{prefix}utilization": ratio(used, f"fsum(available_{unit}_seconds) filter ({is_known})"),
        }
    measures |= {
        "core_hours_without_capacity": "coalesce(fsum(core_seconds) filter (capacity_cores is null), 0) / 3600",
        "days": "count(distinct day)",
        "doubtful_days": "count(distinct day) filter (status in ('missing', 'thin'))",
    }
    return selection.answer(connection, selection.summary(selection.rows(source, GROUPINGS), measures))
