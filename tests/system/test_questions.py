"""Each answer in docs/questions.md, held to a value worked by hand from small_centre.py."""

from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from jobmart import connect
from log_lines import HOUR, march
from questions import ANSWERS, PAGE, answer, question_starting

MARCH = march(1)


def asks(words):
    return pytest.mark.parametrize("question", [words], ids=[""])


@pytest.fixture
def found(centre, question):
    return answer(centre, question)


def assert_rows(frame, columns, expected, *, in_order=False):
    rows = [
        tuple(float(each) if isinstance(each, Decimal) else each for each in row)
        for row in frame.select(columns.split()).rows()
    ]

    def rounded(rows):
        rows = [tuple(round(float(each), 9) if isinstance(each, int | float) else each for each in row) for row in rows]
        return rows if in_order else sorted(rows, key=str)

    assert rounded(rows) == rounded(expected)


def at(day, hour):
    return datetime(2024, 3, day, hour, tzinfo=UTC)


def test_every_question_has_an_answer_and_a_test():
    marks = [mark for test in globals().values() if callable(test) for mark in vars(test).get("pytestmark", [])]
    assert [question_starting(mark.args[1][0]) for mark in marks] == list(ANSWERS)
    assert len(ANSWERS) == PAGE.count("\n### ") == 31


@asks("Core-, GPU- and node-hours")
def test_hours_against_last_year(found):
    assert_rows(
        found,
        "cluster department user period core_hours gpu_hours busy_node_hours",
        [
            ("fir", "Biology", "eve", date(2023, 3, 1), 24, 0, 3),
            ("fir", "Biology", "dee", date(2024, 2, 1), 2, 0, 1),
            ("fir", "Biology", "dee", MARCH, 2, 0, 1),
            ("fir", "Biology", "cy", MARCH, 4 + 6, 0, 1 + 2),
            ("fir", "Physics", "user008", MARCH, 256, 0, 4),
            ("fir", "Chemistry", "user008", MARCH, 0.7 * 100, 0, 0.7 * 10),
            ("fir", "Grant", "user008", MARCH, 0.3 * 100, 0, 0.3 * 10),
            ("fir", "Physics", "bob", MARCH, 16 + 8 + 4, 2 * 2, 2 + 2),  # His two tasks share a node.
            ("elm", "Chemistry", "alee", MARCH, 300, 0, 30),
        ],
    )


@asks("How many people")
def test_people(found):
    # All but eve were with us. dee came in February. user008 and alee are one person.
    ((with_us, new, left),) = found.select("with_us", "new", "last_seen_in_march").rows()
    assert (with_us, new, sorted(left)) == (4, 3, ["Ann Lee", "dee"])


@asks("Who are the top ten")
def test_top_ten(found):
    assert_rows(
        found,
        "person core_hours submissions mean_cores_by_core_hours",
        [
            ("Ann Lee", 256 + 100 + 300, 2 + 300, (256 * 64 + 100 * 10 + 300 * 1) / 656),
            ("bob", 16 + 12 + 20, 3, (16 * 8 + 12 * 4 + 20 * 10) / 48),  # The array is one submission.
            ("eve", 24, 1, 8),
            ("cy", 4 + 12, 1, 4),
            ("dee", 4, 1, 2),
        ],
        in_order=True,
    )


@asks("What is the one total")
def test_total(found):
    slurm = 24 + 4 + 256 + 16 + 8 + 4 + 100 + 4 + 12 + 20
    assert_rows(found, "scheduler jobs core_hours gpu_hours", [("slurm", 9, slurm, 4), ("sge", 300, 300, 0)])


@asks("What does each department owe")
def test_what_is_owed(found):
    assert_rows(
        found,
        "department resource rate amount",
        [
            ("Physics", "core_hour", 0.1, (256 + 16 + 8 + 4 + 10) * 0.1),
            ("Physics", "core_hour", 0.2, 10 * 0.2),
            ("Physics", "gpu_hour", 1, 4 * 1),
            ("Chemistry", "core_hour", 0.1, 70 * 0.1),
            ("Chemistry", "core_hour", 0.05, 300 * 0.05),
            ("Grant", "core_hour", 0.1, 30 * 0.1),
            ("Biology", "core_hour", 0.1, (4 + 4 + 12) * 0.1),
        ],
    )


