"""Cut `sacct --json` into jobs and steps, under the names of sacct's columns. It goes by shape, not by version."""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.schedulers.log_format import OpenText, Pieces
from jobmart_loaders.text.documents import json_records

ENVELOPE = re.compile(r'\{\s*"(?:meta|jobs|errors|warnings)"\s*:')
_NO_JOB = (None, 0, "0", "")


def from_json(open_text: OpenText) -> Pieces:
    numbers = count(1)
    with open_text() as text:
        for job, written in json_records(text, envelope=ENVELOPE, keys=("jobs", "errors")):
            if isinstance(job, dict) and "job_id" not in job and (said := job.get("description") or job.get("error")):
                raise UnreadableError(f"sacct reported an error in it ({said!s:.100}). Export it again.")
            if isinstance(job, dict) and "job_state" in job:
                raise UnreadableError("this is from squeue or scontrol, not from `sacct --json`.")
            for record in _records(job) if isinstance(job, dict) else [{"other_fields": written}]:
                yield next(numbers), json.dumps({"route": "json", **record})


def _records(job: dict[str, Any]) -> Iterator[dict[str, Any]]:
    job_id, raw_id = _job_id(job), _at(job, "job_id")
    shared = {"cluster": _at(job, "cluster"), "account": _at(job, "account")}
    per_cpu, per_node = _at(job, "required", "memory_per_cpu"), _at(job, "required", "memory_per_node")
    yield {
        **shared,
        **_common(job),
        **{name: _at(job, name) for name in ("partition", "qos", "group", "user")},
        "jobid": job_id,
        "jobidraw": raw_id,
        "jobname": _at(job, "name"),
        "user": _at(job, "user") or _at(job, "association", "user"),
        "submit": _at(job, "time", "submission"),
        "eligible": _at(job, "time", "eligible"),
        "timelimitraw": _at(job, "time", "limit"),
        "state": _state(_at(job, "state", "current")),
        "nodelist": _at(job, "nodes"),
        "nnodes": _at(job, "allocation_nodes"),
        "reqcpus": _at(job, "required", "CPUs"),
        "reqmem": f"{per_cpu}Mc" if per_cpu else f"{per_node}Mn" if per_node else None,
        "reqtres": _tres(_at(job, "tres", "requested"), memory_unit="M"),
        "other_fields": {name: value for name, value in job.items() if name != "steps"},
    }
    steps = job.get("steps")
    for step in steps if isinstance(steps, list) else []:
        given = _at(step, "step", "id")
        step_id = str(_at(given, "step_id") if isinstance(given, dict) else given).rpartition(".")[2]
        # A step's measured usage sits under `requested`.
        largest = re.search(r"(?:^|,)mem=(\d+)", _tres(_at(step, "tres", "requested", "max")) or "")
        yield {
            **shared,
            **_common(step),
            "jobid": f"{job_id}.{step_id}",
            "jobidraw": f"{raw_id}.{step_id}",
            "jobname": _at(step, "step", "name"),
            "submit": _at(step, "time", "start"),
            "state": _state(_at(step, "state")),
            "nodelist": _at(step, "nodes", "range"),
            "nnodes": _at(step, "nodes", "count"),
            "ntasks": _at(step, "tasks", "count"),
            "maxrss": largest and largest[1],
            "tresusageintot": _tres(_at(step, "tres", "requested", "total")),
            "other_fields": step,
        }


def _common(record: Any) -> dict[str, Any]:
    code, signal = _at(record, "exit_code", "return_code"), _at(record, "exit_code", "signal")
    signal = _at(signal, "id") or _at(signal, "signal_id") or 0
    return {
        "start": _at(record, "time", "start"),
        "end": _at(record, "time", "end"),
        "elapsedraw": _at(record, "time", "elapsed"),
        "suspended": _at(record, "time", "suspended"),
        **{f"{name}cpu": _seconds(_at(record, "time", name)) for name in ("total", "user", "system")},
        "exitcode": f"{code or 0}:{signal}" if code is not None or signal else None,
        "alloctres": _tres(_at(record, "tres", "allocated"), memory_unit="M"),
    }


def _at(value: Any, *path: str) -> Any:
    """The value at a path, or None. From 23.02, numbers come wrapped as {set, infinite, number}."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    if isinstance(value, dict) and "number" in value:
        return value["number"] if value.get("set") and not value.get("infinite") else None
    return value


def _job_id(job: dict[str, Any]) -> str:
    if (array := _at(job, "array", "job_id")) not in _NO_JOB:
        task = _at(job, "array", "task_id")
        return f"{array}_[{_task_list(str(_at(job, 'array', 'task') or ''))}]" if task is None else f"{array}_{task}"
    if (leader := _at(job, "het", "job_id")) not in _NO_JOB:
        return f"{leader}+{_at(job, 'het', 'job_offset') or 0}"
    return str(_at(job, "job_id"))


def _task_list(tasks: str) -> str:
    """Some versions give the tasks as a mask: 0x3FE is 1-9."""
    if not re.fullmatch(r"0x[\da-fA-F]+", tasks):
        return tasks
    runs = re.finditer("1+", f"{int(tasks, 16):b}"[::-1])
    return ",".join(f"{run.start()}-{run.end() - 1}" if len(run[0]) > 1 else str(run.start()) for run in runs)


def _state(state: Any) -> Any:
    """A list has the base state first, then flags, of which two say that the job goes on."""
    if not isinstance(state, list):
        return state
    return next((flag for flag in ("REQUEUED", "RESIZING") if flag in state), state[0] if state else None)


def _seconds(time: Any) -> str | None:
    seconds, microseconds = _at(time, "seconds"), _at(time, "microseconds") or 0
    if not isinstance(seconds, int) or not isinstance(microseconds, int):
        return None
    return f"{seconds + microseconds // 10**6}.{microseconds % 10**6:06}"


def _tres(entries: Any, memory_unit: str = "") -> str | None:
    parts = [
        "/".join(str(part) for part in (_at(entry, "type"), _at(entry, "name")) if part)
        + f"={amount}{memory_unit * (_at(entry, 'type') == 'mem')}"
        for entry in (entries if isinstance(entries, list) else [])
        if isinstance(amount := _at(entry, "count"), int) and amount >= 0
    ]
    return ",".join(parts) or None
