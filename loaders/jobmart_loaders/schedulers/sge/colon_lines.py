"""SQL that splits colon-separated lines: a fast query for plain ones, and one that mends the rest."""

from jobmart_loaders.schedulers.log_format import TWO_LINES
from jobmart_loaders.schedulers.sge.fields import FIELDS, NUMBERS, typed

# Past these, the extra colons are more likely two lines run together than one odd name or request.
_MOST_COLONS_IN_NAME = 8
_MOST_COLONS_IN_CATEGORY = 24

REPORTING_PREFIX = r"^\d{9,}:([a-z_]+):"


def _is_number(text: str) -> str:
    return f"try_cast(replace({text}, ',', '.') as double) is not null"


def _is_unset_or_number(text: str) -> str:
    return f"(coalesce({text}, '') in ('', 'NONE') or try_cast({text} as double) is not null)"


def _is_task_id(text: str) -> str:
    return rf"({text} in ('NONE', '') or regexp_matches({text}, '^\d+\.'))"


# `record` is the accounting record on a line, or NULL where the line has none.
_COLON_RECORDS = f"""
    select place, line, string_split(record, ':') as fields, record, strlen(record) < strlen(line) as is_from_reporting
    from (
        select *, case
            when strlen(line) <= 1 or starts_with(line, '#') then null
            when line >= ':' or not regexp_matches(line, '{REPORTING_PREFIX}') then line
            when split_part(line, ':', 2) = 'acct' then regexp_replace(line, '{REPORTING_PREFIX}', '')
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

PLAIN = typed(f"select *, {_COLON_FAULT} as fault from ({_COLON_RECORDS})", kept_line="null")

# Colons are not escaped. The name runs until the numbers line up, and the category until iow,
# pe_taskid and maxvmem do. Some locales write decimal commas.
MENDED = typed(
    f"""
    with odd as (
        select *, coalesce(list_filter(range({_MOST_COLONS_IN_NAME + 1}), lambda extra: list_bool_and(
            list_transform({[at for at in NUMBERS if at <= 39]}, lambda n: {_is_number("fields[n + extra]")})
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
            lambda field, n: if(list_contains({list(NUMBERS)}, n), replace(field, ',', '.'), field)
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