@asks("A user moved")
def test_who_pays(found):
    assert_rows(
        found,
        "department period amount",
        [("Physics", MARCH, 256 * 0.1), ("Chemistry", MARCH, 0.7 * 100 * 0.1), ("Grant", MARCH, 0.3 * 100 * 0.1)],
    )


@asks("Why is March different")
def test_the_invoice(found):
    """A change after the closing needs another build, so test_charges.py asks this again with corrections."""
    assert_rows(
        found.unique(["period", "is_correction", "is_closed"]), "period is_correction is_closed", [(MARCH, 0, 1)]
    )
    assert_rows(
        found,
        "department resource rate amount",
        [
            ("Physics", "core_hour", 0.1, (256 + 16 + 8 + 4) * 0.1),
            ("Physics", "gpu_hour", 1, 4 * 1),
            ("Chemistry", "core_hour", 0.1, 70 * 0.1),
            ("Chemistry", "core_hour", 0.05, 300 * 0.05),
            ("Grant", "core_hour", 0.1, 30 * 0.1),
            ("Biology", "core_hour", 0.1, (2 + 4 + 6) * 0.1),
        ],
    )


@asks("Which jobs are behind")
def test_the_jobs_behind_a_line(found):
    assert_rows(
        found,
        "job_id array_index outcome quantity amount line_number",
        [
            ("3", None, "completed", 256, 25.6, 4),
            ("4", None, "timeout", 16, 1.6, 6),
            ("5", 1, "completed", 8, 0.8, 8),
            ("5", 2, "node_failure", 4, 0.4, 9),
        ],
    )


@asks("What does each faculty owe")
def test_faculties(found):
    assert_rows(
        found,
        "level_1 pi amount",
        [("Science", "bob", 284 * 0.1 + 4), ("Science", "flo", 100 * 0.1 + 300 * 0.05), ("Life", "eve", 12 * 0.1)],
    )


@asks("What was refunded")
def test_refunds(found):
    assert_rows(found, "pi reason period amount", [("eve", "Teaching", date(2023, 3, 1), -2)])


@asks("How many service units")
def test_service_units(found):
    assert_rows(found, "pi service_units", [("bob", 284 + 4 * 10), ("flo", 100 + 300 * 0.5), ("eve", 12)])


@asks("Which grants will run out")
def test_grants(found):
    # Both are half over. At 10.8 a day, the 176 that Bob has left last into a 17th day.
    assert_rows(
        found,
        "pi used pace exhausted_on expiring_unused",
        [("bob", 324, 324 / 500 * 2, date(2024, 4, 17), 0), ("eve", 10, 0.2, None, 80)],
    )


@asks("What must we charge")
def test_recovery(found):
    # In 2024, fir has 414 core-hours at 0.10, 10 at 0.20 and 4 GPU-hours at 1, and elm 300 core-hours at 0.05.
    scale = 250_000 / (41.4 + 2 + 4 + 15)
    assert found["trial_amount"].sum() == 250_000
    assert sorted(map(float, found["trial_rate"])) == pytest.approx([rate * scale for rate in (0.05, 0.1, 0.2, 1)])


@asks("What are the median")
def test_percentiles_of_waits(found):
    assert_rows(
        found,
        "cluster queue size_bucket runs p50_wait_seconds p95_wait_seconds",
        [
            ("fir", "batch", "2", 1, 0, 0),
            ("fir", "batch", "3-4", 3, HOUR, HOUR),  # 0, 1 and 1 h. The array's second task is left out.
            ("fir", "batch", "5-8", 1, 0, 0),
            ("fir", "batch", "9-16", 2, (1 + 3) / 2 * HOUR, (1 + 0.95 * (3 - 1)) * HOUR),
            ("fir", "batch", "33-64", 1, 2 * HOUR, 2 * HOUR),
            ("fir", "gpu", "5-8", 1, HOUR, HOUR),
            ("elm", "all.q", "1", 300, 0, 0),
        ],
    )


@asks("How many jobs and cores were queued")
def test_the_queue_by_hour(found):
    assert_rows(
        found.filter(found["peak_queued_jobs"] > 0),
        "cluster period mean_queued_jobs mean_queued_cores",
        [("fir", at(4, 8), 1, 64), ("fir", at(4, 9), 1, 64), ("fir", at(4, 11), 1, 8)],
    )


