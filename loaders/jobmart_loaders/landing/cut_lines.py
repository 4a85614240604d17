"""Replace the record of a line that was cut short, once the whole line is stored."""

from collections import defaultdict

from jobmart_loaders.landing.storing import RecordStore
from jobmart_loaders.schedulers.log_format import Record


def replace_cut_records(store: RecordStore) -> None:
    """Remove each cut record that another completes, whichever came first."""
    connection, table = store.connection, f"raw.{store.format.table}"
    cut_jobs: dict[int, int | None] = dict(
        connection.execute(
            """select record_id, job_number from raw.cut_line
            where record_id is not null and replaced_by_record_id is null
                and (job_number is null or job_number in (select job_number from raw.change where change_id = ?))
            order by strlen(line)""",
            [store.change_id],
        ).fetchall()
    )
    jobs: dict[int | None, dict[int, Record]] = defaultdict(dict)
    for job_number in set(cut_jobs.values()):
        records = connection.sql(
            f"""with job as (select * from {table} where job_number is not distinct from $job)
            select * from job where ({store.format.cut_key}) in (
                select ({store.format.cut_key}) from job where record_id in (select record_id from raw.cut_line)
            )""",
            params={"job": job_number},
        )
        jobs[job_number] = {each["record_id"]: each for each in records.to_arrow_table().to_pylist()}

    for cut_id, job_number in cut_jobs.items():
        others = jobs[job_number]
        if (cut := others.pop(cut_id, None)) is None:
            continue  # Of another scheduler.
        whole = next((other for other in others.values() if _replaces(store, other, cut)), None)
        if whole is None:
            others[cut_id] = cut
            continue
        _remove(store, cut, whole)
        if job_number is not None and (load := store.loads.get(cut["load_id"])):
            load.lines_loaded -= 1
            load.lines_duplicate += 1


def _replaces(store: RecordStore, other: Record, cut: Record) -> bool:
    # A last line that equals an earlier one lacks only its newline.
    is_identical = other["record_id"] - other["occurrence"] == cut["record_id"] - cut["occurrence"]
    return not is_identical and other["cluster"] == cut["cluster"] and store.format.completes(other, cut)


def _remove(store: RecordStore, cut: Record, whole: Record) -> None:
    connection, record_id = store.connection, cut["record_id"]
    connection.execute(f"delete from raw.{store.format.table} where record_id = ?", [record_id])
    connection.execute("delete from raw.repeat where record_id = ?", [record_id])
    connection.execute(
        "update raw.cut_line set replaced_by_record_id = ? where record_id = ?", [whole["record_id"], record_id]
    )
    if cut["job_number"] is not None:
        connection.execute(
            "insert into raw.change values (?, ?, ?, ?, 1)",
            [store.change_id, store.format.name, cut["cluster"], cut["job_number"]],
        )
