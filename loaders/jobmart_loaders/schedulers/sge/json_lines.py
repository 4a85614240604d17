"""SQL that reads JSON lines into the fields of the colon format."""

from collections.abc import Sequence

from jobmart_loaders.schedulers.sge.fields import FIELDS, RUSAGE, typed

# JSON keys in the order of the colon format, which goes on with Univa's fields 44 to 54.
_JSON_KEYS = (
    *FIELDS,
    *("arid", "ar_submission_time", "job_class", "deleted_by", "maxrss", "maxpss", "submit_host", "cwd"),
    *("submit_cmd_line", "wallclock", "ioops"),
)
_JSON_USAGE = ("cpu", "mem", "io", "iow", "maxvmem", "maxrss", "maxpss", "wallclock", "ioops")


def _json_rows() -> str:
    def shape(keys: Sequence[str]) -> str:
        return ", ".join(f'"{key}": "VARCHAR"' for key in keys)

    def value(key: str) -> str:
        if key in RUSAGE:
            return f"object.usage.rusage.{key}"
        if key in _JSON_USAGE:  # 9.0.6 renamed the object.
            return f"coalesce(object.usage.eusage.{key}, object.usage.usage.{key})"
        if key == "pe_taskid":  # The manual's spelling and the writer's differ.
            return "coalesce(object.pe_taskid, object.pe_task_id)"
        return f'object."{key}"'

    top = [key for key in _JSON_KEYS if key not in RUSAGE + _JSON_USAGE]
    usage = f'"rusage": {{{shape(RUSAGE)}}}, "usage": {{{shape(_JSON_USAGE)}}}, "eusage": {{{shape(_JSON_USAGE)}}}'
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


OBJECTS = typed(_json_rows(), kept_line="line")
