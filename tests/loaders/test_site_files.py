import gzip
from datetime import date
from decimal import Decimal

import duckdb
import pytest

from harness import ROOT
from jobmart_loaders import KINDS, JobmartError, LoadError, LoadOptions, Source, land, prepare_raw
from jobmart_loaders.landing.unloading import loads_of, unload
from jobmart_loaders.raw.schema import transaction
from jobmart_loaders.site_files.checks import no_overlap
from jobmart_loaders.site_files.declaration import Kind
from jobmart_loaders.site_files.table import table_macro
from jobmart_loaders.site_files.topics import WORK
from stored_warehouse import stored_warehouse

RATES = "cluster,start_date,end_date,core_hour\n"
CAPACITY = "cluster,queue,start_date,end_date,cores\n"
MEMBERS = "user,department,share,start_date,end_date,person\n"
OUTAGES = "cluster,start_time,end_time,cores\n"
IN_FORCE = "from raw.site_row where load_id = (select max(load_id) from raw.load where continues_load_id is null)"


@pytest.mark.parametrize(
    "content",
    [
        RATES + "Zürich,2024-03-01,2024-06-30,0.025",
        "\ufeffCluster;Start Date;END_DATE;Core-Hour;Notes\r\n\r\nZürich;01.03.2024;30.06.2024;0,025;x\r\n;;;;\r\n",
        "Rates, as agreed for the cluster,,,\n,,,\n" + RATES + '"Zürich", 3/1/2024 ,6/30/24,"$0.025"\n',
        "sep=|\ncore_hour|cluster|start_date|end_date|\n0,025 €|Zürich|1/3/2024|30/6/2024|\n".encode("cp1252"),
        (RATES + "Zürich,1 Mar 2024,30-Jun-24,2.5E-02\n").replace(",", "\t").encode("utf-16"),
        pytest.param(
            gzip.compress(
                (RATES + 'Zürich,"March 1, 2024",2024/06/30 00:00:00,"0,025"\r').replace("\n", "\r").encode()
            ),
            id="gzip",
        ),
        RATES + "Zürich,20240301,2024-06-30,.025\n" + RATES + "# old\nzürich,2024-03-01,2024-06-30,0.0250\n",
    ],
)
def test_files_as_spreadsheets_save_them(raw, content):
    assert raw.load(content)[0] == 1
    assert raw.query(f"select cluster, start_date, end_date, core_hour {IN_FORCE}") == [
        ("Zürich", date(2024, 3, 1), date(2024, 6, 30), Decimal("0.025"))
    ]


