"""The fields of a Grid Engine record, and their types."""

from jobmart_loaders.schedulers.log_format import content_hash

RUSAGE = (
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
    **dict.fromkeys(RUSAGE, "double"),
    **dict.fromkeys(("project", "department", "granted_pe"), "varchar"),
    "slots": "integer",
    "task_number": "bigint",
    **dict.fromkeys(("cpu", "mem", "io"), "double"),
    "category": "varchar",
    "iow": "double",
    "pe_taskid": "varchar",
    "maxvmem": "double",
}
NUMBERS = {at: name for at, (name, kind) in enumerate(FIELDS.items(), 1) if kind != "varchar"}


def typed(rows: str, *, kept_line: str) -> str:
    """The `parsed` shape, from rows with `fields`, `record` (the text to hash) and `fault`."""
    columns = ", ".join(
        f'try_cast(fields[{at}] as {kind}) as "{name}"' for at, (name, kind) in enumerate(FIELDS.items(), 1)
    )
    bad_numbers = " ".join(
        f"when {name} is null and fields[{at}] is not null "
        f"then 'field {at} ({name}) is not a number in range: \"' || left(fields[{at}], 40) || '\"'"
        for at, name in NUMBERS.items()
    )
    return f"""
        select * exclude (fields, fault), coalesce(fault, case {bad_numbers} end) as reject_reason
        from (
            select place, {content_hash("record")} as content_hash, {columns},
                fields[44:] as trailing_fields, cast({kept_line} as varchar) as line, is_from_reporting, fields, fault
            from ({rows})
        )"""
