"""A job counts once, under whatever name, zone or window it was exported."""

import pytest

from log_lines import DAY, HOUR, at, sacct
from slurm_samples import in_zone

log = pytest.mark.log
REQUEUED = [
    {"State": "REQUEUED"},
    {"JobID": "1.0", "User": "", "Submit": 10, "TotalCPU": "00:10"},
    {"Submit": 110, "Start": 120, "End": 2 * HOUR + 110},
    {"JobID": "1.0", "User": "", "Submit": 120, "Start": 120, "End": 2 * HOUR + 110, "TotalCPU": "00:20"},
]


@pytest.mark.parametrize(
    "hours",
    [
        pytest.param(hours, marks=[log(*in_zone(0, *REQUEUED)), log(*in_zone(hours, *REQUEUED))])
        for hours in (-6, 2, 5.75)
    ],
)
def test_two_exports_in_different_zones_count_once_at_the_times_of_the_first(cluster, hours):
    warning = "two exports give its times in different zones"
    assert cluster.runs("started_at, core_seconds, cpu_seconds, data_warning") == [
        (at(10), 200, 10, warning),
        (at(120), 2 * (2 * HOUR - 10), 20, warning),
    ]
    assert cluster.rows("fct_slurm_step", "start_time") == [at(10), at(120)]


def run_at(*hours):
    return in_zone(0, *({"Submit": each * HOUR, "Start": each * HOUR + 10, "End": each * HOUR + 110} for each in hours))


@pytest.mark.parametrize(
    "runs",
    [
        pytest.param(2, marks=[log(*run_at(0)), log(*run_at(24))], id="daily, exported daily"),
        pytest.param(3, marks=[log(*run_at(0)), log(*run_at(1, 2))], id="hourly, exported daily"),
        pytest.param(4, marks=[log(*run_at(hour)) for hour in range(4)], id="hourly, exported hourly"),
    ],
)
def test_a_recurring_job_is_no_copy_of_itself(cluster, runs):
    assert cluster.runs("core_seconds") == [200] * runs


def window(start, end, state="COMPLETED", **more):
    return log(*sacct({"Start": start, "End": end, "State": state, "NCPUS": 10} | more))


@pytest.mark.parametrize(
    "exports",
    [
        pytest.param("daily", marks=[window(12 * HOUR, DAY), window(0, 12 * HOUR, "RUNNING")]),
        pytest.param("late", marks=[window(20 * HOUR, DAY), window(HOUR, 20 * HOUR), window(0, HOUR)]),
        pytest.param("after a snapshot", marks=[window(HOUR, DAY), window(0, "Unknown", "RUNNING", Elapsed="05:00")]),
        pytest.param("after the whole", marks=[window(HOUR, 2 * HOUR, Elapsed=""), window(0, DAY, Elapsed="")]),
        pytest.param("while it waited", marks=[window(-5, -5, "PENDING"), window(-9, -9), window(0, DAY)]),
    ],
)
def test_truncated_exports_give_the_whole_job(cluster, exports):
    assert cluster.runs("started_at, ended_at, core_seconds") == [(at(0), at(DAY), 10 * DAY)]


@log(*sacct({"State": "REVOKED", "End": 500}, {"JobID": 2, "State": "REVOKED"}, {}))
def test_a_federations_placeholder_is_no_job(cluster):
    assert cluster.runs("job_id, outcome, core_seconds") == [("1", "completed", 200)]
