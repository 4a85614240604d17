"""Any split, order and repetition of loads equals one load and a full refresh."""

import gzip
import random
import re
import shutil
from dataclasses import replace
from itertools import pairwise
from unittest.mock import patch

import duckdb

from copies import assert_same_copies, copy_both_ways
from harness import assert_same_marts, dbt, query
from in_process import run
from jobmart import connect
from jobmart.demo.centre import CLUSTERS, write_logs
from jobmart.sharing import slicing
from log_lines import HOUR, SAMPLES, T, sge, text

SEEDS = range(2)
ROUNDS = 3
HEADER_LINES = {"hpcpack": (1, 2, 1), "slurm": (1,)}
SETTINGS = 'timezone = "America/New_York"\n'
BILLING = 'site_files = ["site"]\nunbilled_outcomes = ["requeued"]\n'
SITE = {
    "capacity": ("start_date,cores", "2024-01-02,500"),
    "outages": ("start_time,end_time,cores", "2024-01-03 10:00,2024-01-04 02:00,100"),
    "membership": ("user,department,share,start_date", "user001,A,0.3,2024-01-03", "user001,B,0.7,2024-01-03"),
    "weights": ("start_date,rule,core,factor,min_seconds", "2024-01-03,max,1.1,0.7,600"),
    "allocations": ("department,amount,unit,start_date,end_date", "A,1000,service_units,2024-01-01,2024-01-31"),
    "power": ("start_date,core_watts,gpu_watts,co2e_grams_per_kwh", "2024-01-02,7.3,251,301"),
    "rates": ("start_date,core_hour,gpu_hour,memory_gib_hour", "2024-01-02,0.0137,0.7,0.001"),
}


def workloads(folder):
    """Each dialect's simulated days for each seed, and a real log with its reporting file."""
    for seed in SEEDS:
        for cluster in CLUSTERS:
            logs = folder / f"{cluster.name}{seed}"
            write_logs(replace(cluster, mean_hours=3), logs, seed=seed, days=5)
            files = [path.read_text(encoding="utf-8-sig").splitlines() for path in sorted(logs.iterdir())]
            if header_lines := HEADER_LINES.get(cluster.dialect):
                for lines, size in zip(files, header_lines, strict=True):
                    yield logs.name, lines[:size], lines[size:]
            else:
                yield logs.name, [], [line for lines in files for line in lines]
    real = [line for name in ("accounting", "reporting") for line in (SAMPLES / "sge" / name).read_text().splitlines()]
    # Identical lines that a split parts cannot be told from an overlap, so they are left out.
    yield "real", [], list({line.split(":acct:")[-1]: line for line in real}.values())


def pieces(header, lines, chance):
    """Overlapping stretches and scattered lines, some repeated, compressed or cut short, in any order."""
    cuts = [0, *sorted(chance.sample(range(len(lines)), 6)), len(lines)]
    parts = [lines[max(0, low - chance.randrange(20)) : high] for low, high in pairwise(cuts)]
    scattered = parts.pop(chance.randrange(len(parts)))
    parts += [scattered[0::2], scattered[1::2], chance.choice(parts)]
    files = [text(*header, *part).encode() for part in parts]
    files += [whole[: -chance.randint(1, 40)] for whole in chance.sample(files, 3) if len(whole) > 1000]
    chance.shuffle(files)
    return [gzip.compress(file) if chance.random() < 0.3 else file for file in files]


def select_two_models(db):
    """They take in the new records, although some of their parents are left behind for the next build to mend."""
    unbuilt = """select count(*) from (select distinct cluster, job_number from raw.lsf_record)
        anti join fct_job_run using (cluster, job_number) where job_number is not null"""
    assert query(db, unbuilt) != [(0,)]
    output = dbt(db, "run", "--select", "fct_job_run", "fct_usage_daily")
    assert query(db, unbuilt) == [(0,)]
    ended = "select cluster, sum(jobs_ended) from fct_usage_daily where date is not null group by 1 order by 1"
    last = "select cluster, count(end_date) from fct_job_run where is_last_attempt group by 1 order by 1"
    assert query(db, ended) == query(db, last)
    assert re.search(r"fct_job_run.*updated, but behind with .*int_slurm__jobs", output)
    assert "up to date" not in output


