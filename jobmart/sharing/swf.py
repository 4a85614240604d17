"""Write a cluster's runs in the Standard Workload Format, with numbers in place of names."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from jobmart.errors import ArgumentError
from jobmart.store.lookups import stored_cluster
from jobmart.store.replacing import replacing
from jobmart_loaders import JobmartError
from jobmart_loaders.raw.schema import one_row

_MARK = b"; Version: 2.2\n; Conversion: jobmart export-swf\n"
_NAMES = ("user_name", "group_name", "job_name", "queue_name")
_CHOSEN = (
    """cluster = $cluster and ($start is null or submit_date >= $start) and ($end is null or submit_date <= $end)"""
)

# A run whose size changed has a whole number of processors for a shorter time, which keeps its core-seconds.
_RUNS = f"""create temp table workload as
    with runs as (
        select *, wall_seconds is not null or started_at is not null as has_run,
            coalesce(ceil(round(core_seconds / nullif(wall_seconds, 0), 6)), cores) as processors,
            coalesce(if(has_run and wait_seconds is null, started_at, queued_at), submitted_at, ended_at) as came_at
        from marts.fct_job_run where {_CHOSEN}
    )
    select job_key, {", ".join(_NAMES)}, epoch(came_at) as came, processors,
        row_number() over (order by came_at nulls first, job_number, array_index, attempt, run_key) as place,
        if(has_run, wait_seconds, greatest(epoch(ended_at - came_at), 0)) as wait,
        if(abs(core_seconds - processors * wall_seconds) > 1e-6, core_seconds / processors, wall_seconds) as length,
        round(cpu_seconds / nullif(processors, 0), 6) as cpu,
        round(max_memory_bytes / 1024 / nullif(processors, 0), 3) as memory,
        -- A reader would take the request for what was held.
        if(has_run and processors is null, null, requested_cores) as asked,
        requested_wall_seconds as time_limit,
        round(requested_memory_bytes / 1024 / nullif(coalesce(asked, processors), 0), 3) as asked_memory,
        case
            when not is_last_attempt then 2
            when attempt > 1 then if(outcome = 'completed', 3, 4)
            when outcome <> 'unknown' then case outcome when 'completed' then 1 when 'cancelled' then 5 else 0 end
        end as status
    from runs"""


@dataclass(frozen=True)
class Written:
    jobs: int
    lines: int
    cores: int | None


def write_workload(
    connection: DuckDBPyConnection, path: Path, cluster: str | None, start: date | None, end: date | None
) -> Written:
    """The jobs submitted from `start` to `end`. The file is compressed if its name says so."""
    _check_replaceable(path)
    chosen = {"cluster": _one_cluster(connection, cluster), "start": start, "end": end}
    connection.execute(_RUNS, chosen)
    jobs, lines, time_zero, has_parts = one_row(
        connection,
        "select count(distinct job_key), count(*), floor(min(came))::bigint, bool_or(status = 2) from workload",
    )
    if time_zero is None:
        raise JobmartError(
            f"{chosen['cluster']} has no job{' on those days' * bool(start or end)}, so nothing was written."
        )
    cores, zone = one_row(
        connection,
        f"""select max(capacity_cores), (select timezone from marts.dim_date limit 1)
        from (select *, date as submit_date from marts.fct_utilization_daily) where {_CHOSEN}""",
        chosen,
    )
    header = {"MaxJobs": jobs, "MaxRecords": lines, "Preemption": "Yes" if has_parts else "No"}
    header |= {"UnixStartTime": time_zero, "TimeZoneString": zone, "MaxProcs": cores}
    with replacing(path) as draft, pa.output_stream(str(draft)) as file:
        file.write(_MARK + "".join(f"; {name}: {value}\n" for name, value in header.items() if value).encode())
        for batch in connection.sql(_lines(time_zero)).to_arrow_reader(50_000):
            file.write("".join(batch["line"].to_pylist()).encode())
    return Written(jobs, lines, cores)


def _lines(time_zero: int) -> str:
    """Jobs and names are numbered in the order in which they first appear."""
    joins = " ".join(
        f"""left join (
            select {name}, row_number() over (order by min(place)) as {name}_number
            from workload where {name} is not null group by {name}
        ) using ({name})"""
        for name in ("job_key", *_NAMES)
    )
    fields = (
        *("job_key_number", f"round(coalesce(came - {time_zero}, 0), 6)", "wait", "length", "processors", "cpu"),
        *("memory", "asked", "time_limit", "asked_memory", "status", *(f"{name}_number" for name in _NAMES)),
    )
    numbers = (f"rtrim(rtrim(coalesce({each}, -1)::decimal(28, 9)::varchar, '0'), '.')" for each in fields)
    return f"select concat_ws(' ', {', '.join(numbers)}, '-1 -1 -1\n') as line from workload {joins} order by place"


def _one_cluster(connection: DuckDBPyConnection, name: str | None) -> str:
    if name is not None:
        return stored_cluster(connection, name)
    logged = connection.execute("select cluster from marts.dim_cluster where scheduler is not null order by 1")
    if len(known := [each for (each,) in logged.fetchall()]) != 1:
        raise ArgumentError(f"a workload is of one machine. Choose a cluster from {', '.join(known) or 'none'}.")
    return str(known[0])


def _check_replaceable(path: Path) -> None:
    if path.exists() and (not path.is_file() or path.stat().st_size):
        try:
            is_ours = path.is_file() and pa.input_stream(str(path)).read(len(_MARK)) == _MARK
        except OSError:
            is_ours = False
        if not is_ours:
            raise JobmartError(
                f"{path} is not an earlier export of a workload, so it is left alone. Name another file."
            )
