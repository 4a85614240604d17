"""close-month looks before it freezes."""

import shutil
from datetime import date

import duckdb
import pytest
from click.testing import _NamedTextIOWrapper

from harness import query
from in_process import run
from jobmart.pipeline.close_month import doubts


@pytest.mark.parametrize(
    ("change", "doubt"),
    [
        ("update fct_coverage_daily set may_be_short = date = '2024-04-01'", None),
        ("update fct_coverage_daily set may_be_short = date = '2024-03-31'", "the logs of a may still lack runs"),
        ("delete from fct_coverage_daily where date > '2024-03-15'", "only from 2024-03-01 to 2024-03-15"),
        ("delete from fct_coverage_daily where date < '2024-03-20'", "only from 2024-03-20 to 2024-03-31"),
        ("insert into fct_charge_daily values ('2024-03-02', 'X', 'gpu_hour', 3, null)", "3.0 gpu_hours have no rate"),
        ("insert into fct_charge_daily values ('2024-03-02', null, 'core_hour', 4, 2)", "worth 2.00, has no dep"),
        ("insert into fct_charge_daily values ('2024-03-01', null, 'core_hour', -4, null)", None),
        ("insert into fct_charge_daily values ('2024-03-02', 'X', 'service_unit', null, null)", "but have none"),
        ("insert into fct_charge_daily values ('2024-03-02', 'Led', 'core_hour', 4, 2)", "worth 1.00, has no pi"),
        ("""update raw.site_row set cells = '{"cluster": "a", "tier": "high"}'""", "line 2: the column 'tier' seems"),
        ("""update raw.site_row set cells = '{"cluster": "a", "qos": "high"}'""", "'qos' was not read when"),
    ],
)
def test_what_is_doubted(raw, change, doubt):
    raw.load("cluster,start_date,core_hour\na,2024-01-01,0.5")
    connection = raw.connection
    connection.execute(
        f"""create schema marts; use marts;
        create table fct_coverage_daily as
        select date '2024-02-20' + day::integer as date, 'a' as cluster, false as may_be_short
        from range(50) as days (day);
        create table fct_charge_daily (date date, department text, resource text, quantity double, amount dec(9, 2));
        insert into fct_charge_daily values
            ('2024-03-05', 'X', 'core_hour', 2, 1), ('2024-04-01', null, 'core_hour', 2, null);
        {change};
        alter table fct_charge_daily rename to lines;
        create view fct_charge_daily as select *, date_trunc('month', date) as usage_month, 'a' as cluster,
            'ann' as user_name, 'none' as account, 'all.q' as queue_name, amount / quantity as rate,
            if(department = 'Led', 'bob', null) as pi
        from lines"""
    )
    assert [doubt in each for each in doubts(connection, date(2024, 3, 1))] == ([True] if doubt else [])


def test_a_month_in_doubt_closes_only_on_the_users_word(demo_db, tmp_path, monkeypatch):
    db = shutil.copy(demo_db, tmp_path / "warehouse.duckdb")
    with duckdb.connect(db) as connection:
        connection.execute("update marts.fct_coverage_daily set may_be_short = day(date) = 9 and month(date) <> 2")

    def closed():
        return [month for (month,) in query(db, "select month(month) from raw.statement order by 1")]

    assert run(tmp_path, "close-month", "2024-02").stderr == ""
    assert "2024-01 stays open" in run(tmp_path, "close-month", "2024-01", typed="y\n", status=1).stderr
    assert closed() == [2]
    assert "may still lack runs" in run(tmp_path, "close-month", "2024-01", "--yes").stderr
    assert "already closed" in run(tmp_path, "close-month", "2024-01").stdout

    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda self: self.name == "<stdin>", raising=False)
    run(tmp_path, "close-month", "2024-03", typed="\n", status=1)
    assert closed() == [1, 2]
    run(tmp_path, "close-month", "2024-03", typed="y\n")
    assert closed() == [1, 2, 3]
