"""Cut the text log of jobcomp/filetxt into jobs, under the names of sacct's columns."""

import json
import re

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.schedulers.log_format import HAS_NUL, OpenText, Pieces
from jobmart_loaders.text.lines import MAX_LINE_BYTES

START = re.compile(r"JobId=\d+ UserId=")
# Name and WorkDir hold raw spaces and newlines, so the keys around them, in their order, mark their ends.
_RECORD = re.compile(
    r"JobId=(?P<jobidraw>\d+) UserId=(?P<user>\S*)\((?P<uid>\d+)\) GroupId=(?P<group>.*?)\((?P<gid>\d+)\) "
    r"Name=(?P<jobname>.*) JobState=(?P<state>\S+) Partition=(?P<partition>\S*) TimeLimit=(?P<timelimitraw>\S+) "
    r"StartTime=(?P<start>\S+) EndTime=(?P<end>\S+) NodeList=(?P<nodelist>\S*) NodeCnt=(?P<nnodes>\d+) "
    r"ProcCnt=(?P<ncpus>\d+)(?: WorkDir=(?:(?P<directory>.*) (?P<rest>ReservationName=.*)|(?P<last>.*)))?",
    re.DOTALL,
)
_NO_VALUE = "4294967294"  # As a task id, it stands for a range of tasks.
_COLUMNS = {
    "Tres": "reqtres",  # It is the request, whatever was allocated.
    "Account": "account",
    "QOS": "qos",
    "Cluster": "cluster",
    "SubmitTime": "submit",
    "EligibleTime": "eligible",
    "ExitCode": "exitcode",
}


def from_log(open_text: OpenText) -> Pieces:
    first, record = 0, ""
    with open_text() as text:
        for number, line in enumerate(text, 1):
            if START.match(line):
                if first:
                    yield first, _as_json(record)
                first, record = number, line
            else:
                record += line * bool(first)
                if len(record) > MAX_LINE_BYTES:
                    raise UnreadableError(
                        f"the record goes on for over {MAX_LINE_BYTES >> 20} MiB, which no job's does.", first
                    )
                yield number, "" if first or not line.strip() or line.startswith("#") else _as_json(line)
    # Older versions stop at other keys, so only the last of today's shows that a line without a newline is whole.
    if first:
        yield first, _as_json(record) if record.endswith("\n") or re.search(r" ExitCode=\d+:\d+ ?$", record) else ""


def _as_json(record: str) -> str:
    text = record.strip().replace("\r\n", "\n")
    found = _RECORD.fullmatch(text)
    if not found or START.search(text, 1) or "\0" in text:
        fault = HAS_NUL if "\0" in text else "it lacks the keys from JobId to ProcCnt, or is two records run together"
        return json.dumps({"route": "jobcomp", "fault": fault, "other_fields": text})
    fields = found.groupdict()
    pairs = dict(re.findall(r"(\w+)=(.*?)(?= [A-Z]\w+=|$)", fields.pop("rest") or ""))
    pairs["WorkDir"] = fields.pop("directory") or fields["last"]
    del fields["last"]
    fields["jobid"] = fields["jobidraw"]
    if "ArrayTaskId" in pairs:
        task = pairs["ArrayTaskId"]
        fields["jobid"] = f"{pairs.get('ArrayJobId')}_{'[]' if task == _NO_VALUE else task}"
    elif "HetJobOffset" in pairs:
        fields["jobid"] = f"{pairs.get('HetJobId')}+{pairs['HetJobOffset']}"
    known = {column: pairs.pop(key) for key, column in _COLUMNS.items() if key in pairs}
    return json.dumps({"route": "jobcomp", **fields, **known, "other_fields": pairs})
