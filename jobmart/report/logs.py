"""The days on which the logs have runs, and the months that they cover whole."""

from collections import Counter
from datetime import date, timedelta
from itertools import pairwise

import polars as pl

from jobmart.months import last_day_of
from jobmart.store.columns import declared_marts
from jobmart.store.lookups import cluster_among
from jobmart.warehouse import Warehouse
from jobmart_loaders import JobmartError

_LONG_SILENCE = timedelta(declared_marts()["fct_coverage_daily"].meta["long_silence_days"])
_DAY = timedelta(1)


class Logs:
    def __init__(self, warehouse: Warehouse, cluster: str | None) -> None:
        self.clusters = warehouse.table("dim_cluster").collect()["cluster"].sort().to_list()
        self.cluster = None if cluster is None else cluster_among(cluster, self.clusters)
        logged = warehouse.table("fct_coverage_daily").filter(pl.col("runs_ended") > 0).sort("date").collect()
        if logged.is_empty():
            raise JobmartError("the warehouse has no runs to report on. Load a log first.")
        self.start: date = logged["date"][0]
        self.end: date = logged["date"][-1]
        chosen = logged if self.cluster is None else logged.filter(cluster=self.cluster)
        self._runs = dict(chosen.group_by("date", maintain_order=True).agg(pl.sum("runs_ended")).rows())

    def silences(self, month: date) -> list[tuple[date, date]]:
        """The first and last day of each long stretch without a run that reaches into the month."""
        return [
            (before + _DAY, after - _DAY)
            for before, after in pairwise([self.start - _DAY, *self._runs, self.end + _DAY])
            if after - before > _LONG_SILENCE and before < last_day_of(month) and after > month
        ]

    def last_whole_month(self) -> date:
        """The last that is logged to its end with no long silence, so never a stray record's. Else the busiest."""
        runs: Counter[date] = Counter()
        for day, count in self._runs.items():
            runs[day.replace(day=1)] += count
        whole = [month for month in runs if last_day_of(month) <= self.end and not self.silences(month)]
        return max(whole) if whole else max(runs, key=runs.__getitem__, default=self.end.replace(day=1))
