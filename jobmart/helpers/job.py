"""Find one job, and give each of its runs with all that is known of it."""

from datetime import date

import polars as pl

from jobmart.errors import ArgumentError
from jobmart.helpers.declaration import Helper
from jobmart.helpers.job_details import STEP, detailed_marts, messages_of, steps_of
from jobmart.helpers.job_ids import JobId, printed_id, with_submissions
from jobmart.helpers.jobs import RUN_COLUMNS, with_run_columns
from jobmart.helpers.selection import Selection
from jobmart.helpers.totals import known_sum
from jobmart.helpers.wait_context import CONTEXT, wait_context
from jobmart.store.scan import NearJob, Scans
from jobmart_loaders import JobmartError

RUNS_IN_FULL = 20
"""Of more runs than this, only the first to be queued is given with how full the cluster was."""
_CHOICES_SHOWN = 20
_COLUMNS = (
    *RUN_COLUMNS[:-1], "queued_at", "eligible_at", "held_seconds", "eligible_wait_seconds", "wait_reason", "priority",
    *CONTEXT, "cpu_seconds", "requested_gpus", "memory_kind", "concurrent_memory_bytes", "may_lack_remote_cpu",
    "may_lack_peak",
    "is_estimated", "failed_start_host", "measured_kwh", "amount", "refunded_amount", "currency", "has_unpriced_use",
    "payers", "scheduler_message", "steps", "path", "line_number", "job_key", "run_key",
)  # fmt: skip


class AmbiguousJobError(ArgumentError):
    """A number that several jobs have had. `choices` has a row for each."""

    def __init__(self, typed: str, choices: pl.DataFrame) -> None:
        self.choices = choices
        listed = [
            f"  --cluster {cluster}{f' --submitted {at:%Y-%m-%dT%H:%M:%S}' if at else ''}  ({job} of {user}, {name})"
            for job, cluster, at, user, name in choices.head(_CHOICES_SHOWN).iter_rows()
        ]
        more = [f"  and {len(choices) - _CHOICES_SHOWN:,} earlier ones"] * (len(choices) > _CHOICES_SHOWN)
        heading = f"{len(choices):,} jobs have had the id {typed}. Choose one with:"
        super().__init__("\n".join([heading, *listed, *more]))


def job(
    selection: Selection,
    typed: str,
    submitted: date | str | None,
    runs: pl.LazyFrame,
    charges: pl.LazyFrame,
    capacity: pl.LazyFrame,
    coverage: pl.LazyFrame,
    calendar: pl.LazyFrame,
    loads: pl.LazyFrame,
    **own_marts: pl.LazyFrame,
) -> pl.DataFrame:
    """`calendar` is read for its zone alone."""
    wanted = JobId.of(typed)
    found = _matching(selection.rows(runs), wanted)
    steps = steps_of(found, own_marts)
    if wanted.task_or_step is not None:
        has_step = steps.filter(pl.col("step").str.contains(rf"^(\d+\.)?{wanted.task_or_step}\b"))["run_key"]
        is_meant = (pl.col("array_index") == wanted.task_or_step).fill_null(pl.col("run_key").is_in(has_step.implode()))
        found = found.filter(is_meant.any().over("job_key"))
    is_part = (wanted.task, wanted.task_or_step) != (None, None)
    if found.is_empty() and is_part and not _matching(selection.rows(runs), JobId(wanted.number)).is_empty():
        raise JobmartError(f"the logs have no {typed} by itself. `jobmart job {wanted.number}` shows what they have.")
    if found.is_empty():
        raise JobmartError(
            f"no job {typed} has ended in the logs that are loaded. A job appears once it has ended, and one that was "
            "deleted in the queue may never be logged. `jobmart status` lists the clusters and their dates."
        )
    zone = calendar.select("timezone").head(1).collect()["timezone"]
    found = _one_submission(found, typed, submitted, zone[0] if len(zone) else "UTC")
    waiting = found if len(found) <= RUNS_IN_FULL else found.sort("queued_at", nulls_last=True).head(1)
    listed = steps.group_by("run_key", maintain_order=True).agg(steps=pl.struct(list(STEP)))
    return (
        with_run_columns(found.lazy())
        .join(wait_context(waiting, runs, capacity, coverage).lazy(), on="run_key", how="left")
        .join(_charges(found, charges).lazy(), on="run_key", how="left")
        .join(messages_of(found, own_marts).lazy(), on="run_key", how="left")
        .join(listed.lazy(), on="run_key", how="left")
        .join(loads.select("load_id", "path"), on="load_id", how="left")
        .with_columns(
            held_seconds=pl.col("wait_seconds") - pl.col("eligible_wait_seconds"),
            measured_kwh=pl.col("energy_joules") / 3.6e6,
        )
        .select(_COLUMNS)
        .collect()
        .sort("job_id", "array_index", "job_key", "attempt", nulls_last=True)
    )


