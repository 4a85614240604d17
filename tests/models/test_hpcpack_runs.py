import csv
import json

import pytest

from harness import ROOT, query
from hpcpack_samples import CMDLET, LIVE, MARCH_15, REST, rest, rest_xml, table, view
from log_lines import HOUR, T, at

log = pytest.mark.log
RUN = "user_name, queue_name, submitted_at, wait_seconds, wall_seconds, core_seconds, is_estimated"
EXPECTED = ("corp\\ann", "Default", at(MARCH_15), 300, HOUR, 8 * HOUR, False)


def allocations(*spans):
    rows = [
        f"{core},412,0,{node},{core},2024-03-15 {start}:00.000," + (f"2024-03-15 {end}:00.000" if end else "NULL")
        for core, (node, start, end) in enumerate(spans)
    ]
    header = "AllocationHistoryID,JobID,RequeueID,NodeName,UniqueCoreID,StartTime,EndTime"
    return "\n".join([header, "---,---,---,---,---,---,---", *rows, "", f"({len(rows)} rows affected)"])


def in_culture(pattern):
    times = {"SubmitTime": 0, "StartTime": 300, "EventTime": 3900}
    return CMDLET | {
        name: pattern.format(at(MARCH_15 + offset), (T + MARCH_15 + offset) * 1000) for name, offset in times.items()
    }


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param("en-US", marks=log(table(CMDLET))),
        pytest.param("narrow space", marks=log(table(in_culture("{0:%m/%d/%Y %I:%M:%S}\u202fPM")))),
        pytest.param("en-GB", marks=log(table(in_culture("{0:%d/%m/%Y %H:%M:%S}")).encode("utf-16"))),
        pytest.param("de-DE", marks=log(table(in_culture("{0:%d.%m.%Y %H:%M:%S}"), separator=";").encode("utf-8-sig"))),
        pytest.param("fi-FI", marks=log(table(in_culture("{0:%d.%m.%Y %H.%M.%S}"), separator=";"))),
        pytest.param("ja-JP", marks=log(table(in_culture("{0:%Y/%m/%d %H:%M:%S}")))),
        pytest.param("5.1 JSON", marks=log(json.dumps([in_culture("/Date({1})/") | {"Event": 1}]), zone="Asia/Tokyo")),
        pytest.param("7 JSON", marks=log(json.dumps(in_culture("{0:%Y-%m-%dT%H:%M:%S}"), indent=2))),
        pytest.param("SQL", marks=log(view(), zone="Asia/Tokyo")),
    ],
)
def test_history_as_each_tool_and_culture_saves_it(cluster, saved):
    assert cluster.runs(RUN) == [EXPECTED]
    assert cluster.runs("job_name, account, cores, cpu_seconds, outcome") == [("cfd, v2", "wing", 8, 3000, "completed")]


@log(table(CMDLET), zone="Europe/Berlin")
def test_the_cmdlets_times_are_local(cluster):
    assert cluster.runs("submitted_at") == [at(MARCH_15 - HOUR)]


@log(table(CMDLET), zone="Europe/Berlin")
@log(view())
@log(rest(REST | {"State": "Running", "EndTime": "", "AllocatedNodes": "CN09"}))
@log(rest_xml(REST))
def test_routes_merge_into_one_run(cluster):
    assert cluster.runs(RUN) == [EXPECTED]
    assert cluster.hosts() == [("CN01", None), ("CN02", None)]
    assert cluster.rows("fct_hpcpack_job", "min_cores, memory_used, license, state") == [
        (6, 2048, "lic1:10,lic2:2", "Finished")
    ]


@log(view())
@log(allocations(("CN01", "16:05", None), ("CN01", "16:05", "16:35")))
@log(allocations(("CN01", "16:05", "17:05"), ("CN01", "16:05", "16:35"), ("cn02", "16:35", "16:45")))
def test_allocations_come_first_and_an_open_row_gives_way_to_its_end(cluster):
    assert cluster.runs("core_seconds, cores, nodes, is_estimated") == [(3600 + 1800 + 600, 2, 2, False)]
    assert cluster.hosts() == [("CN01", 2), ("CN02", 1)]


def short_tasks(clock=lambda seconds: f"{seconds:06.3f}", has_ids=True):
    """Eight tasks of a quarter of a second, one after another on one core."""
    rows = [
        f"{task}," * has_ids
        + f"412,0,CN01,0,2024-03-15 16:05:{clock(task / 4)},2024-03-15 16:05:{clock(task / 4 + 0.25)}"
        for task in range(8)
    ]
    return "\n".join(
        ["AllocationHistoryID," * has_ids + "JobID,RequeueID,NodeName,UniqueCoreID,StartTime,EndTime", *rows]
    )


