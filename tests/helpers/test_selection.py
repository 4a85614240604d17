from datetime import date, datetime

import duckdb
import polars as pl
import pytest

from frames import DAY, HOUR, columns, frame
from jobmart.helpers.selection import Selection
from jobmart.helpers.usage import USAGE, usage
from jobmart.store.scans import scanning

ROWS = pl.LazyFrame(
    {
        "day": [date(2024, 3, 1), date(2024, 3, 2), None],
        "user": ["ann", "x' or '1'='1", None],
        "nodes": [1, 2, 2],
        "is_correction": [True, False, False],
    }
).with_row_index()


@pytest.mark.parametrize(
    ("start", "end", "where", "expected"),
    [
        (None, None, {}, [0, 1, 2]),
        ("2024-03-02", None, {}, [1]),
        (None, datetime(2024, 3, 1, 9), {}, [0]),
        (None, None, {"user": ["ann", None]}, [0, 2]),
        (None, None, {"user": "x' or '1'='1"}, [1]),
        (None, None, {"user": []}, []),
        (None, None, {"user": ["ann", *map(str, range(5000))]}, [0]),
        (None, None, {"nodes": "2", "user": None}, [2]),
        (None, None, {"is_correction": "true"}, [0]),
        (None, None, {"is_correction": False}, [1, 2]),
    ],
)
def test_rows_are_chosen_by_day_and_by_value(start, end, where, expected):
    assert Selection.of(None, None, start, end, where).rows(ROWS).collect()["index"].to_list() == expected


@pytest.mark.parametrize("value", ["many", 1.5])
def test_a_value_of_the_wrong_kind_is_named(value):
    with pytest.raises(ValueError, match=f"wrong kind: nodes={value}"):
        Selection(where={"nodes": [value]}).rows(ROWS)


def test_cluster_and_where_both_narrow_the_clusters():
    assert Selection(where={"cluster": ["A", "b"]}).in_clusters(["B", "c"], str.lower).where == {"cluster": ["b"]}


def test_a_helpers_filters_and_columns_reach_duckdb():
    """Reading another user's row, another day's, or a column that the answer does not need raises an error."""
    days = frame(
        "fct_usage_daily",
        {"user_name": "ann", "date": DAY},
        {"user_name": "bob", "date": DAY},
        {"user_name": "ann", "date": date(2024, 2, 1)},
    )
    with duckdb.connect() as connection:
        connection.register("days", days.drop("day").collect())
        connection.execute(
            f"""attach ':memory:' as warehouse; use warehouse; create schema marts; create table stored as from days;
            create view marts.fct_usage_daily as select * replace (
                if(user_name = 'ann' and date = '{DAY}', {HOUR}, error('row read'))::double as core_seconds,
                error('column read')::double as node_seconds
            ) from stored"""
        )
        selection = Selection(start=DAY, where={"user": ["ann", "eve"]})
        with scanning(connection, USAGE.reads(selection, statistics=None, attribute="spread")) as frames:
            assert columns(usage(selection, **frames), "core_hours") == [1]


@pytest.mark.parametrize("read", [lambda rows: rows.sum().collect(), lambda rows: rows.group_by("n").len().collect()])
def test_a_scan_that_fails_half_way_gives_no_short_total(read):
    with duckdb.connect() as connection:
        connection.execute(
            "create schema marts; create view marts.long as "
            "select if(range < 3000000, 1, error('the disk failed'))::int as n from range(3000001)"
        )
        with (
            pytest.raises((duckdb.Error, OSError), match="the disk failed"),
            scanning(connection, {"x": "long"}) as frames,
        ):
            read(frames["x"])


def test_a_frame_can_be_read_twice_in_one_query_or_abandoned():
    with duckdb.connect() as connection:
        connection.execute("create schema marts; create view marts.long as select range as n from range(3000000)")
        with scanning(connection, {"x": "long"}) as frames:
            ends = pl.concat([frames["x"].filter(pl.col("n") < 2), frames["x"].filter(pl.col("n") > 2999998)])
            assert sorted(ends.collect()["n"]) == [0, 1, 2999999]
            assert frames["x"].clear().join(frames["x"], on="n").collect().is_empty()