@asks("Was my wait")
def test_whose_fault_a_wait_was(found):
    assert_rows(
        found, "cluster mean_wait_seconds mean_eligible_wait_seconds", [("fir", (2 + 1) / 2 * HOUR, (1 + 1) / 2 * HOUR)]
    )


@asks("Did a change of policy")
def test_slowdown(found):
    assert_rows(
        found.filter(period=MARCH),
        "group wall_time_bucket size_bucket median_bounded_slowdown",
        [
            ("lab", "1-5 h", "33-64", (2 + 4) / 4),
            ("lab", "10-18 h", "9-16", (1 + 10) / 10),
            ("lab", "1-5 h", "3-4", (1 + (1 + 3) / 3) / 2),
            ("optics", "1-5 h", "5-8", (1 + 2) / 2),
            ("optics", "1-5 h", "3-4", ((1 + 2) / 2 + (2 + 1) / 1) / 2),
        ],
    )


@asks("Who wastes the most memory")
def test_wasted_memory(found):
    # Job 3 used 32 GiB of 128, job 7 used 10 of 20, and job 4 used 16 of 32. No other was measured.
    assert_rows(
        found.head(2),
        "user cluster wasted_gib_hours requested_gib_per_core p95_gib_per_core",
        [
            ("user008", "fir", 96 * 4 + 10 * 10, 2, 2 * (0.25 + 0.95 * (0.5 - 0.25))),
            ("bob", "fir", 16 * 2, 4, 4 * 0.5),
        ],
        in_order=True,
    )
    assert found["wasted_gib_hours"].to_list()[2:] == [None] * 4


@asks("Who asks for 64 cores")
def test_idle_cores(found):
    assert_rows(
        found,
        "user size_bucket cpu_efficiency wasted_core_hours doubtful_wasted_core_hours",
        [("user008", "33-64", 4 / 256, 256 - 4, 0)],
    )


@asks("Who overstates wall time")
def test_wall_time(found):
    assert_rows(
        found.head(2),
        "user wall_efficiency timeouts timeout_core_hours",
        [("user008", (4 + 10) / (16 + 20), 0, 0), ("bob", 2 / 4, 1, 16)],  # A timeout is no good estimate.
        in_order=True,
    )


@asks("Who holds the GPUs")
def test_gpus(found):
    assert_rows(found, "user_name gpu_type gpu_hours_held sampled_percent_busy", [("bob", "a100", 2 * 2, 150 / 2)])


@asks("How full was each cluster")
def test_utilization(found):
    hours, hours_up, batch = 31 * 24, 30 * 24, 2 + 256 + 8 + 4 + 100 + 4 + 6
    assert_rows(
        found.filter(period=MARCH),
        "cluster queue utilization available_utilization gpu_utilization",
        [
            ("fir", "batch", batch / (80 * hours), batch / (80 * hours_up), None),
            ("fir", "gpu", 16 / (20 * hours), 16 / (20 * hours_up), 4 / (4 * hours)),
            ("elm", "all.q", 300 / (20 * hours), 300 / (20 * hours), None),
        ],
    )


@asks("What was the peak")
def test_peaks(found):
    assert_rows(
        found,
        "peak_cores peak_cores_at peak_gpus peak_gpus_at peak_running_jobs peak_running_jobs_at",
        [(64 + 8, at(4, 12), 2, at(4, 12), 10, at(1, 2))],
    )


@asks("Do we lack cores")
def test_states_of_cores(found):
    # elm's logs span 30 days and an hour, on 20 cores, and none of its jobs waited.
    states = [("busy", 300), ("down", 0), ("no_demand", 721 * 20 - 300), ("nothing_fits", 0), ("held_back", 0)]
    assert_rows(found.filter(cluster="elm"), "state core_hours", states, in_order=True)


@asks("Is memory the real limit")
def test_idle_cores_beside_a_queue(found):
    # Jobs waited for 3 hours on 4 March, 2 on the 11th, 1 on the 18th, 1 on the 31st and 3 on 30 June.
    # In one of those hours job 3 ran, and in another task 5_1.
    assert_rows(
        found,
        "cluster hours_with_a_queue share_of_cores_idle share_of_memory_held",
        [("fir", 10, 1 - (64 + 4) / (10 * 100), (128 + 8) / (10 * 400))],
    )


