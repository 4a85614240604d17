"""Taking a load back leaves what the other loads would have given by themselves."""

import random

import pytest

from jobmart_loaders import JobmartError
from jobmart_loaders.landing.unloading import Unloading, loads_of, unload
from jobmart_loaders.raw.schema import transaction
from log_lines import sge, text
from raw_schema import Raw

RATES = "cluster,start_date,core_hour\na,2024-01-01,{}\n"
LEDGER = "select load_id, lines_loaded, lines_duplicate, lines_rejected from raw.load order by 1"


def take_back(raw, load_id=None, cluster=None):
    with transaction(raw.connection):
        return unload(raw.connection, loads_of(raw.connection, load_id, cluster))


def test_what_another_load_brought_stays_under_its_line(raw):
    raw.load(text(sge(1), sge(2), sge(2)))
    raw.load(text(sge(3), sge(2)))
    assert take_back(raw, 1) == Unloading(removed=2, kept=1)
    assert raw.query("select job_number, load_id, line_number from raw.sge_record order by 1") == [(2, 2, 2), (3, 2, 1)]
    assert raw.query(LEDGER) == [(2, 2, 0, 0)]


def test_a_grown_file_keeps_its_start_and_its_rejects(raw):
    lines = [sge(1), "bad", sge(2), sge(3)]
    for length in (2, 3, 4):
        raw.load(text(*lines[:length]), "log")
    assert take_back(raw, 1) == Unloading(removed=0, kept=1)
    assert take_back(raw, 3) == Unloading(removed=1, kept=0)
    assert raw.query(LEDGER) == [(2, 2, 0, 1)]
    assert raw.load(text(*lines), "log") == (1, 3, 0, 0)
    assert raw.query("select max(load_id) from raw.load") == [4]


def test_the_line_that_completed_a_cut_one_stays_in_its_place(raw):
    raw.load(text(sge(1)) + sge(2, maxvmem=1234, tail="")[:-2])
    raw.load(text(sge(2, maxvmem=1234, tail=""), sge(3)))
    take_back(raw, 2)
    assert raw.query("select job_number, maxvmem, load_id from raw.sge_record order by 1") == [(1, 0, 1), (2, 1234, 1)]
    assert raw.query(LEDGER) == [(1, 2, 0, 0)]


def test_a_site_file_gives_way_to_the_one_before(raw):
    for rate in (1, 2, 2):
        raw.load(RATES.format(rate))
    in_force = "select core_hour from raw.site_row where load_id = (select max(load_id) from raw.load)"
    assert take_back(raw, 2) == Unloading(removed=0, kept=1)
    assert raw.query(in_force) == [2]
    take_back(raw, 3)
    assert raw.query(in_force) == [1]


def test_a_cluster_that_shares_a_file_or_does_not_exist_is_refused(raw):
    row = "1|{}|ann|1709294400|1709294400|1709294500|COMPLETED|1"
    raw.load(text("JobID|Cluster|User|Submit|Start|End|State|NCPUS", row.format("a"), row.format("b")))
    for cluster, cause in (("a", "holds the clusters a, b"), ("c", "The clusters are")):
        with pytest.raises(JobmartError, match=cause):
            take_back(raw, cluster=cluster)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.exhaustive
def test_any_loads_taken_back_leave_the_records_of_the_rest(raw, tmp_path, seed):
    chance = random.Random(seed)
    lines = [sge(chance.randrange(1, 9)) for _ in range(12)]
    files = [text(*lines[chance.choice((0, 0, 3)) : chance.randrange(4, 13)]) for _ in range(5)]
    for content in files:
        raw.load(content)
    leaving, rest = chance.sample(range(1, 6), 3), Raw(tmp_path)
    for load_id in leaving:
        take_back(raw, load_id)
    for load_id, content in enumerate(files, 1):
        if load_id not in leaving:
            rest.load(content)
    for stored in ("list(record_id order by record_id) from raw.sge_record", "sum(lines_loaded) from raw.load"):
        assert raw.query(f"select {stored}") == rest.query(f"select {stored}")
    assert raw.load(text(*lines))[:2] == rest.load(text(*lines))[:2]
