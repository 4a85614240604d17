"""Name and check the fields of Slurm's records, in DuckDB."""

import pyarrow as pa
import xxhash
from duckdb import DuckDBPyConnection

from jobmart_loaders.schedulers.log_format import content_hash
from jobmart_loaders.schedulers.slurm.columns import COUNT, DURATION, JOB_ID, STATE, STORED, TIME

_CHECKED = {
    "jobid": ("a job id", JOB_ID),
    "jobidraw": ("a job id", f"|{JOB_ID}"),
    **dict.fromkeys(("submit", "start", "end"), ("a time", TIME)),
    **dict.fromkeys(("ncpus", "alloccpus", "elapsedraw", "nnodes", "allocnodes"), ("clearly a count", COUNT)),
    "elapsed": ("a duration", rf"{DURATION}|\d+(\.0)?"),
    **dict.fromkeys(("reqtres", "alloctres"), ("a list of resources", r'|[^="]+=.*')),
    "state": ("a state", STATE),
}


def _checked(rows: str) -> str:
    """The `parsed` shape, from rows with the stored columns, `text` (what to hash) and `fault`."""
    bad_values = " ".join(
        f"""when not regexp_full_match("{name}", '{pattern.replace("'", "''")}')
            then '{name} is not {what}: "' || left("{name}", 40) || '"'"""
        for name, (what, pattern) in _CHECKED.items()
    )
    return rf"""
        select * exclude (text, fault), {content_hash("text")} as content_hash,
            try_cast(regexp_extract(coalesce(jobid, jobidraw), '^\d+') as bigint) as job_number,
            case
                when fault is not null then fault
                when text is null then null
                {bad_values}
                when jobid like '%.___' and "user" <> '' and regexp_full_match(jobid, '\d{{1,3}}\.\d+')
                    then 'jobid has a thousands mark, and would pass for a step: "' || jobid || '"'
                when job_number is null then 'the record has no job id'
            end as reject_reason
        from ({rows})"""


def _delimited_rows(header: str) -> str:
    names = header.split("|")

    def value(name: str) -> str:
        return f"cast({f'fields[{names.index(name) + 1}]' if name in names else 'null'} as varchar)"

    # A layout's names are letters and digits.
    others = [
        f"'{name}', nullif({value(name)}, '')" for name in dict.fromkeys(names) if name not in (*STORED, "cluster", "")
    ]
    unsplit = "'_as_written', if(list_count(fields) < len(fields), line, null)"
    other_fields = f"json_merge_patch('{{}}', json_object({', '.join([*others, unsplit])}))"
    return f"""
        select place, 'sacct' as route, {value("cluster")} as named_cluster,
            {", ".join(f'{value(name)} as "{name}"' for name in STORED)},
            cast({other_fields if others else f"if(list_count(fields) < len(fields), {other_fields}, null)"} as varchar)
                as other_fields,
            if(fields is null, null, '{xxhash.xxh3_64_hexdigest(header.encode())}' || line) as text, fault
        from lines where coalesce(header, '') = '{header}'"""


_JSON_KEYS = ("route", "cluster", *STORED, "other_fields", "fault")
_JSON_ROWS = f"""
    select place, found[1] as route, found[2] as named_cluster,
        {", ".join(f'found[{at}] as "{name}"' for at, name in enumerate(_JSON_KEYS[2:], 3))},
        nullif(line, '') as text
    from (select *, json_extract_string(nullif(line, ''), {list(_JSON_KEYS)}) as found from lines where is_json)"""


def parse(connection: DuckDBPyConnection) -> pa.Table:
    queries = [_JSON_ROWS] if connection.execute("from lines where is_json limit 1").fetchall() else []
    if "header" in connection.table("lines").columns:
        headers = connection.execute("select distinct coalesce(header, '') from lines where not is_json").fetchall()
        queries += [_delimited_rows(header) + " and not is_json" for (header,) in headers]
    return pa.concat_tables([connection.sql(_checked(rows)).to_arrow_table() for rows in queries])
