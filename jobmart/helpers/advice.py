"""What each user could change, from the runs' findings in fct_run_finding."""

from dataclasses import replace

import polars as pl

from jobmart.helpers.declaration import Helper
from jobmart.helpers.job_ids import printed_id
from jobmart.helpers.selection import Selection
from jobmart.helpers.suggestions import CORE_PARTS, IS_ABOUT_CORES, KEYS, NEW_MEMORY_BYTES, changes, with_suggestions
from jobmart.helpers.totals import known_sum
from jobmart.store.catalogue import catalogue
from jobmart.store.scan import Scan, Scans

FINDINGS_AT_ONCE = 250_000
_EXAMPLES = 3
_GIB = 2**30
_NAME = ("user", "cluster", "job_name")
_IS_FAILURE = pl.col("finding") == "repeated_failure"
_WASTE = ("core", "gib", "limit")
_MOST_WASTEFUL_FIRST = (*(f"wasted_{name}_seconds" for name in _WASTE), "run_key")
_READ = (
    "finding", "cluster", "scheduler", "job_id", "array_index", "job_name", "outcome", "exit_code", "nodes",
    "cores", "wall_seconds", "peak_memory_bytes", "requested_memory_bytes", "requested_wall_seconds",
    "memory_request_form", "core_request_form", "is_memory_per_core", "are_cores_per_node", "needed_cores",
    "needed_memory_bytes", "needed_wall_seconds", *(f"wasted_{name}_seconds" for name in _WASTE), "wasted_amount",
    "currency", "least_weekly_core_hours", "run_key",
)  # fmt: skip
_COLUMNS = (
    *KEYS, "runs", "cost", "saved_amount", "currency",
    *(f"{kind}_{name}_hours" for kind in ("wasted", "saved") for name in _WASTE),
    "cause", "example_jobs", "job_names", "change",
    "suggested_cores", "suggested_memory_bytes", "suggested_wall_seconds", "other_runs_needing_more",
    "most_cores", "cpu_efficiency", "max_memory_bytes", "requested_memory_bytes", "max_wall_seconds",
    "requested_wall_seconds", "scheduler",
)  # fmt: skip


def advice(selection: Selection, findings: pl.LazyFrame, runs: pl.LazyFrame, days: pl.LazyFrame) -> pl.DataFrame:
    """`runs` are held against a finding's runs of the same name, and `days` are those that the logs cover."""
    named = findings.with_columns(pl.col("finding").replace("failure", "repeated_failure"))
    chosen = selection.rows(named)
    completed = selection.only("cluster", "user").rows(runs).filter(outcome="completed")
    chosen, completed = (each.with_columns(user="user_name") for each in (chosen, completed))
    weeks, failing = _weeks(selection, days), _mostly_failing(chosen, completed)
    parts, names = [], []
    for is_of_portion in _portions(chosen):
        rows = chosen.filter(is_of_portion).select(*_READ, "user").collect()
        rows = rows.unique(["run_key", "finding"]) if selection.is_split else rows
        rows = _frequent(rows, failing, weeks).sort(*_MOST_WASTEFUL_FIRST, descending=True, nulls_last=True)
        rows = with_suggestions(rows)
        parts.append(_advice_for(rows))
        names.append(_suggestions_by_name(rows))
    frame = pl.concat(parts).join(_needing_more(pl.concat(names), completed), on=KEYS, how="left")
    frame = frame.with_columns(pl.when(~_IS_FAILURE).then(pl.col("other_runs_needing_more").fill_null(0)))
    largest = ("cost", "wasted_core_hours", "wasted_gib_hours", "wasted_limit_hours")
    return replace(selection, by=KEYS).sorted(frame.select(_COLUMNS), *largest)


def _portions(findings: pl.LazyFrame) -> list[pl.Expr]:
    """No user's advice depends on another's, so only some users' findings need be in memory at a time."""
    users = findings.group_by(user="user_name").len().collect(engine="streaming").drop_nulls().sort("user")
    portion = pl.col("len").cum_sum() // FINDINGS_AT_ONCE
    ends = users.group_by(portion, maintain_order=True).agg(first=pl.first("user"), last=pl.last("user"))
    login = pl.col("user_name")
    return [(login >= first) & (login <= last) for _, first, last in ends.rows()] or [login.is_not_null()]


