"""The statistics of `usage`, as SQL on its rows. docs/analysis.md maps them to Open XDMoD's and UBMoD's."""

from collections.abc import Callable

from jobmart.helpers.selection import ratio

DEFAULT = ("jobs", "core_hours", "gpu_hours", "cpu_hours")
JOB_COUNTS = {"jobs": "jobs_ended", "jobs_started": "jobs_started", "jobs_submitted": "jobs_submitted"}
AMOUNTS = ("core", "gpu", "cpu", "node", "wall", "wait", "memory_gib")
IS_RUNNING = "coalesce(chosen.wall_seconds, chosen.core_seconds) is not null"
_GIB = 2**30


def _mean(value: str, weight: str = "presence") -> str:
    return ratio(f"fsum({value} * {weight})", f"fsum({weight}) filter ({value} is not null)")


def _most(value: str, aggregate: str = "max") -> str:
    return f"{aggregate}({value}) filter (presence > 0)"


_MEAN_AND_MAX: dict[str, Callable[[str], str]] = {"mean": _mean, "max": _most}

OF_DAYS = {
    **{name: f"sum(chosen.{column})" for name, column in JOB_COUNTS.items()},
    **{f"{name}_hours": f"fsum(chosen.{name}_seconds) / 3600" for name in AMOUNTS},
    **{
        name: f"count(distinct {column}) filter ({IS_RUNNING})"
        for name, column in {
            "users": "chosen.user_name",
            "people": "person",
            "groups": "any_group_name",
            "accounts": "chosen.account",
            "queues": "if(chosen.queue_name is null, null, (chosen.cluster, chosen.queue_name))",
            "clusters": "chosen.cluster",
        }.items()
    },
    "utilization": ratio("fsum(core_seconds_with_capacity)", "any_value(capacity_core_seconds)"),
}
"""These add up over days, or count names, so the daily mart can answer."""

OF_RUNS = {
    "busy_node_hours": "fsum(busy_node_seconds) / 3600",
    "node_measured_share": ratio(
        "coalesce(fsum(chosen.core_seconds) filter (run.nodes is not null), 0)", "fsum(chosen.core_seconds)"
    ),
    "runs": "coalesce(fsum(presence), 0)",
    "jobs_running": "count(distinct run.job_key) filter (presence > 0)",
    "submissions": "count(distinct run.submission_key) filter (chosen.jobs_submitted > 0)",
    **{
        f"mean_{name}_hours": ratio(
            f"fsum(chosen.{name}_seconds) / 3600", f"fsum(presence) filter (chosen.{name}_seconds is not null)"
        )
        for name in AMOUNTS
        if name != "memory_gib"
    },
    **{f"max_{name}_hours": _most(f"run.{name}_seconds / 3600") for name in ("core", "cpu")},
    **{f"mean_{name}": _mean(f"run.{name}") for name in ("cores", "gpus", "nodes")},
    "min_cores": _most("nullif(run.cores, 0)", "min"),
    **{f"max_{name}": _most(f"run.{name}") for name in ("cores", "gpus", "nodes")},
    "mean_cores_by_core_hours": _mean("run.cores", "chosen.core_seconds"),
    "mean_cores_by_gpu_hours": _mean("run.cores", "chosen.gpu_seconds"),
    "mean_gpus_by_gpu_hours": _mean("run.gpus", "chosen.gpu_seconds"),
    **{
        f"{aggregate}_{kind}_gib": sql(f"run.max_{kind}_bytes / {_GIB}")
        for kind in ("memory", "virtual_memory")
        for aggregate, sql in _MEAN_AND_MAX.items()
    },
    "expansion_factor": _mean("run.expansion_factor", "coalesce(chosen.node_seconds, chosen.wall_seconds)"),
}
"""These need a row for each run. `presence` is its weight if it ran in the period, and `run` is the whole of it."""

STATISTICS = OF_DAYS | OF_RUNS
