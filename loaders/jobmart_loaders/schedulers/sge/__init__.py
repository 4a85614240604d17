"""Read Grid Engine accounting and reporting files, in every colon dialect and as JSON lines."""

import re
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from jobmart_loaders.schedulers.log_format import TWO_LINES, Format, Record, content_hash

_RUSAGE = (
    *("ru_wallclock", "ru_utime", "ru_stime", "ru_maxrss", "ru_ixrss", "ru_ismrss", "ru_idrss", "ru_isrss"),
    *("ru_minflt", "ru_majflt", "ru_nswap", "ru_inblock", "ru_oublock", "ru_msgsnd", "ru_msgrcv"),
    *("ru_nsignals", "ru_nvcsw", "ru_nivcsw"),
)
# The 43 fields that every dialect has, in order.
FIELDS = {
    **dict.fromkeys(("qname", "hostname", "group", "owner", "job_name"), "varchar"),
    "job_number": "bigint",
    "account": "varchar",
    "priority": "double",
    **dict.fromkeys(("submission_time", "start_time", "end_time"), "bigint"),
    "failed": "integer",
    "exit_status": "bigint",
    **dict.fromkeys(_RUSAGE, "double"),
    **dict.fromkeys(("project", "department", "granted_pe"), "varchar"),
    "slots": "integer",
    "task_number": "bigint",
    **dict.fromkeys(("cpu", "mem", "io"), "double"),
    "category": "varchar",
    "iow": "double",
    "pe_taskid": "varchar",
    "maxvmem": "double",
}
_NUMBERS = {at: name for at, (name, kind) in enumerate(FIELDS.items(), 1) if kind != "varchar"}
# JSON keys in the order of the colon format, which goes on with Univa's fields 44 to 54.
_JSON_KEYS = (
    *FIELDS,
    *("arid", "ar_submission_time", "job_class", "deleted_by", "maxrss", "maxpss", "submit_host", "cwd"),
    *("submit_cmd_line", "wallclock", "ioops"),
)
_JSON_USAGE = ("cpu", "mem", "io", "iow", "maxvmem", "maxrss", "maxpss", "wallclock", "ioops")

# Past these, the extra colons are more likely two lines run together than one odd name or request.
_MOST_COLONS_IN_NAME = 8
_MOST_COLONS_IN_CATEGORY = 24

_REPORTING_PREFIX = r"^\d{9,}:([a-z_]+):"
_LOOKS_RIGHT = re.compile(
    _REPORTING_PREFIX
    + r"|^(?:[^:]*:){5,14}\d+:[^:]*:-?\d+:\d+:\d+:\d+:\d+:-?\d+:"
    + r'|^\{.*"job_number" *:.*"qname" *:|^\{.*"qname" *:.*"job_number" *:|^\{ *"time" *: *\d+, *"type" *:'
)


def _is_number(text: str) -> str:
    return f"try_cast(replace({text}, ',', '.') as double) is not null"


def _is_unset_or_number(text: str) -> str:
    return f"(coalesce({text}, '') in ('', 'NONE') or try_cast({text} as double) is not null)"


def _is_task_id(text: str) -> str:
    return rf"({text} in ('NONE', '') or regexp_matches({text}, '^\d+\.'))"


def _typed(rows: str, *, kept_line: str) -> str:
    """The `parsed` shape, from rows with `fields`, `record` (the text to hash) and `fault`."""
    columns = ", ".join(
        f'try_cast(fields[{at}] as {kind}) as "{name}"' for at, (name, kind) in enumerate(FIELDS.items(), 1)
    )
    bad_numbers = " ".join(
        f"when {name} is null and fields[{at}] is not null "
        f"then 'field {at} ({name}) is not a number in range: \"' || left(fields[{at}], 40) || '\"'"
        for at, name in _NUMBERS.items()
    )
    return f"""
        select * exclude (fields, fault), coalesce(fault, case {bad_numbers} end) as reject_reason
        from (
            select place, {content_hash("record")} as content_hash, {columns},
                fields[44:] as trailing_fields, cast({kept_line} as varchar) as line, is_from_reporting, fields, fault
            from ({rows})
        )"""


# `record` is the accounting record on a line, or NULL where the line has none.
_COLON_RECORDS = f"""
    select place, line, string_split(record, ':') as fields, record, strlen(record) < strlen(line) as is_from_reporting
    from (
        select *, case
            when strlen(line) <= 1 or starts_with(line, '#') then null
            when line >= ':' or not regexp_matches(line, '{_REPORTING_PREFIX}') then line
            when split_part(line, ':', 2) = 'acct' then regexp_replace(line, '{_REPORTING_PREFIX}', '')
        end as record
        from lines where not starts_with(line, '{{')
    )"""

_COLON_FAULT = f"""case
    when len(fields) < {len(FIELDS)}
        then 'a Grid Engine record has at least {len(FIELDS)} fields, and this line has ' || len(fields)
    when not {_is_task_id("fields[42]")}
        then 'field 42 (pe_taskid) is no task id: "' || left(fields[42], 40) || '"'
    when len(fields) >= {2 * len(FIELDS)} or not {_is_unset_or_number("fields[44]")}
        or not {_is_unset_or_number("fields[45]")} then '{TWO_LINES}'
    end"""

_PLAIN = _typed(f"select *, {_COLON_FAULT} as fault from ({_COLON_RECORDS})", kept_line="null")

