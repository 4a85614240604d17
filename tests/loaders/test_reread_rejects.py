"""Rejects are read again. A mended stored line stands in for a mended reader."""

import pytest

from jobmart_loaders.landing.reread_rejects import Retry, retry_rejects
from log_lines import ended, sge, text

HEADER = "JobID;User;Submit;Start;End;State;NCPUS;JobName"
ROW = "{};ann;1709294400;1709294400;1709294500;COMPLETED;{};a;b"


@pytest.mark.parametrize(
    ("table", "lines"),
    [
        ("sge", ["#", sge(1), sge(2, slots="4?"), "bad"]),
        ("pbs", ["#", ended(), ended(job="2?.srv"), "bad"]),
        ("slurm", [HEADER, ROW.format(1, 4), ROW.format(2, "4?"), "3;ann;1709294400;x;y"]),
    ],
)
def test_a_line_that_can_now_be_read_joins_its_load(raw, table, lines):
    assert raw.load(text(*lines)) == (1, 0, 1, 2)
    rejects = raw.query("from raw.reject order by all")
    assert retry_rejects(raw.connection, None) == Retry(tried=2, still_rejected=2)
    assert raw.query("from raw.reject order by all") == rejects

    raw.connection.execute("update raw.reject set line = replace(line, '?', '')")
    assert retry_rejects(raw.connection, 2) == Retry(tried=0, still_rejected=0)
    assert retry_rejects(raw.connection, 1) == Retry(tried=2, still_rejected=1)
    assert raw.query(f"select load_id, line_number from raw.{table}_record where job_number = 2") == [(1, 3)]
    assert raw.query("select lines_read, lines_loaded, lines_skipped, lines_rejected from raw.load") == [(4, 2, 1, 1)]
    assert raw.query("select job_number from raw.change where change_id = 2") == [2]
    assert raw.load(text(*lines).replace("?", ""))[:2] == (0, 2)