@pytest.mark.parametrize(
    "copy",
    [
        pytest.param("none"),
        pytest.param("cut", marks=log(short_tasks(lambda seconds: f"{int(seconds):02}"))),
        pytest.param("rounded", marks=log(short_tasks(lambda seconds: f"{int(seconds + 0.5):02}"))),
        pytest.param("no ids", marks=log(short_tasks(has_ids=False))),
    ],
)
@log(view(runtime=2000, cpu=1500))
@log(short_tasks())
def test_tasks_that_share_a_second_each_count_once(cluster, copy):
    assert cluster.runs("core_seconds, cores") == [(2, 1)]


@log(view(runtime=2000, cpu=1500))
@log(short_tasks(has_ids=False))
@log(short_tasks(lambda seconds: f"{int(seconds):02}", has_ids=False))
def test_without_ids_the_fractions_tell_short_tasks_apart(cluster):
    assert cluster.runs("core_seconds, cores") == [(2, 1)]


@log(view())
@log(allocations(("CN01", "16:05", "17:05")).replace("2024-03-15 17", "2099-03-15 17"))
def test_history_beats_an_allocation_that_ends_in_2099(cluster):
    assert cluster.runs("core_seconds") == [8 * HOUR]


@log(rest(REST | {"UnitType": "Gpu"}))
def test_a_job_scheduled_by_gpu_holds_an_unknown_number(cluster):
    assert cluster.runs("gpus, data_warning is not null") == [(None, True)]


@log(view())
@log(allocations(("CN01", "16:50", "17:05")))
def test_history_beats_allocations_that_lack_the_jobs_start(cluster):
    assert cluster.runs("core_seconds") == [8 * HOUR]


@log(rest(REST, REST | {"Id": "413", "UnitType": "Node"}))
def test_without_history_core_time_is_an_estimate_or_unknown(cluster):
    assert cluster.runs("core_seconds, is_estimated") == [(6 * HOUR, True), (None, False)]


@pytest.mark.parametrize(
    ("cores", "is_flagged"),
    [
        pytest.param(8, True, marks=log(table(CMDLET | {"Runtime": 8 * HOUR * 1000}))),
        pytest.param(8, True, marks=log(view(runtime=8 * HOUR * 10**6))),
        pytest.param(2000, False, marks=log(view(runtime=2000 * HOUR * 1000, cpu=1500 * HOUR * 1000))),
        pytest.param(8000, False, marks=log(table(CMDLET), settings='runtime_unit = "milliseconds"')),
        pytest.param(0, False, marks=log(view(kind="Admin"))),
    ],
)
def test_the_unit_of_runtime(cluster, cores, is_flagged):
    assert cluster.runs("core_seconds, data_warning is not null") == [(cores * HOUR, is_flagged)]


@log(
    table(
        CMDLET | {"Event": "Failed"},
        CMDLET | {"RequeueId": 1, "StartTime": "3/15/2024 5:15:00 PM", "EventTime": "3/15/2024 6:15:00 PM"},
        CMDLET | {name: CMDLET[name].replace("2024", "2025") for name in ("SubmitTime", "StartTime", "EventTime")},
        CMDLET | {"JobId": 413, "Event": "Canceled", "StartTime": CMDLET["EventTime"], "CpuTime": 0, "Runtime": 0},
    )
)
def test_requeues_reused_ids_and_jobs_canceled_in_the_queue(cluster):
    assert cluster.runs("job_id, attempt, is_last_attempt, outcome, wait_seconds, core_seconds") == [
        ("412", 1, False, "failed", 300, 8 * HOUR),
        ("412", 2, True, "completed", 600, 8 * HOUR),
        ("412", 1, True, "completed", 300, 8 * HOUR),
        ("413", 1, True, "cancelled", None, None),
    ]


@log(json.dumps([LIVE]))
@log(table({"Id": 413, "State": "Queued", "Owner": "a", "RunTime": "1.02:00:00", "AllocatedNodes": "System.String[]"}))
def test_live_jobs_with_enums_as_numbers_and_time_spans(cluster):
    assert cluster.rows(
        "fct_hpcpack_job", "id, state, unit_type, priority, runtime_seconds, is_exclusive, create_time, allocated_nodes"
    ) == [
        (412, "Canceled", "Core", "AboveNormal", HOUR, True, None, "CN01"),
        (413, "Queued", None, None, 26 * HOUR, *[None] * 3),
    ]
    assert cluster.runs("outcome") == ["timeout"]