@pytest.mark.parametrize(
    ("content", "column", "value"),
    [
        (CAPACITY + 'a,,2024-01-01,,"1,024"', "cores", 1024),
        (CAPACITY + 'a,,2024-01-01,,"12,000"', "cores", 12000),
        (CAPACITY.replace(",", ";") + "a;;2024-01-01;;12.000", "cores", 12000),
        (CAPACITY + "a,,2024-01-01,,1 024.0", "cores", 1024),
        (RATES + "a,2024-01-01,,1.250", "core_hour", Decimal("1.25")),
        (RATES.replace(",", ";") + "a;2024-01-01;;1,250", "core_hour", Decimal("1.25")),
        (RATES.replace(",", ";") + "a;2024-01-01;;1.250\nb;2024-01-01;;0,5", "core_hour", 1250),
        (MEMBERS + "a,X,30%\na,Y,70 %", "share", Decimal("0.3")),
        (MEMBERS + "a,X,0.3333333\na,Y,0.3333333\na,Z,0.3333333", "department", "X"),
        (
            OUTAGES + "a,3/14/2024 2:30 PM,2024-03-15,all",
            "start_time || ' ' || end_time",
            "2024-03-14T14:30:00 2024-03-16T00:00:00",
        ),
        (OUTAGES + "a,14.3.2024 8.00,14.3.2024 14.30", "end_time", "2024-03-14T14:30:00"),
        (RATES + "a,03.04.2024,03.31.2025,1", "start_date", date(2024, 3, 4)),
        (OUTAGES + "a,2024-03-14 10:00 GMT+1,2024-03-15", "start_time", "2024-03-14T10:00:00+01:00"),
    ],
)
def test_values(raw, content, column, value):
    raw.load(content)
    assert raw.query(f"select {column} {IN_FORCE} order by line_number")[0] == value


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (RATES + "a,3/4/2024,,1", 2, "day first or month first"),
        (RATES + "a,13/4/2024,4/14/2024,1\nb,3/4/2024,,1", 3, "day first or month first"),
        (RATES + "a,24-03-31,,1", 2, "start with its year"),
        (OUTAGES.strip() + ",gpus\na,2024-03-01,2024-03-02,,4", 2, "Write 0 cores"),
        (RATES + "a,March 2024,,1", 2, "is not a date"),
        (RATES + "a,45352,,1", 2, "is not a date"),
        (RATES + "a,2024-02-30,,1", 2, "is not a date"),
        (RATES + "a,2024-03-01 12:00,,1", 2, "whole days"),
        (RATES + "a,2024-03-01,2024-02-01,1", 2, "before its start_date"),
        (RATES + 'a,2024-03-01,,"1,250"', 2, "thousands or a fraction"),
        (RATES + "a,2024-03-01,,0,05", 2, "more cells than the header"),
        (RATES + "a,2024-03-01,,-1", 2, "below 0"),
        (RATES + "a,2024-03-01,,nan", 2, "not a number"),
        (RATES + "a,2024-03-01,,", 2, "core_hour is empty"),
        (RATES + "a,2024-03-01,,$1\nb,2024-03-01,,€1", 3, "line 2 is in $"),
        (RATES + "a,2024-01-01,,1\n\nA,2024-07-01,,2", 4, "line 2 both give the rates of cluster 'a' on 2024-07-01"),
        (RATES + '"a,2024-01-01,,1\nb,2024-01-01,,1\n', 2, "quote"),
        ("cluster,start_date,end_dat,core_hour\n", 1, "Did you mean end_date"),
        ("cluster,queue,start_date\n", 1, "lacks the column"),
        ("user,department,User\n", 1, "twice"),
        (CAPACITY + "a,,2024-01-01,,10\na,,2024-06-01,,10", 3, "both give the capacity"),
        (CAPACITY + "a,,2024-01-01,,1.5", 2, "not a whole number"),
        (MEMBERS + "a,X\na,Y", 3, "total 2, not 1 (lines 2, 3)"),
        (MEMBERS + "a,X,0.5\na,Y,0.5,,2024-03-14", 2, "total 0.5, not 1, on 2024-03-15"),
        (MEMBERS + "a,X,30\na,Y,70", 2, "Write 0.3 or 30%"),
        (MEMBERS + "a,X,0.5,,,Ann\na,Y,0.5,,,Bob", 3, "line 2 gives 'Ann'"),
        (OUTAGES + "a,2024-03-02 10:00,2024-03-02 09:00", 2, "not after"),
        (OUTAGES + "a,2024-10-27 02:30,2024-10-28", 2, "comes twice in Europe/Paris"),
        (OUTAGES + "a,2024-03-01 13:00 AM,2024-03-02", 2, "is not a date"),
        (OUTAGES + "a,2024-03-01 10:00 CST,2024-03-02", 2, "is not a date"),
    ],
)
def test_an_ambiguous_or_contradictory_file_is_refused_by_line(raw, content, line, cause):
    with pytest.raises(LoadError) as refusal:
        raw.load(content, input_timezone="Europe/Paris")
    assert (refusal.value.line_number, cause in refusal.value.cause) == (line, True), refusal.value
    assert raw.query("select count(*) from raw.load") == [0]


def test_equal_outages_count_twice_if_a_remark_tells_them_apart(raw):
    rows = "".join(f"a,2024-03-01,2024-03-02,64,{rack}\n" for rack in "ABB")
    assert raw.load(f"{OUTAGES.strip()},rack\n{rows}")[:2] == (2, 1)


def test_the_date_order_can_be_given(raw):
    raw.load(RATES + "a,3/4/2024,,1", date_order="day-first")
    assert raw.query(f"select start_date {IN_FORCE}") == [date(2024, 4, 3)]


def test_which_file_is_in_force(raw):
    old, new, bad = (raw.write(RATES + f"a,2024-01-01,,{rate}\n", f"rates-{rate}") for rate in (1, 2, "x"))

    def rate_after(*paths, is_in_folder=False):
        outcomes = land(
            raw.connection, [(Source.file(path, is_in_folder=is_in_folder), LoadOptions()) for path in paths]
        )
        return raw.query(f"select core_hour {IN_FORCE}")[0], " ".join(map(str, outcomes))

    assert rate_after(old)[0] == 1
    assert rate_after(old, new, is_in_folder=True)[0] == 2
    assert rate_after(old, new, is_in_folder=True)[0] == 2
    rate, said = rate_after(bad)
    assert (rate, "The rates from before stay in force" in said) == (2, True)
    rate, said = rate_after(old, new)
    assert (rate, "holds rates too" in said) == (2, True)
    assert rate_after(old)[0] == 1
    old.touch()
    assert rate_after(old)[0] == 1
    assert raw.query("select count(*) from raw.change") == [3]


