"""The helpers' times, in scans: plain sums by user over fct_job_run."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import jobmart
from benchmarks.bench import GIB, Figure
from benchmarks.measuring import Site, timed

Question = tuple[str, Mapping[str, object]]

_GROUPINGS = ("user", "pi", "department", "account", "queue", "host", "cluster")
_RATIOS_OF_EFFICIENCY = "cpu_efficiency,memory_efficiency,wall_efficiency,wasted_core_hours"
# Each with whether it asks for sums and ratios alone.
_BY_EACH_GROUPING: list[tuple[Question, bool]] = [
    (("usage", {}), True),
    (("failures", {}), True),
    (("energy", {}), True),
    (("charges", {}), True),
    (("efficiency", {"columns": _RATIOS_OF_EFFICIENCY}), True),
    (("efficiency", {}), False),
    (("waits", {}), False),
    (("usage", {"statistics": "jobs_running"}), False),
    (("usage", {"statistics": "submissions"}), False),
    (("timeline", {"period": "month"}), False),
]
_OTHERS: list[Question] = [
    ("timeline", {"by": "cluster"}),
    ("timeline", {"by": "queue"}),
    ("utilization", {"by": "cluster"}),
    ("utilization", {"by": "queue"}),
    ("coverage", {"by": "cluster"}),
    ("usage", {"by": "user", "where": "gpus>0"}),
    ("jobs", {"where": ["user=user001", "gpus>0", "wall_hours>2"]}),
    ("usage", {"by": "user", "statistics": "all"}),
    ("advice", {}),
]


def over_all_history(site: Site, memory: str, groupings: Sequence[str] = _GROUPINGS) -> Iterator[Figure]:
    for (name, given), is_sum in _BY_EACH_GROUPING:
        chosen = [by for by in groupings if by != "host" or name not in ("charges", "timeline")]
        targets = [
            30 if name == "timeline" and by not in ("cluster", "queue") else 2 if is_sum and by != "host" else 10
            for by in chosen
        ]
        yield from _in_scans(site, [(name, {**given, "by": by}) for by in chosen], targets, memory)
    # The job that waited longest has the most other runs to be held against.
    (job_id,) = jobmart.connect(site.db).jobs(where="array_index=", sort="wait_seconds", top=1)["job"]
    others = [*_OTHERS, ("allocations", {}), ("job", {"job_id": job_id})]
    yield from _in_scans(site, others, [10] * len(others), memory)


def for_one_month(large: Site, small: Site, month: str) -> Iterator[Figure]:
    """`small` holds little but that month."""
    asked: list[Question] = [(name, {**given, "by": "user"}) for (name, given), _ in _BY_EACH_GROUPING]
    asked += [("usage", {"by": "host"}), ("failures", {"by": "host"}), *_OTHERS]
    questions = [(name, {**given, "month": month}) for name, given in asked]
    (_, *among_all), (_, *alone) = (_seconds(site, questions)[0] for site in (large, small))
    for question, seconds, least in zip(questions, among_all, alone, strict=True):
        yield Figure(_title(question), f"{seconds:.2f} s", seconds / least, f"that month alone, {least:.2f} s", "<= 2")


def beside_qacct(site: Site, qacct: float | None) -> Iterator[Figure]:
    (_, usage), _ = _seconds(site, [("usage", {"by": "user"})])
    against = f"faster than qacct -o, {qacct:.1f} s" if qacct else "skipped: qacct is not installed"
    yield Figure("usage(by=user)", f"{usage:.2f} s", qacct and qacct / usage, against)


def _in_scans(site: Site, questions: Sequence[Question], targets: Sequence[int], memory: str) -> Iterator[Figure]:
    (scan, *timings), peak_bytes = _seconds(site, questions)
    for question, seconds, target in zip(questions, timings, targets, strict=True):
        yield Figure(_title(question), f"{seconds:.2f} s", seconds / scan, f"the scan, {scan:.2f} s", f"<= {target}")
    yield Figure("these together", f"{peak_bytes / GIB:.2f} GiB at most", target=memory)


def _seconds(site: Site, questions: Sequence[Question]) -> tuple[list[float], int]:
    """The scan's and each question's, and the peak of memory."""
    command = [sys.executable, "-m", "benchmarks.asking", site.db, json.dumps(questions)]
    peak_bytes = timed(command, Path(__file__).parents[1]).peak_bytes
    return json.loads((site.folder / "timings.json").read_text()), peak_bytes


def _title(question: Question) -> str:
    name, given = question
    return f"{name}({', '.join(f'{option}={str(value)[:14]}' for option, value in given.items())})"