@log(table(CMDLET))
@log(
    table(
        *[
            {"Id": each, "State": "Finished", "CommandLine": "run", "ExitCode": 3}
            for each in ("412.1", "412.10", "412.1.2")
        ]
    )
)
@log(rest({"TaskId": "9001", "ParentJobId": "412", "JobTaskId": "10", "InstanceId": "0", "State": "Finished"}))
def test_tasks_keep_their_ids_apart_and_add_nothing_to_the_job(cluster):
    assert cluster.rows("fct_hpcpack_task", "task_id, id, is_master, exit_code, run_key is not null") == [
        ("412.1", None, True, 3, True),
        ("412.1.2", None, False, 3, True),
        ("412.10", 9001, False, 3, True),
    ]
    assert cluster.runs("core_seconds") == [8 * HOUR]


with (ROOT / "seeds/hpcpack_members.csv").open() as seed:
    MEMBERS = list(csv.DictReader(seed))
IDENTITY = {
    "job": {"Id": 1, "State": "Running"},
    "task": {"ParentJobId": 1, "JobTaskId": 1},
    "job_counters": {"JobId": 1},
    "node_counters": {"NetBiosName": "CN01"},
    "cluster_counters": {"ClusterName": "head"},
}


def every_member(table_name):
    """A row with a value of its own for each member that the seed puts in this table."""
    values = {}
    for number, member in enumerate(
        (each for each in MEMBERS if each["table_name"] == f"fct_hpcpack_{table_name}"), 100
    ):
        name = member["member"]
        if name in ("CreateTime", "SubmitTime", "StartTime", "EndTime", "ChangeTime", "ModifyTime", "RowTime"):
            values[name, member["column_name"]] = at(0 if name in ("ChangeTime", "ModifyTime") else number)
        elif name in ("HasRuntime", "IsExclusive", "RunUntilCanceled"):
            values[name, member["column_name"]] = True
        elif name.endswith(("Count", "Time", "Memory", "Used", "Seconds", "Code", "Id")) or name[:3] in ("Min", "Max"):
            values[name, member["column_name"]] = number
        else:
            values[name, member["column_name"]] = f"text {number}"
    row = {name: value.isoformat() if hasattr(value, "isoformat") else value for (name, _), value in values.items()}
    marks = log(table(row | {name: value for name, value in IDENTITY[table_name].items() if name not in row}))
    return pytest.param(
        table_name, {column: value for (_, column), value in values.items()}, marks=marks, id=table_name
    )


@pytest.mark.parametrize(("table_name", "expected"), [every_member(name) for name in IDENTITY])
def test_every_documented_member_reaches_its_column(cluster, table_name, expected):
    (row,) = cluster.rows(f"fct_hpcpack_{table_name}", ", ".join(f'"{column}"' for column in expected))
    assert dict(zip(expected, row, strict=True)) == expected


@log(
    json.dumps(
        [{"Name": "cn01", "State": "Online", "Health": "OK", "Cores": 8, "Groups": ["A", "B"], "MemorySize": 28672}]
    )
)
@log(table({"NetBiosName": "CN02", "NodeState": "Offline", "ProcessorCores": 4, "Memory": 1024}))
def test_nodes_join_the_host_dimension(cluster):
    assert cluster.rows("fct_hpcpack_node_counters", "host_name, state, total_core_count, memory_mb, groups") == [
        ("CN01", "Online", 8, 28672, "A,B"),
        ("CN02", "Offline", 4, 1024, None),
    ]
    assert query(cluster.db, "select host_name from dim_host where cluster = ? order by 1", cluster.name) == [
        ("CN01",),
        ("CN02",),
    ]


@log(view(runtime=1024 * HOUR * 1000, cpu=1000), view().replace(",412,", ",413,"))
def test_a_wide_idle_job_keeps_the_unit_that_its_file_proves(cluster):
    assert cluster.runs("cores") == [1024, 8]


@log(
    table(
        CMDLET
        | dict.fromkeys(("SubmitTime", "StartTime"), "2024-11-03 00:50:00")
        | {"EventTime": "2024-11-03 01:10:00", "Runtime": 1200 * 10**6, "CpuTime": 0}
    ),
    zone="America/New_York",
)
def test_the_repeated_hour_does_not_change_the_unit(cluster):
    assert cluster.runs("wall_seconds, core_seconds") == [(1200, 1200)]


@log(table(CMDLET | {"RequeueId": 1, "Project": "Microsoft.Research", "ClusterName": "x"}))
@log(rest({"Id": "412", "Owner": "corp\\ann", "State": "Finished", "Name": "cut \ud83d"}))
def test_a_bare_listing_adds_no_attempt(cluster):
    assert cluster.runs("attempt, account") == [(1, "Microsoft.Research")]
