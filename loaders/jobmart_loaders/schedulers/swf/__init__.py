"""Read the Standard Workload Format of the Parallel Workloads Archive."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from jobmart_loaders.schedulers.log_format import TWO_LINES, Format, Record, content_hash
from jobmart_loaders.text.lines import LineBatch

FIELDS = (
    *("job_number", "submit_time", "wait_time", "run_time", "allocated_processors", "average_cpu_time", "used_memory"),
    *("requested_processors", "requested_time", "requested_memory", "status", "user_id", "group_id"),
    *("executable_number", "queue_number", "partition_number", "preceding_job_number", "think_time"),
)
_HEADER = re.compile(r"\s*;\s*(Version|Computer|Installation|Max[A-Z]\w+|UnixStartTime)\s*:")
_JOB = re.compile(rf"\s*\d+(\s+-?[\d.]+){{{len(FIELDS) - 1}}}\s*")
_FROM_HEADER = ("UnixStartTime", "MaxProcs")
_START_OF_1990 = 631_152_000
_NO_START = "no line `; UnixStartTime: SECONDS` says when time 0 was: add one above the jobs"

_PARSE = rf"""
    with split as (
        select place, regexp_extract_all(line, '[^\s\x00]+') as tokens, len(tokens) > 0
                and left(ltrim(tokens[1], chr(65279)), 1) not in (';', '#') as is_job,
            list_transform(tokens, lambda token: try_cast(token as double)) as numbers,
            list_position(list_transform(numbers, lambda number: coalesce(abs(number) < 1e15, false)), false) as bad,
            try_cast(split_part(layout, ' ', 1) as double) as unix_start_time,
            try_cast(split_part(layout, ' ', 2) as double) as max_procs
        from lines
    )
    select place, try_cast(numbers[1] as bigint) as job_number, unix_start_time, max_procs,
        {", ".join(f"numbers[{at}] as {name}" for at, name in enumerate(FIELDS[1:], 2))},
        case when is_job then {content_hash("concat_ws(' ', unix_start_time, array_to_string(numbers, ' '))")} end
            as content_hash,
        case
            when not is_job then null
            when len(tokens) >= {2 * len(FIELDS) - 1} then '{TWO_LINES}'
            when len(tokens) <> {len(FIELDS)}
                then 'it has ' || len(tokens) || ' fields, not {len(FIELDS)}'
                    || if(len(tokens) < {len(FIELDS)}, ': it may be cut short', '')
            when bad is not null then 'field ' || bad || ' is not a number in range: "' || left(tokens[bad], 40) || '"'
            when numbers[1] < 0 or numbers[1] % 1 <> 0 then 'the job number is not a whole number'
            when numbers[2] < 0 and status not in (2, 3, 4) then 'the job has no submit time'
            when coalesce(unix_start_time, 0) = 0 and numbers[2] between 0 and {_START_OF_1990} then '{_NO_START}'
        end as reject_reason
    from split"""


def _parse(connection: DuckDBPyConnection) -> pa.Table:
    return connection.sql(_PARSE).to_arrow_table()


def _under_headers(batches: Iterator[LineBatch]) -> Iterator[LineBatch]:
    """Gives each line the values of the header above it as its `layout`. Logs that were joined have several."""
    in_force = dict.fromkeys(_FROM_HEADER, "")
    for batch in batches:
        values = []
        for name in _FROM_HEADER:
            found = pc.extract_regex(
                batch.table["line"], rf"(?i)^[\s\x{{feff}}]*;\s*{name}\s*:\s*(?P<value>\d{{1,12}})\b"
            )
            values.append(pc.fill_null_forward(pc.struct_field(found, "value")).fill_null(in_force[name]))
            in_force[name] = values[-1][-1].as_py()
        yield replace(batch, table=batch.table.append_column("layout", pc.binary_join_element_wise(*values, " ")))


def _likeness(head: Sequence[str]) -> int:
    if not any(_HEADER.match(line) or _JOB.fullmatch(line) for line in head):
        return 0
    return sum(line.lstrip().startswith(";") or _JOB.fullmatch(line) is not None for line in head)


def _refusal(head: Sequence[str]) -> str | None:
    jobs = [line for line in head if _JOB.fullmatch(line)]
    has_start = any(re.match(r"\s*;\s*UnixStartTime\s*:\s*0*[1-9]", line, re.IGNORECASE) for line in head)
    if jobs and not has_start and _likeness(head) == len(head) and len(jobs[0].split()[1].partition(".")[0]) < 9:
        return f"{_NO_START}."
    return None


def _completes(whole: Record, cut: Record) -> bool:
    """A cut line that parses lacks at most some digits of its last number."""
    return all(whole[name] == cut[name] for name in (*FIELDS[:-1], "unix_start_time"))


SWF = Format(
    name="swf",
    title="SWF",
    table="swf_record",
    likeness=_likeness,
    regrouper=lambda head, options: _under_headers,
    regroup_rejects=lambda lines, layout: lines.append_column("layout", pa.repeat(layout, len(lines))),
    parse=_parse,
    refusal=_refusal,
    completes=_completes,
    cut_key="submit_time",
    counts_repeats="status = 2",
)
