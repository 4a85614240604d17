"""EASY backfilling on one pool of cores and GPUs. All amounts and times are whole numbers.

No step walks the queue, which on too small a machine holds most of the log.
"""

from array import array
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

import polars as pl

_ABSENT = 2**62
_ANY_LIMIT = _ABSENT - 1


def start_times(jobs: pl.DataFrame, cores: int, gpus: int) -> pl.Series:
    """`jobs` are in the order of the queue, and each fits the empty machine.

    They have `ready`, `length`, `cores`, `gpus`, and a `limit` that is at least the length.
    """
    machine = _Machine(jobs, cores, gpus)
    machine.run(
        _numbers(jobs.select(pl.arg_sort_by("ready", maintain_order=True)).to_series()), _numbers(jobs["ready"])
    )
    return pl.Series(machine.starts, dtype=pl.Int64)


def _numbers(column: pl.Series) -> Sequence[int]:
    """A fifth of the size of a list."""
    return array("q", column)


class _Shape:
    """The jobs of one size in the order of the queue, and a tree of the least limit among those that wait."""

    def __init__(self, cores: int, gpus: int, jobs: Sequence[int]) -> None:
        self.cores, self.gpus, self._jobs = cores, gpus, jobs
        self._first_leaf = 1 << (len(jobs) - 1).bit_length()
        self.least = array("q", [_ABSENT]) * (2 * self._first_leaf)

    def note(self, job: int, limit: int) -> None:
        least, node = self.least, self._first_leaf + bisect_left(self._jobs, job)
        while node and least[node] != limit:
            least[node] = limit
            if least[node ^ 1] < limit:
                limit = least[node ^ 1]
            node >>= 1

    def first_within(self, limit: int) -> int:
        least, node = self.least, 1
        while node < self._first_leaf:
            node = 2 * node + (least[2 * node] > limit)
        return self._jobs[node - self._first_leaf]


class _Limits:
    """When the running jobs must end. It keeps its place, since one reservation is seldom far from the last."""

    def __init__(self, cores: int, gpus: int) -> None:
        self._times: list[int] = []
        self._released: dict[int, list[int]] = {}
        self._horizon = -_ABSENT
        self._cores_then, self._gpus_then = cores, gpus

    def change(self, time: int, cores: int, gpus: int) -> None:
        if (released := self._released.get(time)) is None:
            released = self._released[time] = [0, 0]
            insort(self._times, time)
        released[0] += cores
        released[1] += gpus
        if released == [0, 0]:
            del self._released[time], self._times[bisect_left(self._times, time)]
        if time > self._horizon:
            self._cores_then -= cores
            self._gpus_then -= gpus

    def reservation(self, cores: int, gpus: int) -> tuple[int, int, int]:
        """For a job that does not fit now: the earliest time at which it must, and the cores and GPUs spare then."""
        times, released = self._times, self._released
        passed, spare_cores, spare_gpus = (
            bisect_right(times, self._horizon),
            self._cores_then - cores,
            self._gpus_then - gpus,
        )
        while spare_cores >= 0 and spare_gpus >= 0:
            passed -= 1
            spare_cores -= released[times[passed]][0]
            spare_gpus -= released[times[passed]][1]
        while spare_cores < 0 or spare_gpus < 0:
            spare_cores += released[times[passed]][0]
            spare_gpus += released[times[passed]][1]
            passed += 1
        self._horizon, self._cores_then, self._gpus_then = times[passed - 1], spare_cores + cores, spare_gpus + gpus
        return self._horizon, spare_cores, spare_gpus


class _Machine:
    def __init__(self, jobs: pl.DataFrame, cores: int, gpus: int) -> None:
        self._free_cores, self._free_gpus = cores, gpus
        self._length, self._limit = _numbers(jobs["length"]), _numbers(jobs["limit"])
        sizes = jobs.select("cores", "gpus").with_row_index("job")
        self._shapes = [_Shape(cores, gpus, _numbers(members)) for cores, gpus, members in _by_size(sizes)]
        self._shape_cores = [each.cores for each in self._shapes]
        self._shape_of = _numbers(sizes.select(pl.struct("cores", "gpus").rank("dense") - 1).to_series())
        self._limits = _Limits(cores, gpus)
        self._ends: list[tuple[int, int]] = []
        self._waiting_shapes: list[int] = []
        self._is_noted = bytearray(len(jobs))
        self.starts = array("q", [_ABSENT]) * len(jobs)

    def run(self, arrivals: Sequence[int], ready: Sequence[int]) -> None:
        ends, starts, shapes, shape_of = self._ends, self.starts, self._shapes, self._shape_of
        queue: list[int] = []
        arrived = noted = 0
        next_ready = ready[arrivals[0]] if arrivals else _ABSENT
        while queue or next_ready < _ABSENT:
            now = min(next_ready, ends[0][0]) if ends else next_ready
            while ends and ends[0][0] == now:
                job = heappop(ends)[1]
                self._hold(job, -1)
            while next_ready == now:
                heappush(queue, arrivals[arrived])
                arrived += 1
                next_ready = ready[arrivals[arrived]] if arrived < len(arrivals) else _ABSENT
            while queue:
                if starts[queue[0]] == _ABSENT:
                    first = shapes[shape_of[queue[0]]]
                    if first.cores > self._free_cores or first.gpus > self._free_gpus:
                        # Only jobs that are still waiting now need a place in the trees.
                        for job in arrivals[noted:arrived]:
                            if starts[job] == _ABSENT:
                                self._note(job, self._limit[job])
                        self._backfill(now, first)
                        break
                    self._start(queue[0], now)
                heappop(queue)
            noted = arrived

    def _backfill(self, now: int, first: _Shape) -> None:
        """What is free or spare only shrinks, so taking the first job that may start each time keeps the order."""
        while narrow := bisect_left(self._waiting_shapes, bisect_right(self._shape_cores, self._free_cores)):
            reserved_at, spare_cores, spare_gpus = self._limits.reservation(first.cores, first.gpus)
            chosen = _ABSENT
            for number in self._waiting_shapes[:narrow]:
                shape = self._shapes[number]
                longest = _ANY_LIMIT if shape.cores <= spare_cores and shape.gpus <= spare_gpus else reserved_at - now
                if shape.least[1] <= longest and shape.gpus <= self._free_gpus:
                    chosen = min(chosen, shape.first_within(longest))
            if chosen == _ABSENT:
                return
            self._start(chosen, now)

    def _start(self, job: int, now: int) -> None:
        self.starts[job] = now
        heappush(self._ends, (now + self._length[job], job))
        self._hold(job, 1)
        if self._is_noted[job]:
            self._note(job, _ABSENT)

    def _hold(self, job: int, sign: int) -> None:
        shape = self._shapes[self._shape_of[job]]
        cores, gpus = sign * shape.cores, sign * shape.gpus
        self._free_cores -= cores
        self._free_gpus -= gpus
        self._limits.change(self.starts[job] + self._limit[job], cores, gpus)

    def _note(self, job: int, limit: int) -> None:
        number = self._shape_of[job]
        shape = self._shapes[number]
        if shape.least[1] == _ABSENT:
            insort(self._waiting_shapes, number)
        shape.note(job, limit)
        self._is_noted[job] = True
        if shape.least[1] == _ABSENT:
            del self._waiting_shapes[bisect_left(self._waiting_shapes, number)]


def _by_size(sizes: pl.DataFrame) -> Iterator[tuple[int, int, pl.Series]]:
    grouped = sizes.group_by("cores", "gpus").agg("job").sort("cores", "gpus")
    return zip(grouped["cores"], grouped["gpus"], grouped["job"], strict=True)