def _matching(runs: pl.LazyFrame, wanted: JobId) -> pl.DataFrame:
    found = runs.filter(job_number=wanted.number).collect()
    if wanted.ending:
        return found.filter(pl.col("job_id").str.ends_with(wanted.ending))
    if wanted.task is not None:
        return found.filter(array_index=wanted.task)
    # Only the number is read of all runs, since they are not stored in its order.
    wholes = runs.filter(raw_job_number=wanted.number).select("job_number").unique().collect()["job_number"]
    parts = [runs.filter(job_number=whole, raw_job_number=wanted.number).collect() for whole in wholes]
    return pl.concat([found, *parts])


def _one_submission(found: pl.DataFrame, typed: str, submitted: date | str | None, zone: str) -> pl.DataFrame:
    found = with_submissions(found)
    choices = (
        found.sort("submitted_at", "array_index", nulls_last=True)
        .group_by("submission", maintain_order=True)
        .agg(
            job=pl.when(pl.col("job_key").n_unique() == 1).then(printed_id().first()).otherwise(pl.first("job_id")),
            cluster=pl.first("cluster"),
            submitted_at=pl.min("submitted_at").dt.convert_time_zone(zone),
            user=pl.first("user_name"),
            job_name=pl.first("job_name"),
        )
        .reverse()
    )
    start = str(submitted or "").strip().replace("T", " ")[:19]
    chosen = choices.filter(pl.col("submitted_at").dt.strftime("%F %T").fill_null("").str.starts_with(start))
    if chosen.is_empty():
        days = ", ".join(choices["submitted_at"].dt.strftime("%F").drop_nulls().unique(maintain_order=True)[:10])
        raise ArgumentError(f"no job {typed} was submitted on {start!r}. There is one from {days or 'an unknown day'}.")
    # Of two that no option could tell apart, both are told.
    if chosen.select("cluster", pl.col("submitted_at").dt.truncate("1s")).n_unique() > 1:
        raise AmbiguousJobError(typed, chosen.drop("submission"))
    return found.join(chosen, on="submission", how="semi")


def _charges(found: pl.DataFrame, lines: pl.LazyFrame) -> pl.DataFrame:
    """`amount` is what the run comes to at today's rates, after any refund. NULL if no part of it has a price."""
    lines = lines.filter(job_number=found["job_number"][0])
    payer = pl.concat_str("pi", "department", separator=", ", ignore_nulls=True).replace("", None)
    rows = lines.select("run_key", "amount", "is_adjustment", "currency", payer=payer).collect()
    return rows.group_by("run_key").agg(
        amount=known_sum(pl.col("amount")),
        refunded_amount=-known_sum(pl.col("amount").filter("is_adjustment")),
        currency=pl.first("currency"),
        has_unpriced_use=pl.col("amount").is_null().any(),
        payers=pl.col("payer").drop_nulls().unique().sort().str.join("; ").replace("", None),
    )


def _reads(selection: Selection, typed: str, **_: object) -> Scans:
    return {
        "runs": "fct_run_measure",
        "charges": "fct_run_charge",
        "capacity": "fct_utilization_daily",
        "coverage": "fct_coverage_daily",
        "calendar": "dim_date",
        "loads": "fct_load",
    } | {name: NearJob(name, JobId.of(typed).number) for name in detailed_marts()}


JOB = Helper(
    name="job", summary="Tell one job's story.", groupings=["cluster"], across_sites="lists", reads=_reads, answer=job
)
