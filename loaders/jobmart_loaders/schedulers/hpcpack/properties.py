"""The properties that are kept from each kind of row, and the names under which the exports give them.

A key here is the stored name. An export's name matches it, or one of its aliases, without regard to case or
underscores. Nothing else is stored: a job's environment, for one, holds secrets.
"""

from collections.abc import Collection
from dataclasses import dataclass

from jobmart_loaders.schedulers.hpcpack.values import Convert, boolean, enum, integer, seconds, text


@dataclass(frozen=True)
class Property:
    convert: Convert | None
    """None for a time, which needs the file's date order."""
    aliases: tuple[str, ...] = ()
    is_vital: bool = False
    """An unreadable value rejects the row. Any other is kept as written, and the models read it as NULL."""


def _time(*aliases: str) -> Property:
    return Property(None, aliases, is_vital=True)


def _count(*aliases: str) -> Property:
    return Property(integer, aliases)


def _vital(*aliases: str) -> Property:
    return Property(integer, aliases, is_vital=True)


def _text(*aliases: str) -> Property:
    return Property(text, aliases)


_LATER_STATES = {32: "Running", 64: "Finishing", 128: "Finished", 256: "Failed", 512: "Canceled", 1024: "Canceling"}
_STATES = {1: "Configuring", 2: "Submitted", 4: "Validating"} | _LATER_STATES
_JOB_TYPE = enum({1: "Batch", 2: "Admin", 4: "Service", 8: "Broker"}, is_flags=True)

_TASK_COUNTS = {
    f"{state}_task_count": _count(f"{state}_tasks_count", f"{state}_tasks")
    for state in (
        *("configuring", "submitted", "validating", "queued", "dispatching", "running", "finishing", "finished"),
        *("failed", "canceling", "canceled"),
    )
} | {"total_task_count": _count("task_count", "number_of_tasks", "total_tasks")}
_CAPACITY = {
    f"total_{unit}_count": _count(f"total_{unit}s", f"number_of_{unit}s") for unit in ("node", "socket", "core")
} | {"total_core_count": _count("total_cores", "number_of_cores", "total_resource_count")}
_USAGE = {
    "total_cpu_time": _vital("cpu_time"),
    "total_user_time": _vital("user_cpu_time"),
    "total_kernel_time": _vital("kernel_cpu_time"),
    "memory_used": _count("total_memory"),
}
_OF_JOBS_AND_TASKS = {
    "name": _text(),
    **{f"{event}_time": _time() for event in ("create", "submit", "start", "end", "row")},
    "change_time": _time("modify_time"),
    "timestamp": _text(),
    "unit_type": Property(enum({0: "Core", 1: "Socket", 2: "Node", 3: "Gpu"})),
    **{
        f"{end}_{unit}": _count(f"{end}imum_number_of_{unit}")
        for end in ("min", "max")
        for unit in ("cores", "sockets", "nodes")
    },
    "runtime_seconds": Property(seconds, ("runtime",)),
    "has_runtime": Property(boolean),
    "is_exclusive": Property(boolean, ("exclusive",)),
    "error_message": _text(),
    "error_code": _count(),
    "error_params": _text(),
    **{f"allocated_{unit}": _text() for unit in ("nodes", "sockets", "cores")},
    "process_ids": _text(),
    "requeue_id": _vital("requeue_count"),
    **_USAGE,
    **_CAPACITY,
}
_JOB = {
    "id": _vital("job_id"),
    **_OF_JOBS_AND_TASKS,
    **_TASK_COUNTS,
    "state": Property(enum(_STATES | {8: "ExternalValidation", 16: "Queued"})),
    "owner": _text(),
    "run_as_user": _text("user_name"),
    "project": _text(),
    "template": _text("job_template"),
    "pool": _text(),
    "node_groups": _text(),
    "service": _text("service_name"),
    "license": _text("software_license"),
    "canceled_by": _text(),
    "job_type": Property(_JOB_TYPE, ("type",)),
    "priority": Property(enum(dict(enumerate(("Lowest", "BelowNormal", "Normal", "AboveNormal", "Highest"))))),
    **dict.fromkeys(("run_until_canceled", "preemptable", "fail_on_task_failure"), Property(boolean)),
    "number_of_calls": _count(),
    "call_duration": _count(),
}
_HISTORY = _JOB | {
    "state": Property(enum(_LATER_STATES | {1: "Finished", 2: "Canceled", 3: "Failed"}), ("event",)),
    "end_time": _time("event_time"),
    # Here the name means core time, not the limit.
    "runtime_seconds": Property(seconds),
    "history_runtime": _vital("runtime"),
    "wait_time": _count(),
}
_CORE_STATES = {
    "idle_resource_count": _count("idle_core_count", "idle_cores"),
    "offline_resource_count": _count("offline_core_count", "offline_cores"),
    "busy_core_count": _count("busy_cores"),
}