def _advice_for(rows: pl.DataFrame) -> pl.DataFrame:
    frame = _summed(_with_savings(rows)).filter(_IS_FAILURE | (pl.sum_horizontal("^saved_.*_hours$") > 0))
    return frame.join(changes(rows), on=KEYS, how="left").join(_causes(rows), on=KEYS, how="left")


def _weeks(selection: Selection, days: pl.LazyFrame) -> float:
    """How many of the chosen weeks the logs cover, and at least one."""
    logged = selection.of_clusters().rows(days).filter(pl.col("status") != "missing")
    return max(logged.select("day").unique().collect().height / 7, 1)


def _mostly_failing(findings: pl.LazyFrame, completed: pl.LazyFrame) -> pl.DataFrame:
    """The names whose jobs failed often enough, and no less often than they ended well."""
    names = findings.filter(_IS_FAILURE).group_by(_NAME).agg(pl.first("least_failures"), failed=pl.n_unique("job_key"))
    failing = names.filter(pl.col("failed") >= pl.col("least_failures")).collect(engine="streaming")
    ended_well = completed.join(failing.lazy(), on=_NAME, how="semi").group_by(_NAME).len().collect(engine="streaming")
    return failing.join(ended_well, on=_NAME, how="left").filter(pl.col("failed") >= pl.col("len").fill_null(0))


def _frequent(rows: pl.DataFrame, failing: pl.DataFrame, weeks: float) -> pl.DataFrame:
    """Without the low CPU use that adds up to little, and the failures of names that mostly end well."""
    is_low = pl.col("finding") == "low_cpu"
    low_hours = (pl.col("cores") * pl.col("wall_seconds")).filter(is_low).sum().over("user") / 3600
    rows = rows.filter(~is_low | (low_hours >= pl.col("least_weekly_core_hours") * weeks))
    return pl.concat([rows.filter(~_IS_FAILURE), rows.filter(_IS_FAILURE).join(failing, on=_NAME, how="semi")])


def _with_savings(rows: pl.DataFrame) -> pl.DataFrame:
    """What each run would have saved under the one suggestion. A failure that is mended saves all that it took."""
    wall = pl.col("wall_seconds")
    spare_bytes = pl.col("requested_memory_bytes") - NEW_MEMORY_BYTES
    saved = {
        "core": pl.when(IS_ABOUT_CORES).then((pl.col("cores") - pl.col("new_cores")) * wall),
        "gib": pl.when(finding="excess_memory").then(spare_bytes / _GIB * wall),
        "limit": pl.when(finding="excess_time").then(pl.col("requested_wall_seconds") - pl.col("minutes") * 60),
    }
    rows = rows.with_columns(
        pl.when(_IS_FAILURE).then(f"wasted_{name}_seconds").otherwise(value.clip(0)).alias(f"saved_{name}_seconds")
        for name, value in saved.items()
    )
    shares = (pl.col(f"saved_{name}_seconds") / pl.col(f"wasted_{name}_seconds") for name in ("core", "gib"))
    return rows.with_columns(saved_amount=pl.col("wasted_amount") * pl.coalesce(shares).fill_nan(1))


def _summed(rows: pl.DataFrame) -> pl.DataFrame:
    def money(name: str) -> pl.Expr:
        """A sum that left out unpriced runs would pass for the whole."""
        total = pl.when(pl.col(name).null_count() == 0).then(pl.sum(name))
        return total.round(6).round(2, mode="half_away_from_zero").cast(pl.Decimal(18, 2), strict=False)

    def first_few(value: pl.Expr) -> pl.Expr:
        return value.drop_nulls().unique(maintain_order=True).head(_EXAMPLES).str.join(", ").replace("", None)

    within_request = pl.min_horizontal(NEW_MEMORY_BYTES, "requested_memory_bytes")
    memory = pl.when(finding="excess_memory").then(within_request).otherwise(NEW_MEMORY_BYTES)
    held = (pl.col("cores") * pl.col("wall_seconds")).sum()
    examples = rows.group_by(KEYS).head(_EXAMPLES * 10).group_by(KEYS).agg(example_jobs=first_few(printed_id()))
    frame = rows.group_by(KEYS).agg(
        pl.first("scheduler", "currency"),
        pl.max("requested_memory_bytes", "requested_wall_seconds"),
        *(
            (known_sum(pl.col(f"{kind}_{name}_seconds")) / 3600).alias(f"{kind}_{name}_hours")
            for kind in ("wasted", "saved")
            for name in _WASTE
        ),
        runs=pl.len().cast(pl.Int64),
        cost=money("wasted_amount"),
        saved_amount=money("saved_amount"),
        job_names=first_few(pl.col("job_name")),
        suggested_cores=pl.when(IS_ABOUT_CORES).then("new_cores").max().cast(pl.Int64),
        suggested_memory_bytes=memory.max().cast(pl.Int64, strict=False),
        suggested_wall_seconds=pl.first("minutes") * 60.0,
        most_cores=pl.max("cores"),
        cpu_efficiency=1 - pl.sum("wasted_core_seconds") / held,
        max_memory_bytes=pl.max("peak_memory_bytes"),
        max_wall_seconds=pl.max("wall_seconds"),
    )
    return frame.join(examples, on=KEYS).with_columns(cpu_efficiency=pl.when(IS_ABOUT_CORES).then("cpu_efficiency"))


