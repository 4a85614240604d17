"""Each scenario yields its figures as it goes."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import click

import jobmart
from benchmarks import peers, questions
from benchmarks.bench import GIB, Bench, Figure
from benchmarks.growth import table_seconds, write_wide_jobs
from benchmarks.logs import DAYS_A_MILLION, JOBS_A_DAY, MILLION, Log, added, write_millions
from benchmarks.measuring import Cost, Site, floor_seconds
from benchmarks.nightly import copies, first_copies, one_more_day
from benchmarks.site_files import write_refunds
from jobmart.demo.simulation import Totals


def _whole_load(site: Site, log: Path, totals: Totals, jobs: int, target: str) -> tuple[Cost, list[Figure]]:
    floor, cost = median(floor_seconds(log) for _ in range(3)), site.load(log, totals)
    work = f"{site.dialect}, {jobs // MILLION} million"
    size = f"{cost.peak_bytes / GIB:.2f} GiB at most, {site.db.stat().st_size / jobs:.0f} B a job"
    return cost, [Figure(work, f"{cost.seconds:.1f} s, {size}", cost.seconds / floor, f"floor {floor:.1f} s", target)]


def million(bench: Bench) -> Iterator[Figure]:
    """Log to marts in each format."""
    sge_seconds = 0.0
    for dialect in ("sge", "pbs-pro", "slurm", "htcondor", "lsf", "yarn", "hpcpack", "swf"):
        log, site = Log(dialect, MILLION, bench.logs), bench.site(dialect, dialect)
        has_floor_target = dialect in ("sge", "pbs-pro", "slurm", "htcondor")
        cost, figures = _whole_load(site, log.path, log.totals, MILLION, "<= 10" * has_floor_target)
        yield from figures
        sge_seconds = sge_seconds or cost.seconds
        if not has_floor_target:
            yield Figure(dialect, f"{cost.seconds:.1f} s", cost.seconds / sge_seconds, "Grid Engine's time", "<= 3")
        if dialect in ("pbs-pro", "slurm"):  # Their copies work out the largest views.
            yield from first_copies(site)
        shutil.rmtree(site.folder)


def planning(bench: Bench) -> Iterator[Figure]:
    """A million jobs, beside their load. On the smaller machine, most of them wait at once."""
    log, site = Log("sge", MILLION, bench.logs), bench.site("planning")
    load = site.load(log.path, log.totals).seconds
    for command in ("replay", "replay --cores 110%", "replay --cores 25%", "idle", "expected-wait"):
        cost = site.run(*command.split())
        measured = f"{cost.seconds:.1f} s, {cost.peak_bytes / GIB:.2f} GiB at most"
        yield Figure(command, measured, cost.seconds / load, f"the load, {load:.1f} s", "< 1")


def parsing(bench: Bench) -> Iterator[Figure]:
    """PBS lines parsed and stored, beside pbsparse's parsing alone."""
    log = Log("pbs-pro", 10 * JOBS_A_DAY, bench.logs)
    ours, theirs = (
        bench.site("parsing", "pbs-pro").run("load", log.path, "--no-build"),
        peers.pbsparse_seconds(log.path),
    )
    against = f"faster than pbsparse, {theirs:.1f} s" if theirs else "skipped: pbsparse is not installed"
    yield Figure(
        f"pbs-pro, {log.jobs:,} jobs, no build", f"{ours.seconds:.1f} s", theirs and theirs / ours.seconds, against
    )


