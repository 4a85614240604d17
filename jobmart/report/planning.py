"""What an annual report says of idle cores, and of what more of them would have bought."""

import warnings

from jobmart.errors import ReplayWarning
from jobmart.report.figures import Figures, Row

LARGER = "110%"


def planning_rows(figures: Figures) -> list[Row]:
    """For each cluster with a capacity: the share of each state, its `replays`, and their `caveats`."""
    # A payer has no machine, and marts that format 1 built have no outages by the hour.
    if figures.scope.payers or "fct_downtime" not in figures.warehouse.tables():
        return []
    clusters: dict[str, Row] = {}
    for row in figures.rows("idle"):
        own = {"cluster": row["cluster"], "doubtful_days": row["doubtful_days"]}
        clusters.setdefault(row["cluster"], own)[row["state"]] = row["share"]
    for name, row in clusters.items():
        with warnings.catch_warnings(record=True, action="always", category=ReplayWarning) as caught:
            replays = figures.warehouse.replay(
                name, LARGER, start=figures.period.first_day, end=figures.period.last_day
            )
        caveats = [str(each.message) for each in caught if each.category is ReplayWarning]
        row |= {"replays": replays.to_dicts(), "caveats": caveats}
    return list(clusters.values())
