"""Logs of any size, with their true totals. Simulating is slow, so one simulation is repeated later in time."""

import json
import re
import tempfile
from dataclasses import asdict, astuple, dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from jobmart.demo.centre import write_logs
from jobmart.demo.simulation import Totals
from jobmart.demo.workload import Cluster

MILLION, JOBS_A_DAY = 1_000_000, 30_000
DAYS_A_MILLION = 35
# The simulation's winter zone. With no summer time in it, a copy's local stamps stay true.
INPUT_ZONE = "Etc/GMT+5"
_LARGE = Cluster("large", "sge", nodes=600, cores_per_node=32, gpu_nodes=40, users=600, demand=0.7, mean_hours=1.3)
_FIRST_TIME = 1_700_000_000
# What moves in a copy: job numbers, times, and the dates of PBS's stamps.
_MOVING = {
    "sge": rb"(?<=:)(\d+(?=:[a-z]+-1\d\d:0:)|170\d{7}(?=:))",
    "pbs-pro": rb"(?m)(^\d\d/\d\d/\d{4}|(?<=;.;)\d+|(?<==)170\d{7}(?=\s))",
    "slurm": rb"(?m)(^\d+|(?<=\|)170\d{7}(?=\|))",
}


def added(*parts: Totals) -> Totals:
    return Totals(*map(sum, zip(*map(astuple, parts), strict=True)))


@dataclass(frozen=True)
class Log:
    """A simulation in one file, which is reused if an earlier run left it in the folder."""

    dialect: str
    jobs: int
    folder: Path
    days_earlier: int = 0
    """Moves all of its copies back in time, since a run in the future gets no date."""

    @property
    def path(self) -> Path:
        path = self.folder / f"{self.dialect}-{self.jobs}.log"
        if not path.with_suffix(".json").exists():
            cluster = replace(_LARGE, dialect=self.dialect, requeues=self.dialect != "yarn")
            with tempfile.TemporaryDirectory(dir=self.folder) as days, path.open("wb") as whole:
                totals = write_logs(cluster, Path(days), seed=1, jobs=self.jobs)
                whole.writelines(day.read_bytes() for day in sorted(Path(days).iterdir()))
            path.with_suffix(".json").write_text(json.dumps(asdict(totals)))
        return path

    @property
    def totals(self) -> Totals:
        return Totals(**json.loads(self.path.with_suffix(".json").read_text()))

    def write_copy(self, file: BinaryIO, days_later: int) -> None:
        """The same jobs some days later, under new numbers."""
        days = days_later - self.days_earlier
        for texts, tokens in self._pieces:
            is_date = pc.match_substring(tokens, "/")
            numbers = pc.if_else(is_date, "0", tokens).cast(pa.int64())
            shifts = pc.if_else(pc.greater(numbers, _FIRST_TIME), days * 86400, days_later * JOBS_A_DAY)
            dates = pc.unique(tokens.filter(is_date))
            later = [datetime.strptime(each, "%m/%d/%Y") + timedelta(days) for each in dates.to_pylist()]
            moved_dates = pa.array([f"{each:%m/%d/%Y}" for each in later], pa.string()).take(pc.index_in(tokens, dates))
            moved = pc.coalesce(moved_dates, pc.add(numbers, shifts).cast(pa.string()), "")
            joined = pc.binary_join_element_wise(texts, moved, "")
            file.write(joined.buffers()[2][: pc.sum(pc.binary_length(joined)).as_py()])

    @cached_property
    def _pieces(self) -> list[tuple[pa.Array, pa.Array]]:
        """The log as stretches of fixed text, each with the token that follows it."""
        pieces = []
        with self.path.open("rb") as log:
            while text := log.read(64 << 20) + log.readline():
                parts = re.split(_MOVING[self.dialect], text)
                pieces.append((pa.array(parts[::2], pa.string()), pa.array([*parts[1::2], None], pa.string())))
        return pieces


def write_millions(million: Log, path: Path, numbers: range) -> Totals:
    with path.open("wb") as file:
        for number in numbers:
            million.write_copy(file, number * DAYS_A_MILLION)
    return added(*[million.totals] * len(numbers))
