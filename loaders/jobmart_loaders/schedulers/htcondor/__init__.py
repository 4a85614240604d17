"""Read HTCondor's job history: the schedd's files, and what `condor_history` prints."""

import json
import re
from collections.abc import Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from jobmart_loaders.schedulers.htcondor.attributes import COLUMNS
from jobmart_loaders.schedulers.htcondor.json_ads import from_json, from_json_lines
from jobmart_loaders.schedulers.htcondor.requests import options_for
from jobmart_loaders.schedulers.htcondor.text_ads import from_text
from jobmart_loaders.schedulers.log_format import Format, Splitter, content_hash
from jobmart_loaders.schedulers.options import LoadOptions

# A sorted ad can be longer than the head of its file, so some of these are early in the alphabet.
_SIGNS = (
    "AccountingGroup|AcctGroup|ActivationDuration|BlockReads|BytesRecvd|BytesSent|ClusterId|CommittedTime|"
    "CondorVersion|GlobalJobId|JobUniverse|ProcId|QDate|RemoteWallClockTime"
)
_SIGN = re.compile(rf'(?:^\s*|[{{,]\s*)"?({_SIGNS})(?:\s*=|"\s*:)', re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(r"\s*[A-Za-z_]\w*\s*=|\*\*\*")
_FIELDS = COLUMNS | {"attribute_count": "integer"} | dict.fromkeys(("expressions", "other_names", "fault"), "varchar")
# Forms of one ad may differ in the attributes that are only named, and those come last.
_IDENTITY = content_hash("""split_part(line, '"other_names":', 1)""")
_PARSE = f"""
    with ads as (
        select place, line, unnest(json_transform(nullif(line, ''), '{json.dumps(_FIELDS)}')) from lines
    )
    select * exclude (line, clusterid, fault), cast(clusterid as bigint) as job_number,
        case when line <> '' then {_IDENTITY} end as content_hash, fault as reject_reason
    from ads"""


def _parse(connection: DuckDBPyConnection) -> pa.Table:
    return connection.sql(_PARSE).to_arrow_table()


def _splitter(head: Sequence[str], options: LoadOptions) -> Splitter:
    """Always one, so that no line of the file is ever stored as it is."""
    if any(line.startswith("{") and line.endswith("}") for line in head[:2]) and not head[0].startswith("["):
        return from_json_lines
    return from_json if head and head[0].startswith(("[", "{")) else from_text


def _likeness(head: Sequence[str]) -> int:
    is_shaped_so = any(line.startswith(("[", "{")) or _ATTRIBUTE.match(line) for line in head[:3])
    signs = {name.lower() for name in _SIGN.findall("\n".join(head))} if is_shaped_so else set()
    return len(head) * (len(signs) > 1)


def _refusal(head: Sequence[str]) -> str | None:
    if any(re.match(r"\s*ID\s+OWNER\s+SUBMITTED\s+RUN_TIME|<classads>", line) for line in head[:5]):
        return "this form of condor_history cannot be read. Load the history files, or add -long or -json."
    return None


def _remark(connection: DuckDBPyConnection, zone: str) -> str | None:
    if connection.sql("select count(content_hash) = 0 and count(*) > 0 from parsed").fetchall() == [(True,)]:
        return "its ads are of single attempts or unfinished jobs, and were skipped. The job history has their usage."
    return None


HTCONDOR = Format(
    name="htcondor",
    title="HTCondor",
    table="htcondor_record",
    likeness=_likeness,
    splitter=_splitter,
    parse=_parse,
    refusal=_refusal,
    remark=_remark,
    job_mark="hash(globaljobid)",
    task_id="{}.{}",
    options_for=options_for,
)
