"""Run dbt's data tests, and fetch the rows that fail them."""

import json
from dataclasses import dataclass
from typing import Any

from jobmart.pipeline.dbt_runner import run_dbt
from jobmart.pipeline.listener import Listener, Progress
from jobmart.settings import Settings
from jobmart.store.connections import Writer, require_warehouse, writing
from jobmart.store.freshness import marts_are_behind
from jobmart_loaders import JobmartError

_RESULTS = "run_results.json"


@dataclass(frozen=True)
class Failure:
    test: str
    problem: str
    columns: list[str]
    rows: list[tuple[Any, ...]]


def run_data_tests(settings: Settings, listener: Listener, rows_shown: int) -> tuple[int, list[Failure]]:
    """How many tests ran, and those that did not pass."""
    require_warehouse(settings)
    with writing(settings, "check") as writer:
        with writer.connect() as connection:
            if marts_are_behind(connection):
                raise JobmartError("the marts are behind the loaded records. Run `jobmart build`, then check again.")
        with listener.progress("Checking") as progress:
            return _run_tests(writer, rows_shown, progress)


def _run_tests(writer: Writer, rows_shown: int, progress: Progress) -> tuple[int, list[Failure]]:
    run = run_dbt(writer, ["test", "--exclude-resource-type", "unit_test"], progress, artifacts=[_RESULTS])
    every = json.loads(run.artifacts[_RESULTS])["results"] if run.artifacts else []
    results = [result for result in every if result["unique_id"].startswith("test.")]
    if not results:
        raise JobmartError("the tests could not be run.\n" + "\n".join(run.errors[:1]))
    failures = []
    with writer.connect() as connection:
        for result in results:
            name = result["unique_id"].split(".")[2]
            if result["status"] in ("fail", "warn"):
                sample = connection.sql(result["compiled_code"]).limit(rows_shown).select("columns(*)::varchar")
                count = result["failures"]
                problem = f"{count:,} failing row{'s' * (count != 1)}"
                failures.append(Failure(name, problem, sample.columns, sample.fetchall()))
            elif result["status"] != "pass":
                failures.append(Failure(name, result["message"] or result["status"], [], []))
    return len(results), failures
