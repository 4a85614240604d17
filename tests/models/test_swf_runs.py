import pytest

from log_lines import DAY, T, at, swf, swf_header

log = pytest.mark.log


@log(swf_header(), swf(wait=1.5, cores=4, cpu=20, memory=100, asked=3, limit=600, asked_memory=200, program=9, queue=0))
def test_cpu_time_and_memory_are_for_each_processor(cluster):
    assert cluster.runs("submitted_at, wait_seconds, core_seconds, cpu_seconds, requested_wall_seconds") == [
        (at(0), 1.5, 400, 80, 600)
    ]
    assert cluster.runs("max_memory_bytes, requested_memory_bytes, gpus") == [(400 * 1024, 600 * 1024, None)]
    assert cluster.runs("user_name, group_name, job_name, queue_name") == [("7", "3", "9", "0")]


@log(
    swf_header(),
    swf(1, wait=-1, status=0, user=-1, partition=2),
    swf(2, wait=30, run=-1, cores=-1, asked=8, status=5),
    swf(3, run=0, status=-1),
    swf(4, cores=-1, asked=8, status=5),
)
def test_what_is_unknown(cluster):
    assert cluster.runs("started_at, ended_at, wait_seconds, core_seconds, outcome, is_estimated") == [
        (at(0), at(100), None, 200, "failed", False),
        (None, at(30), None, None, "cancelled", False),
        (at(10), at(10), 10, 0, "unknown", False),
        (at(10), at(110), 10, 800, "cancelled", True),
    ]
    assert cluster.runs("user_name, queue_name")[0] == (None, "2")


@log(
    swf_header(),
    swf(1, 0, 10, 70),
    swf(1, 0, 10, 20, status=2),
    *[swf(1, -1, 5, 20, status=2)] * 2,
    swf(1, -1, 7, 10, status=3),
    swf(2, 0, 0, 50, status=2),
    swf(2, 50, 25, 50, status=4),
)
def test_the_parts_of_a_job_are_its_attempts_and_their_sum_is_not_counted_again(cluster):
    assert cluster.runs("attempt, started_at, wait_seconds, wall_seconds, outcome") == [
        (1, at(10), 10, 20, "requeued"),
        (2, at(35), 5, 20, "requeued"),
        (3, at(60), 5, 20, "requeued"),
        (4, at(87), 7, 10, "completed"),
        (1, at(0), 0, 50, "requeued"),
        (2, at(75), 25, 50, "failed"),
    ]
    assert cluster.rows("fct_swf_job", "run_seconds", "run_key is null") == [70]


@log(swf_header(), swf(1, user=7), swf(1, user=8), swf(1, submit=60))
def test_two_editions_of_a_job_count_once_and_a_reused_number_twice(cluster):
    assert cluster.rows("fct_job_run", "submitted_at, attempt") == [(at(0), 1), (at(60), 1)]


def in_parts(submit=0, **fields):
    """Three parts of 20 s and one of 10, on 2 cores. The third differs from the second in its memory alone."""
    later = [swf(1, -1, 5, 20, status=2, memory=memory, **fields) for memory in (1, 2)]
    return swf(1, submit, 10, 20, status=2, **fields), *later, swf(1, -1, 7, 10, status=3, **fields)


@log(swf_header(), *in_parts())
@log(swf_header(), *in_parts(user=8))
@log(swf_header(start=T - 60), *in_parts(submit=60))
@log(swf_header(start=T - 90), swf(1, 90, 10, 70))
@log(swf_header(start=T + DAY), swf(1, 0, 0, 30))
def test_editions_of_a_job_in_parts_count_once_and_another_job_of_its_number_counts_too(cluster):
    assert cluster.runs("attempt, started_at, core_seconds, user_name") == [
        (1, at(10), 40, "7"),
        (2, at(35), 40, "7"),
        (3, at(60), 40, "7"),
        (4, at(87), 20, "7"),
        (1, at(DAY), 60, "7"),
    ]


@log(swf_header(8), swf(1, run=2 * DAY))
@log(swf_header(16, T + 2 * DAY), swf(1))
def test_the_header_gives_the_capacity(cluster):
    assert cluster.rows("fct_utilization_daily", "day(date), capacity_cores") == [(1, 8), (2, 8), (3, 16)]


@log(swf_header(8), swf(1), capacity=[",,2024-03-01,2024-03-01,5,,"])
def test_the_capacity_file_comes_before_the_header(cluster):
    assert cluster.rows("fct_utilization_daily", "capacity_cores") == [5]