def with_column(header, heading, *rows):
    return "\n".join([f"{header.strip()},{heading}", *rows])


@pytest.mark.parametrize(
    ("header", "heading", "rows"),
    [
        *(
            (RATES, heading, ["a,2024-01-01,,1,x y"])
            for heading in ("Tier", "WCKey", "GPUModel", "node class", "user_group", "Projects", "valid until")
        ),
        (RATES, "Dienstgüte", ["a,2024-01-01,,1,", "b,2024-01-01,,2,hoch"]),
        (RATES, "tier", ["a,2024-01-01,,1,*", "a,2024-01-01,,2,high"]),
        (CAPACITY, "reservation", ["a,,2024-01-01,,64,course"]),
        (OUTAGES, "partition", ["a,2024-03-01,2024-03-02,64,gpu"]),
        (OUTAGES, "nodes", ["a,2024-03-01,2024-03-02,64,n1", "a,2024-04-01,2024-04-02,,n2"]),
        (MEMBERS, "project", ["ann,X,,,,,p7"]),
        (MEMBERS, "queue", ["ann,X,,,,,gpu"]),
    ],
)
def test_an_unread_column_that_narrows_its_rows_is_refused(raw, header, heading, rows):
    with pytest.raises(LoadError, match=f"line {len(rows) + 1}: the column '{heading}' seems to limit this row"):
        raw.load(with_column(header, heading, *rows))
    assert raw.query("select count(*) from raw.site_row") == [0]


@pytest.mark.parametrize(
    ("header", "heading", "rows"),
    [
        (RATES, "tier", ["a,2024-01-01,,1,", "b,2024-01-01,,1,all"]),
        (RATES, "Approved by", ["a,2024-01-01,,1,", "b,2024-01-01,,1,bob"]),
        (RATES, "project notes", ["a,2024-01-01,,1,new"]),
        (RATES, "currency", ["a,2024-01-01,,1,EUR"]),
        (CAPACITY, "nodes", ["a,,2024-01-01,,64,2"]),
        (OUTAGES, "host", ["a,2024-03-01,2024-03-02,64,n1"]),
        (MEMBERS, "faculty", ["ann,X,,,,,Science", "bob,X,,,,,"]),
    ],
)
def test_an_unread_column_that_only_describes_its_rows_is_kept(raw, header, heading, rows):
    assert raw.load(with_column(header, heading, *rows))[0] == len(rows)


def test_a_template_never_replaces_a_file(raw):
    template, rates = raw.write(RATES + "# a,2024-01-01,,9\n,,,\n", "a"), raw.write(RATES + "a,2024-01-01,,1\n", "b")

    def errors(*paths, is_in_folder=False):
        files = [(Source.file(path, is_in_folder=is_in_folder), LoadOptions()) for path in paths]
        found = [each.cause for each in land(raw.connection, files) if isinstance(each, LoadError)]
        assert raw.query(f"select core_hour {IN_FORCE}") == [1]
        return found

    assert errors(template, rates) == []
    assert errors(template, is_in_folder=True) == []
    assert "it has no rows" in errors(template)[0]
    rates.write_text(RATES)
    assert "it has no rows" in errors(rates, is_in_folder=True)[0]
    assert raw.query("select count(*) from raw.load") == [1]


ALL_RATES = "cluster,queue,start_date,end_date,core_hour,gpu_hour\n"


