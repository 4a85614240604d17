import json

import pytest

from log_lines import at
from yarn_samples import MS, NOISE, STATUS, TOTALS, XML, app, app_id, reply, summary

log = pytest.mark.log
RUN = "job_id, job_name, user_name, queue_name, outcome, wall_seconds, wait_seconds, core_seconds, gpu_seconds"
HISTORY = {
    "appId": app_id(1), "user": "ann", "name": "etl, daily", "queue": "prod", "appState": "FINISHED",
    "finalAppStatus": "SUCCEEDED", "startedTime": MS, "launchTime": MS + 5000, "finishedTime": MS + 605000,
    "runningContainers": 0, "aggregateResourceAllocation": TOTALS,
}  # fmt: skip


@pytest.mark.parametrize(
    "route",
    [
        pytest.param("rest", marks=log(reply(app()))),
        pytest.param("one", marks=log('{"app":' + app() + "}")),
        pytest.param("xml", marks=log(XML)),
        pytest.param("summary", marks=log(*NOISE, summary(), *NOISE)),
        pytest.param("history", marks=log(json.dumps({"app": [HISTORY]}))),
        pytest.param("bare", marks=log(json.dumps(HISTORY, indent=2))),
        pytest.param("all", marks=[log(STATUS), log(XML), log(summary()), log(reply(app()))]),
    ],
)
def test_each_route_gives_the_same_run(cluster, route):
    assert cluster.runs(RUN) == [(app_id(1), "etl, daily", "ann", "prod", "completed", 600, 5, 2400, 600)]
    assert cluster.runs("cores, gpus, nodes, cpu_seconds, group_key") == [(4, 1, None, None, -1)]


@log(STATUS)
def test_with_no_launch_time_the_run_starts_at_submission_and_the_wait_is_unknown(cluster):
    assert cluster.runs("started_at, wall_seconds, wait_seconds, core_seconds") == [(at(0), 605, None, 2400)]
    assert cluster.rows("fct_yarn_application", "state, diagnostics") == [("FINISHED", "it said\n\tState : KILLED")]


@log(summary(name="a\\\\,x=1\\=2\\nb"), summary(2, name="c\\\\n"))
def test_summary_escapes(cluster):
    assert cluster.rows("fct_yarn_application", "name, preempted_resource_mb") == [("a\\", 2048), ("c\\n", 2048)]


@log(summary(logged="18:00:00", usage=0), summary(), summary())
def test_a_restart_logs_summaries_again_and_the_first_counts(cluster):
    assert cluster.runs("core_seconds") == [2400]


def running(seconds, vcore_seconds, **more):
    return app(
        state="RUNNING", finalStatus="UNDEFINED", finishedTime=0, elapsedTime=seconds * 1000, resources=None,
        vcoreSeconds=vcore_seconds, allocatedMB=8192, allocatedVCores=4, reservedMB=1024, reservedVCores=1,
        runningContainers=3, **{"queueUsagePercentage": 125.5, "clusterUsagePercentage": 10.25} | more,
    )  # fmt: skip


@log(reply(app()))
@log(reply(running(300, 1180)))
@log(reply(running(100, 380, queueUsagePercentage="X"), running(50, 20, id=app_id(2))).replace('"X"', "INF"))
def test_readings_are_a_series_and_are_never_summed(cluster):
    assert cluster.rows(
        "fct_yarn_usage_report",
        "row_time, vcore_seconds, queue_usage_percentage, cluster_usage_percentage, num_used_containers, "
        "used_resources_mb, needed_resources_mb, needed_resources_vcores, is_latest",
        "job_number = 1",
    ) == [
        (at(100), 380, None, 10.25, 3, 8192, 9216, 5, False),
        (at(300), 1180, 125.5, 10.25, 3, 8192, 9216, 5, False),
        (at(605), 2400, None, None, None, None, None, None, True),
    ]
    assert cluster.runs("core_seconds") == [2400]
    assert cluster.rows("fct_yarn_application", "vcore_seconds, run_key is null") == [(20, True), (2400, False)]


@log(
    reply(
        app(
            1,
            preempted={"memory-mb": 1024, "vcores": 7, "yarn.io/gpu": 3},
            preemptedVcoreSeconds=7,
            preemptedMemorySeconds=1024,
        ),
        app(2, resources={"vcores": 2400}),
        app(
            3,
            resources=None,
            resourceSecondsMap={"entry": [{"key": key, "value": 9} for key in ("memory-mb", "vcores")]},
        ),
    )
)
def test_resource_maps_lose_no_entry_and_a_damaged_one_is_unknown(cluster):
    assert cluster.rows(
        "fct_yarn_resource_seconds", "resource_name, resource_seconds, preempted_resource_seconds", "job_number = 1"
    ) == [("memory-mb", 4915200, 1024), ("vcores", 2400, 7), ("yarn.io/gpu", 600, 3)]
    assert cluster.runs("core_seconds, gpu_seconds") == [(2400, 600), (2400, None), (2400, 0)]


@log(
    reply(
        app(1, finalStatus="FAILED"),
        app(2, finalStatus="UNDEFINED"),
        app(3, state="KILLED", finalStatus="KILLED", launchTime=0, vcoreSeconds=0, resources=None),
        app(4, startedTime=0, launchTime=0, finishedTime=0),
    )
)
def test_verdicts_applications_that_never_launched_and_hidden_times(cluster):
    assert cluster.rows("fct_job_run", "job_number, outcome, started_at, core_seconds, data_warning is null") == [
        (1, "failed", at(5), 2400, True),
        (2, "unknown", at(5), 2400, True),
        (3, "cancelled", None, None, True),
        (4, "completed", None, 2400, False),
    ]
    assert cluster.days("core_seconds") == [("2024-03-01", 4800), (None, 2400)]


OWN_GPUS = reply(
    app(1, {"memory-mb": 1, "vcores": 2400, "yarn.io/gpu": 0, "nvidia.com/gpu": 1200}),
    app(2, {"memory-mb": 1, "vcores": 2400, "nvidia.com/gpu": 0}),
)


@pytest.mark.parametrize(
    "first",
    [
        pytest.param((None, None, True), marks=log(OWN_GPUS)),
        pytest.param((2, 1200, False), marks=log(OWN_GPUS, settings='gpu_resource = "nvidia.com/gpu"')),
    ],
)
def test_a_sites_own_gpu_resource_is_unknown_until_it_is_named(cluster, first):
    assert cluster.runs("gpus, gpu_seconds, data_warning is not null") == [first, (0, 0, False)]