def _causes(rows: pl.DataFrame) -> pl.DataFrame:
    """The most frequent first, as in "timeout (4), exit code 1 (2)"."""
    has_code = (pl.col("outcome") == "failed") & pl.col("exit_code").is_not_null()
    cause = pl.when(has_code).then(pl.format("exit code {}", "exit_code")).otherwise(pl.col("outcome"))
    counts = rows.filter(_IS_FAILURE).group_by(*KEYS, cause=cause).len().sort("len", "cause", descending=[True, False])
    return counts.group_by(KEYS).agg(cause=pl.format("{} ({})", "cause", "len").head(_EXAMPLES).str.join(", "))


def _suggestions_by_name(rows: pl.DataFrame) -> pl.DataFrame:
    suggested = ("core_count", "memory_mib", "minutes", "is_memory_per_core", "are_cores_per_node")
    return rows.filter(~_IS_FAILURE).select(*KEYS, "job_name", *suggested).unique([*KEYS, "job_name"], keep="first")


def _needing_more(names: pl.DataFrame, completed: pl.LazyFrame) -> pl.DataFrame:
    """Count the other runs of the same names that the suggestion would not have held."""
    others = completed.select(*_NAME, "nodes", "wall_seconds", "cpu_seconds", "max_memory_bytes", new_cores="cores")
    needs_more = (
        pl.when(finding="excess_memory").then(pl.col("max_memory_bytes") > NEW_MEMORY_BYTES)
        .when(finding="excess_time").then(pl.col("wall_seconds") > pl.col("minutes") * 60)
        .otherwise(pl.col("cpu_seconds") > pl.col("core_count") * CORE_PARTS * pl.col("wall_seconds") * 1.01)
    )  # fmt: skip
    # With no order to keep, polars would hold millions of runs while it finds out which side is smaller.
    alike = others.join(names.lazy(), on=_NAME, maintain_order="left").filter(needs_more)
    return alike.group_by(KEYS).agg(other_runs_needing_more=pl.len().cast(pl.Int64)).collect(engine="streaming")


def _reads(selection: Selection) -> Scans:
    days = {"start": selection.start, "end": selection.end}
    return {
        "findings": selection.scan("efficiency", marts=["fct_run_finding"], **days),
        "runs": selection.only("cluster", "user").scan("efficiency", **days),
        "days": Scan("coverage"),
    }


ADVICE = Helper(
    name="advice",
    summary="Say what each user could request instead.",
    details="Each row is a user's finding on one cluster, from the runs that ended in the chosen days. Every one of "
    "those runs would have fitted the change. Short runs, and figures that are missing or doubtful, are left out.",
    example="--month 2024-03 --output messages",
    groupings=["finding", *catalogue().groupings("efficiency")],
    shared_options=("start", "end", "cluster", "where"),
    keys=KEYS,
    across_sites="lists",
    main_columns="runs|change|example_jobs",
    caveat_columns="cost|saved_amount|currency|saved_(core|gib)_hours|cause",
    if_empty="There is nothing to advise. Runs shorter than the setting advice_min_seconds, 61 minutes by default, "
    "are left out.",
    reads=_reads,
    answer=advice,
)