@pytest.fixture
def billed(raw):
    """March is closed with core and GPU hours on the 10th. April's statement corrects a closed February."""
    raw.load(ALL_RATES + "a,,2024-02-15,,1,5")
    raw.connection.execute(
        """insert into raw.cluster values ('sge', 'a');
        insert into raw.statement_line (date, usage_month, cluster, queue_name, resource, quantity, rate) values
            ('2024-03-10', '2024-03-01', 'a', 'long', 'core_hour', 2, 1),
            ('2024-03-10', '2024-03-01', 'a', 'long', 'gpu_hour', 2, 5),
            ('2024-04-01', '2024-02-01', 'a', 'late', 'core_hour', 3, 1),
            ('2024-01-10', '2024-01-01', 'a', 'never priced', 'core_hour', 2, null),
            ('2024-01-10', '2024-01-01', 'a', 'taken back', 'core_hour', 2, 1),
            ('2024-04-01', '2024-01-01', 'a', 'taken back', 'core_hour', -2, 1),
            ('2024-03-10', '2024-03-01', 'unloaded', 'long', 'core_hour', 2, 1)"""
    )
    return raw


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("a,,2024-07-01,,2,6", "line 1: it has no core_hour for cluster 'a', queue 'late', on 2024-02-15"),
        ("a,,2024-01-01,2024-03-09,1,5\na,,2024-03-11,,1,5", "no core_hour .* 'long', on 2024-03-10"),
        ("a,,2024-01-01,,1,", "line 2: it has no gpu_hour"),
        ("a,,2024-01-01,,1,5\na,LONG,2024-01-01,,1,", "line 3: it has no gpu_hour"),
        ("aa,,2024-01-01,,1,5", "no core_hour for cluster 'a'"),
    ],
)
def test_rates_that_leave_billed_days_unpriced_are_refused(billed, rows, cause):
    with pytest.raises(LoadError, match=cause):
        billed.load(ALL_RATES + rows)
    assert billed.query("select load_id, core_hour, gpu_hour from raw.site_row") == [(1, 1, 5)]


def test_billed_days_may_get_another_price_and_the_last_price_cannot_be_unloaded(billed):
    def take_back(load_id):
        with transaction(billed.connection):
            unload(billed.connection, loads_of(billed.connection, load_id, None))

    assert billed.load(ALL_RATES + "A,Long,2024-03-10,2024-03-10,0,7\nA,late,2024-02-15,2024-02-29,2,")[0] == 2
    take_back(2)
    with pytest.raises(JobmartError, match="without load 1 there is no core_hour"):
        take_back(1)
    assert billed.query(f"select core_hour {IN_FORCE}") == [1]


@pytest.mark.parametrize("kind", KINDS)
def test_a_template_loads_as_no_rows_and_its_examples_are_valid(raw, kind):
    assert raw.load(KINDS[kind].template)[0] == 0
    assert raw.load(KINDS[kind].template.replace("# ", ""))[0] == len(KINDS[kind].examples) > 0
    assert raw.query("select distinct site_file from raw.load") == [kind]


def test_one_declaration_makes_a_kind(raw, monkeypatch):
    grants = Kind(
        name="grants",
        columns={"funder": "text", "start_date": "date", "end_date": "date", "granted": "price"},
        required=frozenset({"funder", "granted"}),
        examples=("NSF,2024-01-01,,1500.50",),
        checks=(no_overlap("grant", per=("funder",)),),
        narrowed_by=(WORK,),
    )
    monkeypatch.setitem(KINDS, "grants", grants)
    prepare_raw(raw.connection)
    raw.load("Funder;Granted;Start date\nNSF;1.500,50 €;31.01.2024")
    assert raw.query(f"select funder, granted, start_date {IN_FORCE}") == [
        ("NSF", Decimal("1500.5"), date(2024, 1, 31))
    ]
    for content, cause in {
        "funder,granted\nNSF,1\nnsf,2": "line 3: it and line 2 both give the grant of funder 'NSF'",
        "funder,start_date\nNSF,2024-01-01": "this looks like grants, but lacks the column granted",
        "funder,granted,qos\nNSF,1,high": "The columns of grants are funder, start_date, end_date, granted",
    }.items():
        with pytest.raises(LoadError, match=cause):
            raw.load(content)


def test_dbt_has_the_columns_of_every_kind():
    shared = (ROOT / "loaders/jobmart_loaders/site_files/table.sql").read_text()
    assert shared == table_macro(), "run: python -m jobmart_loaders.site_files"


def test_a_new_warehouse_has_the_columns_and_types_of_an_upgraded_one(raw, tmp_path):
    columns = "select table_name, column_name, data_type, is_nullable from duckdb_columns() where schema_name = 'raw'"
    with duckdb.connect(stored_warehouse(tmp_path)) as stored:
        prepare_raw(stored)
        assert sorted(raw.query(columns)) == sorted(stored.execute(columns).fetchall())


def test_a_stored_site_file_that_is_saved_again_is_no_change(tmp_path):
    files = [(Source.file(path), LoadOptions()) for path in ROOT.glob("tests/released/format-1/site/*")]
    with duckdb.connect(stored_warehouse(tmp_path)) as stored:
        prepare_raw(stored)
        assert [each.load.lines_loaded for each in land(stored, files)] == [0, 0, 0, 0]
