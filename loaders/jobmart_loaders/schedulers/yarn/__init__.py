"""Read Hadoop YARN: REST replies, ResourceManager logs and `yarn application -status`."""

import re
from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from jobmart_loaders.schedulers.fetching import Fetcher
from jobmart_loaders.schedulers.log_format import Format, Record, Splitter, content_hash
from jobmart_loaders.schedulers.options import LoadOptions
from jobmart_loaders.schedulers.yarn import reports

_JSON = re.compile(r'\{\s*"apps?"\s*:|[\[\s]*\{.*?"(?:id|appId)"\s*:\s*"application_', re.DOTALL)
_XML = re.compile(r"(?:<\?xml[^>]*>|<!DOCTYPE.*?>|\s|\]>|<!ENTITY.*?>)*<apps?[\s/>]", re.DOTALL)
_LOG_LINE = re.compile(r"ApplicationSummary: appId=|org\.apache\.hadoop\.| resourcemanager\.|Starting ResourceManager")
_SUMMARY = "ApplicationSummary: appId="

# In a summary, a backslash escapes `,`, `=`, a newline and itself. Control characters stand in while it is split.
_PARSE = rf"""
    with summaries as (
        select place, regexp_extract(line, '\d\d(\d\d)?[-/]\d\d[-/]\d\d \d\d:\d\d:\d\d') as logged, list_transform(
            list_filter(
                string_split(
                    replace(replace(replace(
                        substr(line, strpos(line, '{_SUMMARY}') + {_SUMMARY.index("appId")}),
                        '\\', chr(1)), '\,', chr(2)), '\=', chr(3)
                    ),
                    ','
                ),
                lambda pair: contains(pair, '=')
            ),
            lambda pair: to_json(trim(split_part(pair, '=', 1))) || ':' || to_json(translate(
                replace(replace(substr(pair, strpos(pair, '=') + 1), '\n', chr(10)), '\r', chr(13)),
                chr(1) || chr(2) || chr(3), '\,='
            ))
        ) as members
        from lines where not is_json and contains(line, '{_SUMMARY}')
    ), readings as (
        select place, null as logged, cast(json(try_cast(line as json)) as varchar) as fields, false as is_summary,
            line = '' or not is_json as is_skipped
        from lines anti join summaries using (place)
        union all
        select place, nullif(logged, ''), '{{' || array_to_string(members, ',') || '}}', true, false from summaries
    ), keyed as (
        select *, if(is_skipped, null, json_extract_string(fields, [
            'id', 'appId', 'Application-Id', 'state', 'appState', 'State', 'finishTime', 'finalStatus',
            'startedTime', 'startTime', 'Start-Time', 'launchTime', 'finishedTime', 'Finish-Time',
            'vcoreSeconds', 'memorySeconds'
        ])) as found, coalesce(found[1], found[2], found[3]) as application_id
        from readings
    )
    select place, if(is_skipped, null, {content_hash("coalesce(fields, '')")}) as content_hash, application_id,
        try_cast(regexp_extract(application_id, '^application_\d+_(\d+)$', 1) as bigint) as job_number,
        case
            when is_summary then 'summary' when found[1] is not null then 'rest'
            when found[2] is not null then 'history'
            else 'status'
        end as route, cast(logged as varchar) as logged, fields,
        case
            when is_skipped then null
            when fields is null then 'the record is not valid JSON'
            when job_number is null then 'the record has no application id'
            when is_summary and (found[7] is null or found[8] is null)
                then 'the summary stops before finalStatus: it may be cut short'
            when coalesce(found[4], found[5], found[6]) is null then 'the application has no state'
            else 'a time or total is not a whole number: "' || left(list_filter(
                list_append(found[9:], found[7]),
                lambda text: text not in ('', 'N/A', 'null') and try_cast(rtrim(text, '"') as bigint) is null
            )[1], 40) || '"'
        end as reject_reason
    from keyed"""


def _parse(connection: DuckDBPyConnection) -> pa.Table:
    return connection.sql(_PARSE).to_arrow_table()


def _splitter(head: Sequence[str], options: LoadOptions) -> Splitter | None:
    start = "\n".join(head)
    if _XML.match(start):
        return reports.from_xml
    if _JSON.match(start[:4096]):
        return reports.from_json
    return reports.from_status if reports.STATUS_HEADING.search(start) else None


def _likeness(head: Sequence[str]) -> int:
    if _splitter(head, LoadOptions()):
        return len(head)
    if head and re.match(r'<|[\[\s]*\{|\[$|"', head[0]):
        return 0  # Another scheduler's export, with Hadoop in a job's name.
    return sum(_LOG_LINE.search(line) is not None for line in head)


def _completes(whole: Record, cut: Record) -> bool:
    return bool(whole["fields"].startswith(cut["fields"].removesuffix('"}').rstrip("\\")))


def _refusal(head: Sequence[str]) -> str | None:
    if any(line.startswith("Application with id") for line in head) and not _splitter(head, LoadOptions()):
        return "YARN answered that it does not know the application, so this is no export."
    if any(re.search(r"Application-Id\s+Application-Name", line) for line in head):
        return "`yarn application -list` has no times or usage. Use `jobmart fetch yarn URL` instead."
    return None


YARN = Format(
    name="yarn",
    title="YARN",
    table="yarn_record",
    likeness=_likeness,
    splitter=_splitter,
    parse=_parse,
    completes=_completes,
    cut_key="application_id",
    refusal=_refusal,
    error_pages={
        r"This is standby RM": "the answer of a standby ResourceManager",
        r'\{\s*"RemoteException"|(<\?xml[^>]*>)?\s*<RemoteException': "an error from the ResourceManager",
    },
    fetcher=Fetcher(f"{__name__}.fetch", example="http://rm1:8088 http://rm2:8088 --cluster lake"),
)
