import random

import polars as pl
import pytest

from jobmart.helpers.backfilling import start_times

COLUMNS = ("ready", "length", "limit", "cores", "gpus")


def starts(jobs, cores, gpus=0):
    rows = [(*job, 0)[:5] for job in jobs]
    return start_times(pl.DataFrame(rows, dict.fromkeys(COLUMNS, pl.Int64), orient="row"), cores, gpus).to_list()


@pytest.mark.parametrize(
    ("jobs", "expected"),
    [
        pytest.param([(0, 10, 10, 3), (1, 5, 5, 4), (2, 8, 8, 1)], [0, 10, 2], id="ends just at the reservation"),
        pytest.param([(0, 10, 10, 3), (1, 5, 5, 4), (2, 1, 9, 1)], [0, 10, 15], id="its limit counts, not its length"),
        pytest.param([(0, 4, 10, 3), (1, 5, 5, 4), (2, 8, 8, 1)], [0, 10, 2], id="so do those of the running"),
        pytest.param([(0, 10, 10, 2), (1, 5, 5, 3), *[(2, 99, 99, 1)] * 2], [0, 10, 2, 15], id="spare cores run out"),
        pytest.param(
            [(0, 10, 10, 2), (1, 5, 5, 3), (2, 3, 3, 1), (2, 99, 99, 1)], [0, 10, 2, 2], id="short takes none"
        ),
        pytest.param([(0, 10, 10, 4), (10, 5, 5, 4)], [0, 10], id="ends come before submissions"),
        pytest.param([(0, 0, 5, 3), (0, 9, 9, 4), (0, 5, 5, 1)], [0, 5, 0], id="no length ends after the pass"),
        pytest.param([(7, 5, 5, 4), (0, 10, 10, 4), (1, 5, 5, 4)], [10, 0, 15], id="released, it has its old place"),
    ],
)
def test_each_rule_on_four_cores(jobs, expected):
    assert starts(jobs, 4) == expected


def test_gpus_are_reserved_too():
    """The second job waits for both GPUs. The third would keep one too long, and the fourth needs none."""
    assert starts([(0, 10, 10, 1, 1), (1, 5, 5, 1, 2), (2, 20, 20, 1, 1), (2, 20, 20, 1, 0)], 8, 2) == [0, 10, 15, 2]


def by_the_book(jobs, size):
    """The rules as they are written, with no thought of speed."""
    started, running, now = {}, [], -1

    def free(among):
        return [size[kind] - sum(jobs[job][3 + kind] for job in among) for kind in (0, 1)]

    def fits(job, room):
        return jobs[job][3] <= room[0] and jobs[job][4] <= room[1]

    def free_at(time):
        return free([job for job in running if started[job] + jobs[job][2] > time])

    while len(started) < len(jobs):
        now = min([started[job] + jobs[job][1] for job in running] + [each[0] for each in jobs if each[0] > now])
        running[:] = [job for job in running if started[job] + jobs[job][1] > now]
        reserved = spare = None
        for job in (job for job, each in enumerate(jobs) if each[0] <= now and job not in started):
            if not fits(job, free(running)):
                if reserved is None:
                    reserved = min(at for x in running if fits(job, free_at(at := started[x] + jobs[x][2])))
                    spare = [has - needs for has, needs in zip(free_at(reserved), jobs[job][3:], strict=True)]
                continue
            if reserved is not None and now + jobs[job][2] > reserved:
                if not fits(job, spare):
                    continue
                spare = [has - needs for has, needs in zip(spare, jobs[job][3:], strict=True)]
            started[job] = now
            running.append(job)
    return [started[job] for job in range(len(jobs))]


@pytest.mark.parametrize("seed", range(30))
def test_the_fast_way_is_the_plain_way(seed):
    chance, jobs = random.Random(seed), []
    for number in range(120):
        length, held_for = chance.choice((0, 1, 5, chance.randrange(40))), chance.choice((0, 0, 0, 30))
        size = chance.choice((1, 1, 2, 3, 5, 8, 12)), chance.choice((0, 0, 0, 1, 3))
        jobs.append((number // 3 * (seed % 9) + held_for, length, length + chance.choice((0, 3, 50)), *size))
    assert starts(jobs, 12, 3) == by_the_book(jobs, (12, 3))