# Colons are not escaped. The name runs until the numbers line up, and the category until iow,
# pe_taskid and maxvmem do. Some locales write decimal commas.
_MENDED = _typed(
    f"""
    with odd as (
        select *, coalesce(list_filter(range({_MOST_COLONS_IN_NAME + 1}), lambda extra: list_bool_and(
            list_transform({[at for at in _NUMBERS if at <= 39]}, lambda n: {_is_number("fields[n + extra]")})
        ))[1], 0) as in_name
        from ({_COLON_RECORDS}) semi join misread using (place)
    ), widened as (
        select *, coalesce(list_filter(range(in_name, in_name + {_MOST_COLONS_IN_CATEGORY + 1}), lambda extra:
            {_is_number("fields[41 + extra]")} and {_is_task_id("fields[42 + extra]")}
            and {_is_number("fields[43 + extra]")}
        )[1], in_name) as in_both
        from odd
    ), mended as (
        select * replace (case when len(fields) < {len(FIELDS)} then fields else list_transform(
            list_concat(
                fields[:4], [array_to_string(fields[5:5 + in_name], ':')], fields[6 + in_name:39 + in_name],
                [array_to_string(fields[40 + in_name:40 + in_both], ':')], fields[41 + in_both:]
            ),
            lambda field, n: if(list_contains({list(_NUMBERS)}, n), replace(field, ',', '.'), field)
        ) end as fields)
        from widened
    )
    -- A second queue, or a job number and priority, inside the name give away a line that lost its end.
    select *, coalesce({_COLON_FAULT}, if(
        in_name > 0 and (
            list_bool_or(list_transform(
                string_split(array_to_string(fields[2:5], ':'), ':')[:-2],
                lambda part: ends_with(part, '.q') or (strlen(fields[1]) > 2 and ends_with(part, fields[1]))
            ))
            or regexp_matches(fields[5], ':[0-9]+:[^:]*:-?[0-9]+(:[^:]*){{4}}')
        ),
        '{TWO_LINES}', null
    )) as fault
    from mended""",
    kept_line="line",
)


def _json_rows() -> str:
    def shape(keys: Sequence[str]) -> str:
        return ", ".join(f'"{key}": "VARCHAR"' for key in keys)

    def value(key: str) -> str:
        if key in _RUSAGE:
            return f"object.usage.rusage.{key}"
        if key in _JSON_USAGE:  # 9.0.6 renamed the object.
            return f"coalesce(object.usage.eusage.{key}, object.usage.usage.{key})"
        if key == "pe_taskid":  # The manual's spelling and the writer's differ.
            return "coalesce(object.pe_taskid, object.pe_task_id)"
        return f'object."{key}"'

    top = [key for key in _JSON_KEYS if key not in _RUSAGE + _JSON_USAGE]
    usage = f'"rusage": {{{shape(_RUSAGE)}}}, "usage": {{{shape(_JSON_USAGE)}}}, "eusage": {{{shape(_JSON_USAGE)}}}'
    structure = f'{{{shape([*top, "type", "pe_task_id"])}, "usage": {{{usage}}}}}'
    # A reporting file adds keys to the same object, so a record's identity is its fields, not its text.
    return f"""
        select place, line, fields, if(is_record, to_json(fields), null) as record,
            object.type is not null as is_from_reporting, case
            when object is null then 'the line starts like JSON, but is not valid JSON'
            when is_record and object.job_number is null then 'the JSON object has no job_number'
        end as fault
        from (
            select *, coalesce(object.type, 'acct') = 'acct' as is_record,
                if(is_record, [{", ".join(map(value, _JSON_KEYS))}], null) as fields
            from (
                select *, json_transform(try_cast(line as json), '{structure}') as object
                from lines where starts_with(line, '{{')
            )
        )"""


_JSON = _typed(_json_rows(), kept_line="line")


def _parse(connection: DuckDBPyConnection) -> pa.Table:
    parsed = connection.sql(_PLAIN).to_arrow_table()
    has_json = connection.execute("from lines where starts_with(line, '{') limit 1").fetchall()
    is_read = parsed["reject_reason"].is_null()
    if parsed["reject_reason"].null_count < len(parsed):
        connection.register("misread", parsed.select(["place"]).filter(pc.invert(is_read)))
        parsed = pa.concat_tables([parsed.filter(is_read), connection.sql(_MENDED).to_arrow_table()])
    if has_json:
        parsed = pa.concat_tables([parsed, connection.sql(_JSON).to_arrow_table()])
    return parsed


def _completes(whole: Record, cut: Record) -> bool:
    # A line only parses once it reaches maxvmem, so all before that is complete.
    if any(repr(whole[name]) != repr(cut[name]) for name in FIELDS if name != "maxvmem"):
        return False
    if not cut["trailing_fields"]:
        return bool((whole["maxvmem"] or 0) >= (cut["maxvmem"] or 0))
    whole_tail, cut_tail = (":".join(map(str, [each["maxvmem"], *each["trailing_fields"]])) for each in (whole, cut))
    return whole_tail.startswith(cut_tail)


def _refusal(head: Sequence[str]) -> str | None:
    first_words = {line.split()[0] for line in head if line.split()}
    is_summary = any(re.match(r"[A-Z ]*WALLCLOCK +UTIME +STIME", line) for line in head)
    if is_summary or {"qname", "hostname", "owner"} <= first_words:
        return (
            "this is the output of qacct, which rounds figures and hides parallel tasks. "
            "Load the accounting file instead: $SGE_ROOT/$SGE_CELL/common/accounting."
        )
    return None


SGE = Format(
    name="sge",
    title="Grid Engine",
    table="sge_record",
    likeness=lambda head: sum(_LOOKS_RIGHT.match(line[:8192]) is not None for line in head),
    parse=_parse,
    completes=_completes,
    cut_key="end_time",
    counts_repeats="true",  # Each failed start of one job writes the same line.
    refusal=_refusal,
)
