import random

import polars as pl
import pytest

from frames import HOUR, at, columns, frame
from jobmart.helpers import levels
from jobmart.helpers.selection import Selection
from jobmart.helpers.timeline import timeline


def ask(selection, hours, *runs):
    bins = [{"hour": at(hour), "period": at(hour), "hour_seconds": HOUR} for hour in range(hours)]
    spans = [
        {"user": user, "queued_at": at(queued), "started_at": at(start), "ended_at": at(end), "cores": cores}
        for user, queued, start, end, cores in runs
    ]
    runs = frame("fct_run_measure", *spans)
    return timeline(selection, frame("fct_cluster_hourly", *bins), runs, runs, pl.LazyFrame())


def test_an_end_comes_before_a_start_and_an_idle_hour_is_zero():
    answer = ask(Selection(["user"], "hour"), 3, ("ann", 0, 0, 0.5, 4), ("ann", 0, 0.5, 1.5, 6))
    assert columns(answer, "peak_cores mean_cores peak_cores_at peak_running_jobs mean_queued_cores peak_gpus") == [
        (6, 5, at(0.5), 1, 3, None),
        (6, 3, at(1), 1, 0, None),
        (0, 0, None, 0, 0, None),
    ]


@pytest.mark.parametrize("runs_at_once", [3, 1000])
def test_peaks_agree_with_counting_each_hour_however_time_is_cut(monkeypatch, runs_at_once):
    monkeypatch.setattr(levels, "RUNS_AT_ONCE", runs_at_once)
    chance = random.Random(2)
    runs = [(chance.choice(["ann", None]), *sorted(chance.choices(range(-2, 26), k=3)), n) for n in range(40)]
    expected = []
    for user in ("ann", None):
        held = [sum(run[4] for run in runs if run[0] == user and run[2] <= hour < run[3]) for hour in range(24)]
        queued = [sum(run[0] == user and run[1] <= hour < run[2] for run in runs) for hour in range(24)]
        expected.append((user, max(held), round(sum(held) / 24, 6), at(held.index(max(held))), max(queued)))
    answer = ask(Selection(["user"]), 24, *runs)
    assert columns(answer, "user peak_cores mean_cores peak_cores_at peak_queued_jobs") == expected