def files(bench: Bench) -> Iterator[Figure]:
    """A million jobs in 3,650 files."""
    log, folder = Log("sge", MILLION, bench.logs), bench.scratch / "daily"
    folder.mkdir()
    lines = log.path.read_bytes().splitlines(keepends=True)
    for number in range(3650):
        part = lines[len(lines) * number // 3650 : len(lines) * (number + 1) // 3650]
        (folder / f"{number:04}").write_bytes(b"".join(part))
    site = bench.site("many")
    one, many = bench.site("one").load(log.path, log.totals), site.load(folder, log.totals)
    yield Figure(
        "3,650 files", f"{many.seconds:.1f} s", many.seconds / one.seconds, f"one file, {one.seconds:.1f} s", "<= 1.5"
    )
    idle = site.load(folder, log.totals)
    path, totals = bench.day(DAYS_A_MILLION)
    day = site.load(path, added(log.totals, totals))
    yield Figure("nothing new in them", f"{idle.seconds:.2f} s", idle.seconds / day.seconds, "a day's load", "< 0.25")


def ten_million(dialect: str, bench: Bench) -> Iterator[Figure]:
    log, site = bench.scratch / "ten-million.log", bench.site("ten", dialect)
    source = Log(dialect, MILLION, bench.logs)
    totals = write_millions(source, log, range(10))
    yield from _whole_load(site, log, totals, 10 * MILLION, f"<= 5; 2 GiB; {250 if dialect == 'sge' else 350} B")[1]
    if dialect == "sge":
        yield from questions.beside_qacct(site, peers.qacct_seconds(log))
        yield from questions.over_all_history(site, "1 GiB")
        (month := bench.site("month")).load(source.path, source.totals)
        yield from questions.for_one_month(site, month, "2024-01")
        idle = site.load(log, totals)
        day = yield from one_more_day(bench, site, totals, 10 * DAYS_A_MILLION)
        yield Figure("nothing new in one file", f"{idle.seconds:.2f} s", idle.seconds / day, "a day's load", "< 0.25")
        yield from copies(bench, site, 10 * DAYS_A_MILLION + 4)


def slurm2sql(bench: Bench) -> Iterator[Figure]:
    """100,000 Slurm jobs with their steps, and then the same again."""
    log, site = Log("slurm", 100_000, bench.logs), bench.site("slurm2sql", "slurm")
    # Under another name the file is read again, as slurm2sql reads it.
    again = shutil.copyfile(log.path, bench.scratch / "again.log")
    ours = [site.load(path, log.totals).seconds for path in (log.path, again)]
    theirs = peers.slurm2sql_seconds(log.path, bench.scratch) or (None, None)
    for work, own, other in zip(("100,000 jobs", "the same again"), ours, theirs, strict=True):
        against = f"faster than slurm2sql, {other:.1f} s" if other else "skipped: slurm2sql is not installed"
        yield Figure(f"slurm, {work}", f"{own:.1f} s", other and other / own, against)


def statements(bench: Bench) -> Iterator[Figure]:
    """A month of 900,000 jobs, billed to 500 PIs with grants and refunds, beside that month's report."""
    log, site = Log("sge", MILLION, bench.logs), bench.site("statements")
    site.load(log.path, log.totals)
    failed = jobmart.connect(site.db).sql(
        "select job_id from fct_job_run where outcome = 'failed' and array_index is null and month(end_date) = 1"
    )
    site.run("load", write_refunds(site.folder, "sge", failed["job_id"].sort().to_list()))
    commands = (("report", "--month", "2024-01"), ("statement", "--month", "2024-01", "--by", "pi"))
    rounds = [[site.run(*command).seconds for command in commands] for _ in range(3)]
    report, writing = map(median, zip(*rounds, strict=True))
    pages = len(list((site.folder / "statements").glob("*.html")))
    yield Figure(f"{pages} statements", f"{writing:.1f} s", writing / report, f"the report, {report:.1f} s", "< 5")


def nights(bench: Bench) -> Iterator[Figure]:
    """100 nightly loads, beside the same jobs loaded at once."""
    nightly, at_once, parts = bench.site("nightly"), bench.site("at-once"), []
    with (whole := bench.scratch / "all-nights.log").open("wb") as file:
        for night in range(100):
            path, totals = bench.day(night)
            parts.append(totals)
            nightly.load(path, added(*parts))
            file.write(path.read_bytes())
            path.unlink()
    at_once.load(whole, added(*parts))
    size, least = (site.db.stat().st_size / (100 * JOBS_A_DAY) for site in (nightly, at_once))
    yield Figure("100 nightly loads", f"{size:.0f} B a job", size / least, f"one load, {least:.0f} B", "250 B")


def growth(bench: Bench) -> Iterator[Figure]:
    """Wide jobs and a long table, each beside ten times as much."""
    least_seconds = 0.0
    for jobs, nodes in ((2_000, 4_000), (2_000, 40_000), (20_000, 4_000)):
        log, site = bench.scratch / "wide.log", bench.site("wide", "slurm")
        cost = site.load(log, write_wide_jobs(log, jobs, nodes))
        least_seconds = least_seconds or cost.seconds
        measured = f"{cost.seconds:.1f} s, {cost.peak_bytes / GIB:.2f} GiB at most"
        yield Figure(f"{jobs:,} jobs of {nodes:,} nodes", measured, cost.seconds / least_seconds, "the first", "<= 12")
        shutil.rmtree(site.folder)
    short, long = table_seconds(7_775), table_seconds(77_750)
    yield Figure("a table of 77,750 rows", f"{long:.2f} s", long / short, f"7,775 rows, {short:.2f} s", "<= 12")


def hundred_million(bench: Bench) -> Iterator[Figure]:
    """In ten pieces, each deleted once it is loaded."""
    bench = replace(bench, days_earlier=100 * DAYS_A_MILLION)
    site, source, log = (
        bench.site("hundred", memory_limit="2GiB"),
        Log("sge", MILLION, bench.logs, bench.days_earlier),
        bench.scratch / "piece",
    )
    totals, costs = Totals(), []
    for piece in range(10):
        if shutil.disk_usage(bench.scratch).free < 10 * GIB:
            raise click.ClickException(f"under 10 GiB are free in {bench.scratch}")
        totals = added(totals, write_millions(source, log, range(10 * piece, 10 * piece + 10)))
        costs.append(site.load(log, totals))
        log.unlink()
        yield Figure(f"piece {piece + 1}", f"{costs[-1].seconds:.0f} s, {costs[-1].peak_bytes / GIB:.2f} GiB at most")
    peak, size = max(cost.peak_bytes for cost in costs) / GIB, site.db.stat().st_size
    measured = f"{sum(cost.seconds for cost in costs):.0f} s, {peak:.2f} GiB at most, {size / 1e8:.0f} B a job"
    yield Figure("sge, 100 million", measured, target="4 GiB")
    yield from questions.over_all_history(site, "4 GiB", ("user", "host"))
    yield from one_more_day(bench, site, totals, 100 * DAYS_A_MILLION)


SCENARIOS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    "million": million,
    "planning": planning,
    "files": files,
    "parsing": parsing,
    "slurm2sql": slurm2sql,
    **{f"ten-million-{dialect}": partial(ten_million, dialect) for dialect in ("sge", "pbs-pro", "slurm")},
    "statements": statements,
    "nights": nights,
    "growth": growth,
    "hundred-million": hundred_million,
}