def test_any_split_order_and_repetition_equals_one_load(tmp_path):
    chance = random.Random(20240301)
    whole, split, settings = tmp_path / "whole", tmp_path / "split", SETTINGS + BILLING
    rounds = [[] for _ in range(ROUNDS)]
    for count, (name, header, lines) in enumerate(workloads(tmp_path / "simulated")):
        if not (whole / name).exists():
            settings += f'[clusters.{name}]\npaths = ["{name}"]\ndate_order = "month-first"\n'
            for folder in (whole, split):
                (folder / name).mkdir(parents=True)
        header = [f"# {name}", *header]
        (whole / name / str(count)).write_text(text(*header, *lines))
        for number, content in enumerate(pieces(header, lines, chance)):
            chance.choice(rounds).append((split / name / f"{count}-{number}", content))
    for folder in (whole, split):
        (folder / "jobmart.toml").write_text(settings)
        (folder / "site").mkdir()
        for kind, (header, *rows) in SITE.items():
            for_each = [f"{cluster.name}{seed},{row}" for cluster in CLUSTERS for seed in SEEDS for row in rows]
            (folder / "site" / kind).write_text(text(f"cluster,{header}", *for_each))

    for number, files in enumerate(rounds):
        for path, content in files:
            path.write_bytes(content)
        run(split, "load", "--strict", *["--no-build"] * (number == 1))
        if number == 1:
            select_two_models(split / "warehouse.duckdb")
        else:
            assert any(copy_both_ways(split, "nightly")) == bool(number)
    with patch.object(slicing, "RECORDS_A_SLICE", 10_000):
        copy_both_ways(split, "fresh")
    assert list((split / "fresh/fct_sge_request").rglob("data_1.parquet"))
    assert_same_copies(split, "nightly", "fresh")

    odd_name = whole / "re-named.v2.duckdb"
    run(whole, "load", "--no-build", "--db", odd_name)
    in_slices = ("--vars", "jobmart_slice_records: 12000", "--exclude", "test_type:unit", "test_type:generic")
    dbt(odd_name, "build", "--full-refresh", *in_slices)
    odd_name.rename(whole / "warehouse.duckdb")
    assert query(whole / "warehouse.duckdb", "select count(*) from fct_job_run where attempt > 1")[0][0] > 30
    assert_same_marts(split / "warehouse.duckdb", whole / "warehouse.duckdb")


def test_a_new_zone_or_new_code_rebuilds_and_nothing_else_does(tmp_path):
    spring, autumn = 1710046800 - T, 1730606400 - T  # The midnights that start New York's short and long days.
    (tmp_path / "log").write_text(text(*[sge(1, start, start - HOUR, start + 26 * HOUR) for start in (spring, autumn)]))
    run(tmp_path, "load", "log")
    db = shutil.move(tmp_path / "warehouse.duckdb", tmp_path / "demo.duckdb")  # A name whose parse is cached.
    days = "select date::varchar, core_seconds / 3600 from fct_usage_daily order by 1"
    assert query(db, days) == [("2024-03-10", 20), ("2024-03-11", 7), ("2024-11-03", 21), ("2024-11-04", 6)]
    editions = dict(query(db, "select name, edition from build.model"))

    # A view has its site file in its SQL, so while it is not run, what reads it must stay behind too.
    (tmp_path / "rates").write_text(text("cluster,start_date,core_hour", "mine,2024-01-01,0.25"))
    (tmp_path / "jobmart.toml").write_text(SETTINGS)
    run(tmp_path, "load", "rates", "--no-build", "--db", db)
    assert "unchanged, but behind with stg_site__rates" in dbt(db, "run", "--select", "dim_rate")
    with duckdb.connect(db) as connection:
        connection.execute("update marts.dim_bucket set label = 'mine'")
        connection.execute("update build.model set definition = 'older code' where name = 'int_sge__sub_tasks'")
    (tmp_path / "accounts").write_text(text("Account|ParentName|User", "root||", "smithlab|root|", "sge|smithlab|"))
    run(tmp_path, "load", "rates", "accounts", "--db", db)
    assert query(db, "select core_hour from dim_rate") == [(0.25,)]
    assert [hours for _, hours in query(db, days)] == [1, 23, 3, 1, 25, 1]
    assert query(db, "select distinct label from dim_bucket") == [("mine",)]
    # A tree of accounts needs no membership file, and its units are accounts in a copy too.
    run(tmp_path, "publish", "hidden.duckdb", "--pseudonymize", "--db", db)
    plain, hidden = (connect(each).usage(by="level_2,department").row(0) for each in (db, tmp_path / "hidden.duckdb"))
    assert (plain[:4], [name[:8] for name in hidden[:2]]) == (("smithlab", "sge", 2, 54), ["account-"] * 2)
    # Neither of these depends on the zone.
    now = dict(query(db, "select name, edition from build.model"))
    assert now["int_sge__cut_records"] == editions["int_sge__cut_records"]
    assert now["int_sge__sub_tasks"] != editions["int_sge__sub_tasks"]
