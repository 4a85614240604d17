"""Keep the listed attributes of an ad, and only name the rest, which can hold secrets.

A record has the same text whichever form the ad came in. No error quotes the ad.
"""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import orjson

_COUNTS = """ClusterId ProcId JobStatus LastJobStatus JobUniverse QDate JobStartDate JobCurrentStartDate CompletionDate
    EnteredCurrentStatus EpochWriteDate RemoteWallClockTime LastRemoteWallClockTime CumulativeSuspensionTime
    CumulativeSlotTime RemoteUserCpu RemoteSysCpu CumulativeRemoteUserCpu CumulativeRemoteSysCpu NumJobStarts
    NumShadowStarts ExitCode ExitSignal HoldReasonCode HoldReasonSubCode LastHoldReasonCode LastHoldReasonSubCode
    ResidentSetSize ResidentSetSize_RAW"""
_FORMULAS = """CpusProvisioned GPUsProvisioned MemoryProvisioned MachineAttrCpus0 RequestCpus RequestGPUs RequestMemory
    MaxHosts AllowedJobDuration AllowedExecuteDuration JobPrio DAGManJobId"""
_TEXTS = """GlobalJobId Owner User AcctGroup AcctGroupUser AccountingGroup ProjectName JobBatchName LastRemoteHost
    AllRemoteHosts RoutedToJobId RoutedFromJobId"""
# These can quote the command line, so all that is kept is whether they speak of memory.
_REASONS = "HoldReason LastHoldReason"
_KINDS = {"count": _COUNTS, "formula": _FORMULAS, "text": _TEXTS, "flag": "ExitBySignal", "reason": _REASONS}
_LISTED = {name.lower(): (name, kind) for kind, names in _KINDS.items() for name in names.split()}
_TYPES = {"count": "double", "formula": "double", "text": "varchar", "flag": "boolean", "reason": "boolean"}
COLUMNS = {column: _TYPES[kind] for column, (_, kind) in _LISTED.items()}

NAME = re.compile(r"[A-Za-z_][\w.]{0,199}", re.ASCII)
_NEEDED = ("clusterid", "procid", "globaljobid", "jobstatus", "qdate")
_REMOVED, _COMPLETED = 3, 4
_LARGEST = 1e15

Literal = float | str | bool | None
EXPRESSION = ...
"""What a reader gives for a value that is no literal."""


class MalformedError(Exception):
    def __init__(self, cause: str, lines_down: int = 0) -> None:
        self.cause, self.lines_down = cause, lines_down


def record_of(ad: Mapping[str, Any], literal: Callable[[Any], Any], *, is_text: bool) -> str:
    """As JSON. It is empty for an ad that is not the last word on a job."""
    listed, counts, other_names = _sorted_out(tuple(ad))
    record = _plain_numbers(ad, counts) if is_text else {}
    expressions = []
    for written, column, kind in listed[len(record) :]:
        if kind == "reason":
            record[column] = "memory" in str(ad[written]).lower()
            continue
        try:
            value = literal(ad[written])
        except ValueError:
            raise MalformedError(f"the quotes of {_LISTED[column][0]} do not match: it may be cut short") from None
        if type(value) is float and kind != "text" and -_LARGEST < value < _LARGEST:
            record[column] = bool(value) if kind == "flag" else value
        elif type(value) is (str if kind == "text" else bool if kind == "flag" else None):
            record[column] = value
        elif value is not None and kind in ("count", "flag"):
            raise MalformedError(f"{_LISTED[column][0]} is not {'true or false' if kind == 'flag' else 'a number'}")
        elif value is not None:
            expressions.append(column)
    if "epochwritedate" in record or record.get("jobstatus", _REMOVED) not in (_REMOVED, _COMPLETED):
        return ""
    has_run = record.get("jobstartdate") or record.get("jobcurrentstartdate") or record.get("jobstatus") == _COMPLETED
    for column in (*_NEEDED, *["remotewallclocktime"] * bool(has_run)):
        if column not in record:
            raise MalformedError(f"the ad has no {_LISTED[column][0]}: it may be cut short, or exported in part")
    record.update(attribute_count=len(record), expressions=",".join(expressions), other_names=other_names)
    return orjson.dumps(record).decode()


def _plain_numbers(ad: Mapping[str, str], columns: Mapping[str, str]) -> dict[str, Literal]:
    """All at once, which is several times faster. Empty if any of them needs a closer look."""
    try:
        numbers = list(map(float, map(ad.__getitem__, columns)))
    except ValueError:
        return {}
    return dict(zip(columns.values(), numbers, strict=True)) if sum(map(abs, numbers)) < _LARGEST else {}


def rejected(cause: str) -> str:
    return orjson.dumps({"fault": cause}).decode()


@lru_cache(maxsize=1024)
def _sorted_out(names: tuple[str, ...]) -> tuple[list[tuple[str, str, str]], dict[str, str], str]:
    """The listed ones with their columns and kinds, the columns of the counts that lead them, and the other names."""
    by_column = {name.lower(): name for name in names}
    others = sorted(name for column, name in by_column.items() if column not in _LISTED and NAME.fullmatch(name))
    listed = [(by_column[column], column, kind) for column, (_, kind) in _LISTED.items() if column in by_column]
    return listed, {name: column for name, column, kind in listed if kind == "count"}, ",".join(others)
