"""One more day onto a large warehouse: its load, and the copies after it."""

import sys
from collections.abc import Generator, Iterator
from pathlib import Path
from statistics import median

import click

import jobmart
from benchmarks.bench import GIB, Bench, Figure
from benchmarks.logs import INPUT_ZONE, added
from benchmarks.measuring import Site, timed
from jobmart.demo.simulation import Totals

_COPIES = {"publish": "published.duckdb", "export": "exported"}


def one_more_day(bench: Bench, large: Site, totals: Totals, days_later: int) -> Generator[Figure, None, float]:
    """Three days in turn, by their median, which it returns."""
    small = bench.site("small")
    days = [bench.day(days_later + number) for number in range(4)]
    small.load(*days[0])
    seconds = []
    for count, (path, day) in enumerate(days[1:], 1):
        costs = small.load(path, added(*[day] * (count + 1))), large.load(path, added(totals, *[day] * count))
        importing = timed([sys.executable, "-c", "import dbt.cli.main"], bench.scratch)
        seconds.append([cost.seconds for cost in (*costs, importing)])
    onto_small, onto_large, imported = map(median, zip(*seconds, strict=True))
    measured = f"{onto_large:.1f} s"
    yield Figure("one more day", measured, onto_large / onto_small, f"onto 30,000 jobs, {onto_small:.1f} s", "<= 1.5")
    yield Figure("one more day", measured, onto_large / imported, f"importing dbt, {imported:.1f} s", "<= 3")
    return float(onto_large)


def first_copies(site: Site) -> Iterator[Figure]:
    for command, place in _COPIES.items():
        cost = site.run(command, place)
        _hold_against(site.folder / place, site.db)
        yield Figure(f"the first {command}", f"{cost.seconds:.0f} s, {cost.peak_bytes / GIB:.2f} GiB at most")


def copies(bench: Bench, site: Site, days_later: int) -> Iterator[Figure]:
    first = {command: site.run(command, place) for command, place in _COPIES.items()}
    site.run("load", bench.day(days_later)[0], "--input-timezone", INPUT_ZONE)
    for command, place in _COPIES.items():
        later, path = site.run(command, place), site.folder / place
        _hold_against(path, site.db)
        size = sum(file.stat().st_size for file in (path, *path.rglob("*"))) / GIB
        against = f"the first, {first[command].seconds:.0f} s and {first[command].peak_bytes / GIB:.2f} GiB at most"
        measured = f"{later.seconds:.1f} s, {size:.1f} GiB on disk"
        yield Figure(f"{command} after a day", measured, later.seconds / first[command].seconds, against, "<= 0.3")


def _hold_against(copy: Path, db: Path) -> None:
    for mart in ("fct_job_run", "fct_usage_daily", "fct_run_finding"):
        query = f"select count(*), bit_xor(hash(user_name, queue_name, cluster)) from {mart}"
        if jobmart.connect(copy).sql(query).rows() != jobmart.connect(db).sql(query).rows():
            raise click.ClickException(f"{copy} does not have the warehouse's {mart}")