@asks("What should we buy")
def test_other_sizes(found):
    # Job 3 is held for an hour on any machine. All other waits in the log had no cause that it shows.
    hours = [("logged", 100, 8), ("replayed", 100, 1), ("replayed", 110, 1), ("replayed", 125, 1)]
    expected = [(scenario, cores, waited * HOUR / 7) for scenario, cores, waited in hours]
    assert_rows(found, "scenario cores mean_wait_seconds", expected, in_order=True)


@asks("How long will a job")
def test_expected_wait(found):
    assert_rows(found, "size_class similar_runs median_wait_seconds bound_wait_seconds", [("3-4", 4, HOUR, None)])


@asks("When is the best maintenance window")
def test_hours_of_the_week(found):
    columns = "cluster weekday_name hour_of_day cores_in_use gpus_in_use share_of_hours_with_a_queue"
    # elm's busiest hours, of which one Wednesday in four is lost. fir's logs span 70 Mondays.
    assert_rows(found.filter(cluster="elm", hour_of_day=2).head(1), columns, [("elm", "Wednesday", 2, 30 / 4, 0, 0)])
    assert_rows(found.tail(1), "cluster weekday_name cores_in_use", [("fir", "Monday", (64 + 8 + 10) / 70)])
    assert_rows(
        found.filter(found["hour_of_day"].is_in([9, 12]), cluster="fir", weekday_name="Monday"),
        columns,
        [("fir", "Monday", 9, 0, 0, 3 / 70), ("fir", "Monday", 12, (64 + 8 + 10) / 70, 2 / 70, 0)],
    )


@asks("Which nodes kill jobs")
def test_bad_nodes(found):
    # n2 lost user008's one run there, and one of bob's two. Each rate has one more run below the line.
    suspicion = round((1 / (1 + 1) + 1 / (2 + 1)) / 2, 6)
    columns = "cluster host runs node_failures lost_core_hours suspicion"
    assert_rows(found.head(1), columns, [("fir", "n2", 3, 2, 100 + 4, suspicion)])
    assert_rows(
        found[1:], columns, [("fir", "g1", 1, 0, 16, 0), ("fir", "n1", 6, 0, 0, 0), ("elm", "n1", 300, 0, 0, 0)]
    )


@asks("Is that dip real")
def test_lost_days(found):
    assert_rows(found.filter(cluster="elm"), "period status runs_ended usual_runs", [(march(20), "missing", 0, 10)])
    assert_rows(found.filter(cluster="fir"), "period status", [(march(25), "outage")])


@asks("Why does your total differ")
def test_other_tools_totals(found):
    ours = 2 + 256 + 16 + 8 + 4 + 100 + 4 + 6
    # Job 2 has 2 core-hours in February. Job 8 has 6 in April, and in March was suspended for half an hour on 4 cores.
    assert_rows(
        found,
        "cluster ours_and_sreport by_start_as_qacct by_end_as_ubmod earlier_attempts_that_xdmod_drops "
        "suspension_that_xdmod_adds estimated lines_rejected",
        [("fir", ours, ours - 2 + 6, ours + 2 - 6, 4, 0.5 * 4, None, 0), ("elm", 300, 300, 300, None, 0, None, 1)],
    )


def test_the_demo_which_the_page_is_written_for_has_rows_for_each(demo_db):
    assert [question for question in ANSWERS if answer(demo_db, question).is_empty()] == []


def test_the_bridge_agrees_with_the_helpers(demo_db):
    bridge = answer(demo_db, "Why does your total differ")
    for attribute, column in {
        "spread": "ours_and_sreport",
        "start": "by_start_as_qacct",
        "end": "by_end_as_ubmod",
    }.items():
        total = connect(demo_db).usage(start="2024-03-01", end="2024-03-31", attribute=attribute)["core_hours"].item()
        assert bridge[column].sum() == pytest.approx(total)


def test_the_demos_bad_node_is_found(demo_db):
    assert answer(demo_db, "Which nodes kill jobs").row(0)[:2] == ("node007", "alder")