PROPERTIES: dict[str, dict[str, Property]] = {
    "job": _JOB,
    "history": _HISTORY,
    "allocation": {
        "id": _vital("job_id"),
        "requeue_id": _vital(),
        "node_name": _text(),
        "unique_core_id": _count(),
        "allocation_history_id": _count(),
        "start_time": _time(),
        "end_time": _time(),
    },
    "task": {
        "id": _count("task_id"),
        "parent_job_id": _vital("job_id"),
        "job_task_id": _vital("nice_id"),
        "instance_id": _vital(),
        **_OF_JOBS_AND_TASKS,
        "state": Property(enum(_STATES | {0: "NA", 8: "Queued", 16: "Dispatching"})),
        "task_type": Property(
            enum(dict(enumerate(("Basic", "ParametricSweep", "NodePrep", "NodeRelease", "Service")))), ("type",)
        ),
        "allocated_core_ids": _text(),
        "command_line": _text(),
        "exit_code": _count(),
    },
    "counters": {"id": _vital("job_id"), "row_time": _time(), **_TASK_COUNTS, **_USAGE},
    "node": {
        "id": _count(),
        "name": _text("net_bios_name", "node_name"),
        "row_time": _time(),
        "state": Property(enum({1: "Offline", 2: "Draining", 4: "Online"})),
        # The cmdlet's enum has other numbers, which are not known.
        "node_state": _text(),
        "health": _text("node_health"),
        "job_type": Property(_JOB_TYPE),
        "groups": _text("node_groups"),
        "template": _text(),
        "version": _text("hpc_pack_version"),
        "memory_mb": _count("memory", "memory_size"),
        "total_core_count": _count("cores", "processor_cores", "number_of_cores", "num_cores", "total_resource_count"),
        "total_socket_count": _count("sockets", "number_of_sockets", "num_sockets"),
        **_CORE_STATES,
        **{
            f"{state}_resource_count": _count()
            for state in (
                *("job_scheduled", "ready_for_task", "task_scheduled", "job_task_scheduled", "task_dispatched"),
                *("task_running", "close_task", "close_task_dispatched", "task_closed", "close_job"),
            )
        },
    },
    "cluster": {
        "name": _text("cluster_name"),
        "row_time": _time(),
        "version": _text(),
        **_TASK_COUNTS,
        **_CAPACITY,
        **_CORE_STATES,
        **{
            f"{state}_job_count": _count(f"{state}_jobs")
            for state in (
                *("total", "submitted", "validating", "queued", "running", "finishing", "finished", "failed"),
                *("canceling", "canceled"),
            )
        },
        "config_job_count": _count("configuring_job_count", "configuring_jobs"),
        "external_validation_job_count": _count("external_job_count"),
        "ready_node_count": _count("ready_nodes", "online"),
        "offline_node_count": _count("offline_nodes", "offline"),
        "draining_node_count": _count("draining_nodes", "drainging_node_count", "draining"),
        "unreachable_node_count": _count("unreachable_nodes"),
        "scheduled_reserve_resource_count": _count("reserved_resource_count"),
        "unreachable_resource_count": _count(),
    },
}


def folded(name: str) -> str:
    return name.strip().replace("_", "").replace(" ", "").lower()


def kind_of(names: Collection[str]) -> str | None:
    """The kind of a row with these folded field names."""

    def has(*wanted: str) -> bool:
        return any(name in names for name in wanted)

    if has("uniquecoreid", "allocationhistoryid"):
        return "allocation"
    if has("jobid") and has("jobhistoryid", "eventtime", "event"):
        return "history"
    if has("parentjobid", "jobtaskid", "taskid", "niceid") or (has("commandline") and has("id")):
        return "task"
    if has("totaljobcount", "totaljobs", "queuedjobcount", "queuedjobs"):
        return "cluster"
    if has("netbiosname", "nodestate") or (
        has("name", "nodename") and has("cores", "numcores", "numberofcores", "idleresourcecount", "idlecorecount")
    ):
        return "node"
    if has("id", "jobid") and has("state", "owner", "starttime"):
        return "job"
    if has("totalcputime", "queuedtaskcount") and has("taskcount", "totaltaskcount"):
        return "counters"
    return "cluster" if has("clustername", "online", "offline") else None
