"""Hold the job ids of an adjustments file against the runs. Only the marts know which records are one job."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.store.project_folder import PROJECT
from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.raw.ledger import Ledger
from jobmart_loaders.raw.schema import one_row
from jobmart_loaders.raw.shared_macros import macro_text
from jobmart_loaders.site_files.checks import SHARE_TOLERANCE


def runs_are_behind(connection: DuckDBPyConnection) -> bool:
    try:
        (is_current,) = one_row(
            connection,
            """select max(watermark) >= (select coalesce(max(change_id), 0) from raw.change where scheduler is not null)
            from build.model where name = 'fct_job_run'""",
        )
    except duckdb.CatalogException:
        return True
    return not is_current


def check_job_ids(connection: DuckDBPyConnection, load_id: int) -> None:
    for line_number, fault in _faults(connection, load_id):
        raise UnreadableError(fault, line_number)


def doubts_of_refunds(connection: DuckDBPyConnection) -> list[str]:
    """Logs that were loaded or taken back since can leave an id in force with no job, or with several."""
    load = Ledger(connection).in_force("adjustments")
    if load is None:
        return []
    return [f"{load.path}, line {line_number}: {fault}" for line_number, fault in _faults(connection, load.load_id)]


def _faults(connection: DuckDBPyConnection, load_id: int) -> Iterator[tuple[int, str]]:
    rows = connection.execute(
        f"""with refunds as (from raw.site_row where load_id = ? and job_id is not null),
        runs as (from marts.fct_job_run)
        select line_number, cluster, job_id, date, coalesce(share, 1), bool_or(is_whole_array),
            list(job_key) filter (job_key is not null), count(distinct array_index),
            list(distinct cast(jobs.submit_date as varchar)) filter (jobs.submit_date is not null)
        from refunds left join ({macro_text(PROJECT / "macros/rules/named_jobs.sql")}) as jobs using (line_number)
        group by all order by line_number""",
        [load_id],
    ).fetchall()
    refunded = defaultdict[int, Decimal](Decimal)
    for line_number, cluster, job_id, day, share, is_whole_array, jobs, tasks, submit_dates in rows:
        named = f"the job_id {job_id[:60]!r}"
        if not jobs:
            yield (
                line_number,
                f"{named} matches no job of cluster {cluster!r} that was submitted by {day} and has ended.",
            )
        elif len(jobs) > max(tasks, 1) or (len(jobs) > 1 and not is_whole_array):
            if len(jobs) == tasks:
                advice = f"They are an array: name one task, as in {job_id}_1, or all of them, as in {job_id}_*."
            else:
                advice = f"Choose one with the column submit_date: {', '.join(sorted(submit_dates or ()))}."
            yield line_number, f"{named} matches {len(jobs)} jobs of cluster {cluster!r}. {advice}"
        else:
            for job in jobs:
                refunded[job] += share
            if max(refunded[job] for job in jobs) > 1 + SHARE_TOLERANCE:
                yield line_number, f"with earlier lines, it refunds more than the whole of job {job_id[:60]}."
