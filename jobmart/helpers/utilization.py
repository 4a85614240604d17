"""Usage against capacity."""

import polars as pl

from jobmart.helpers.declaration import Helper
from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import distinct_count, summary
from jobmart.store.catalogue import catalogue
from jobmart.store.scan import Scan

IS_DOUBTFUL = pl.col("status").is_in(["missing", "thin"])


def utilization(selection: Selection, days: pl.LazyFrame, coverage: pl.LazyFrame) -> pl.DataFrame:
    doubtful = coverage.filter(IS_DOUBTFUL).select("cluster", "date", doubtful="date")
    rows = selection.rows(days).join(doubtful, on=["cluster", "date"], how="left")
    doubtful_days = distinct_count(pl.col("doubtful"))
    metrics = catalogue().metrics["utilization"].values()
    return selection.sorted(summary(rows, selection.keys, metrics, doubtful_days=doubtful_days))


def capacity_scan(selection: Selection, site_file: str | None = "capacity") -> Scan:
    return selection.scan("queue_utilization" if "queue" in selection.names else "utilization", site_file=site_file)


UTILIZATION = Helper(
    name="utilization",
    summary="Show how full the clusters or queues were.",
    details="It needs the capacity file. The available figures leave out the outages.",
    example="--by cluster --period month",
    groupings=catalogue().groupings("queue_utilization"),
    own_mart="fct_queue_utilization_daily",
    ranked_by=["utilization"],
    main_columns="days|core_hours|capacity_core_hours|(available_|gpu_)?utilization",
    caveat_columns="core_hours_without_capacity|doubtful_days",
    reads=lambda selection: {"days": capacity_scan(selection), "coverage": "fct_coverage_daily"},
    answer=utilization,
)
