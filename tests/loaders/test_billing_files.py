"""The site files that say who pays, in what unit and out of which grant."""

from decimal import Decimal

import pytest

from jobmart.pipeline.refunds import check_job_ids, doubts_of_refunds
from jobmart_loaders import LoadError, LoadOptions, Source, land, store_settings
from log_lines import SAMPLES

TREE = "unit,parent,name,start_date,end_date\n"
WEIGHTS = "cluster,queue,qos,start_date,end_date,rule,core\n"
GRANTS = "account,pi,amount,unit,start_date,end_date\n"
CHANGES = "date,reason,cluster,job_id,share,submit_date,pi,amount\n"
YEAR = "2024-01-01,2024-12-31"
ROWS = "from raw.site_row where load_id = (select max(load_id) from raw.load) order by line_number"


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("group,department\nlab,X\nother,Y", "membership"),
        ("Account;Department;Principal Investigator\na;X;bob", "membership"),
        ("user,pi,topic,first_name,last_name\nann,bob,x,Ann,Lee", "membership"),
        ("user,department,topic,pi_email\nann,X,x,y", "membership"),
        (TREE + "a,b,,,2024-03-01\nb,a,,2024-03-02", "hierarchy"),
        ("cluster,start_date,service_unit\na,2024-01-01,1", "rates"),
        ("department,amount,unit,start_date,end_date,project\nX,1,Core hours," + YEAR + ",p", "allocations"),
        ("date,reason,user,department,amount\n2024-03-01,x,ann,X,-1", "adjustments"),
    ],
)
def test_a_file_is_known_by_its_header(raw, content, kind):
    raw.load(content)
    assert raw.query("select site_file from raw.load") == [kind]


@pytest.mark.parametrize(
    ("content", "amount"),
    [
        (GRANTS + f'a,,"100,000",money,{YEAR}', 100_000),
        ((GRANTS + f"a,,2.500.000.000,money,{YEAR}").replace(",", ";"), 2_500_000_000),
        (CHANGES + '2024-03-01,x,,,,,bob,"-$1,250.50"', Decimal("-1250.5")),
        (CHANGES + "2024-03-01,x,,,,,bob,($40.00)", -40),
        (CHANGES.replace(",", ";") + "01.03.2024;x;;;;;bob;\u22121.250,50 €", Decimal("-1250.5")),
    ],
)
def test_sums_as_spreadsheets_write_them(raw, content, amount):
    raw.load(content)
    assert raw.query(f"select amount {ROWS}") == [amount]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("group,department\nlab,X\nLab,Y", 3, "shares of group 'lab' total 2"),
        ("user,group,department\n,,X", 2, "user is empty, and it has no account or group"),
        (TREE + "a,b\nb,c\nc,A", 4, "cycle: 'a' under 'b' under 'c' under 'a'"),
        (TREE + "a,a", 2, "cycle"),
        (TREE + "a,b,,,2024-03-02\nb,a,,2024-03-02", 3, "on 2024-03-02"),
        (TREE + "a,b\na,c", 3, "both give the parent of unit 'a'."),
        (TREE + "a,b,One\na,b,Two", 3, "line 2 gives 'One'"),
        (TREE + "".join(f"u{each},u{each + 1}\n" for each in range(100)), 2, "100 levels at most"),
        (WEIGHTS + "a,,,2024-01-01,,mean,1", 2, "not one of sum, max"),
        (WEIGHTS + "a,,high,2024-01-01,,sum,", 2, "repeat the weights"),
        (WEIGHTS + "a,,,2024-01-01,,logged,1", 2, "would not count"),
        (WEIGHTS + "a,,x,2024-01-01,,sum,1\na,,X,2024-06-01,,max,1", 3, "both give the weights"),
        ("cluster,start_date,rule,cores\na,2024-01-01,sum,1", 1, "Did you mean core?"),
        ("cluster,start_date,rule,core,mem\na,2024-01-01,sum,1,0.25", 2, "the column 'mem'"),
        (GRANTS + f"a,,1,euros,{YEAR}", 2, "not one of service_units"),
        (GRANTS + f"a,bob,1,money,{YEAR}", 2, "one holder"),
        (GRANTS + f"a,,-1,money,{YEAR}", 2, "below 0"),
        (GRANTS + f"a,,100.000,money,{YEAR}", 2, "thousands or a fraction"),
        (GRANTS + "a,,1,money,2024-01-01,", 2, "end_date is empty"),
        (f"account,department,amount,start_date,end_date\na,X,1,{YEAR}", 1, "allocations, but lacks the column unit"),
        (CHANGES + "2024-03-01,,a,1", 2, "reason is empty"),
        (CHANGES + "2024-03-01,x,,1", 2, "no cluster"),
        (CHANGES + "2024-03-01,x,a,1,,,,-5", 2, "both a job_id and an amount"),
        (CHANGES + "2024-03-01,x,a,1,,,bob", 2, "both a job_id and a pi"),
        (CHANGES + "2024-03-01,x,a,,,,,-5", 2, "no payer"),
        (CHANGES + "2024-03-01,x,,,0.5,,bob,-5", 2, "belong to a job_id"),
        (CHANGES + "2024-03-01,x,,,,,bob,-0.125", 2, "two decimals"),
        (CHANGES + "2204-03-01,x,,,,,bob,-5", 2, "after next year"),
        ("date,reason,pi,amount,unit\n2024-03-01,x,bob,-5,service_units", 2, "the column 'unit'"),
        ("Cluster|Account|User|Partition|Share|GrpJobs|MaxWall|QOS|Def QOS\na|root|||1|||normal|", 1, "ParentName"),
        ("Cluster|Account|ParentName\na|bio|root\nb|bio|science", 3, "both give the parent"),
    ],
)
def test_a_file_that_is_ambiguous_or_contradicts_itself_is_refused_by_line(raw, content, line, cause):
    with pytest.raises(LoadError) as refusal:
        raw.load(content)
    assert (refusal.value.line_number, cause in refusal.value.cause) == (line, True), refusal.value
    assert raw.query("select count(*) from raw.site_row") == [0]


def test_money_must_be_in_the_currency_of_the_setting(raw):
    store_settings(raw.connection, {("currency", None): "EUR"})
    raw.load("cluster,start_date,core_hour,currency\na,2024-01-01,1 €,EUR")
    with pytest.raises(
        LoadError, match=r"line 2: it is in USD, but the setting currency is EUR. The rates from before"
    ):
        raw.load("cluster,start_date,core_hour,currency\na,2024-01-01,1,USD")


def test_what_a_load_remarks_on(raw):
    def remarks(content):
        (result,) = raw.land(raw.write(content, "file"))
        return " ".join(result.remarks)

    assert remarks(WEIGHTS + "a,,,2024-01-01,,sum,1\na,gpu,,2024-01-01,,sum,2\na,gpu,high,2024-01-01,,sum,3") == ""
    assert "Line 3 then counts alone" in remarks(WEIGHTS + "a,gpu,,2024-01-01,,sum,1\na,,high,2024-01-01,,sum,2")
    assert "line 3, add 20.00 to the bills" in remarks(CHANGES + "2024-03-01,x,,,,,bob,-5\n2024-03-02,y,,,,,bob,20")
    assert "lacks 1 of the earlier file's rows" in remarks(CHANGES + "2024-03-01,x,,,,,bob,-5")


@pytest.mark.parametrize(
    ("layout", "content", "columns", "rows"),
    [
        (
            "xdmod-hierarchy",
            '"sci","Science, natural",""\r\n"bio","Biology","sci"\r\n',
            "unit, name, parent",
            [("sci", "Science, natural", None), ("bio", "Biology", "sci")],
        ),
        ("xdmod-groups", "sep=;\r\nlab;bio\r\n", '"group", department', [("lab", "bio")]),
        ("xdmod-groups", "\ufefflab;bio\nlab;bio\n", '"group", department', [("lab", "bio")]),
        (
            "xdmod-names",
            "ann,Ann,Lee,UNI\nlab,,The lab\n",
            "login_or_group, first_name, last_name",
            [("ann", "Ann", "Lee"), ("lab", None, "The lab")],
        ),
    ],
)
def test_xdmods_files_load_as_they_are(raw, layout, content, columns, rows):
    raw.load(content, input_format=layout)
    assert raw.query(f"select {columns} {ROWS}") == rows


@pytest.mark.parametrize(
    ("layout", "content", "cause"),
    [
        ("xdmod-hierarchy", "ann,Ann,Lee", "line 1: its parent 'Lee' is not the key of any row"),
        ("xdmod-hierarchy", "lab,bio", "has the cells unit, name, parent"),
        ("xdmod-groups", "sci,Science,\nbio,Biology,sci", "line 2: it has more cells than a row of xdmod-groups"),
        ("xdmod-groups", "lab,bio\nlab,sci", "line 2: it and line 1 both give the department of group 'lab'"),
        ("xdmod-names", "sci,Science,", "line 1: its last_name is empty"),
    ],
)
def test_xdmods_files_are_refused_under_the_wrong_name(raw, layout, content, cause):
    with pytest.raises(LoadError, match=cause):
        raw.load(content, input_format=layout)


def test_slurms_associations_are_a_tree_of_accounts(raw):
    (result,) = raw.land(SAMPLES / "slurm/sacctmgr-assoc.psv")
    assert (result.load.site_file, result.remarks) == ("hierarchy", [])
    tree = [("root", None), ("science", "root"), ("bio", "science"), ("phys", "science")]
    assert raw.query(f"select unit, parent {ROWS}") == tree
    raw.load("Account|Par Name|\nroot||\n science|root|\n  bio|science|\n  bio||\n")
    assert raw.query(f"select unit, parent {ROWS}") == tree[:3]


def test_weights_must_still_cover_the_days_whose_units_were_billed(raw):
    raw.load(WEIGHTS + "a,,,2024-01-01,,sum,1")
    raw.connection.execute(
        """insert into raw.cluster values ('sge', 'a');
        insert into raw.statement_line (date, usage_month, cluster, resource, quantity, rate)
        values ('2024-03-10', '2024-03-01', 'a', 'service_unit', 2, 1),
            ('2024-03-10', '2024-03-01', 'a', 'core_hour', 2, 0)"""
    )
    with pytest.raises(LoadError, match="no weights for cluster 'a' on 2024-03-10"):
        raw.load(WEIGHTS + "a,,,2024-07-01,,sum,2")
    assert raw.load(WEIGHTS + "a,,,2024-03-10,,logged,")[0] == 1
    assert raw.load("cluster,start_date,service_unit\na,2024-01-01,2")[0] == 1
    with pytest.raises(LoadError, match="no service_unit for cluster 'a'"):
        raw.load("cluster,start_date,core_hour\na,2024-01-01,2")


@pytest.fixture
def refund(raw):
    """Job 1 was requeued, 7 was reused in June, and 8 is an array."""
    raw.connection.execute(
        """create schema marts;
        create table marts.fct_job_run as select *, 'North' as cluster, 1 as load_id from (values
            (1, '1', null, date '2024-03-01'), (1, '1', null, '2024-03-02'),
            (2, '7', null, '2024-03-01'), (3, '7', null, '2024-06-01'),
            (4, '8', 1, '2024-03-01'), (5, '8', 3, '2024-03-01'),
            (6, 'application_17_0004', null, '2024-03-01'), (7, '12+1', null, '2024-03-01')
        ) as runs (job_key, job_id, array_index, submit_date)"""
    )

    def cause(*rows):
        path = raw.write(CHANGES + "".join(f"2024-{row.replace(',', ',why,north,', 1)}\n" for row in rows))
        (outcome,) = land(raw.connection, [(Source.file(path), LoadOptions())], vet=check_job_ids)
        return f"line {outcome.line_number}: {outcome.cause}" if isinstance(outcome, LoadError) else None

    return cause


@pytest.mark.parametrize(
    "job_id", ["1", "1.server.org", "8_3", "8[3]", "8[3].srv", "8.3", "8_*", "8[]", "application_17_0004", "12+1", "7"]
)
def test_a_job_is_named_as_its_scheduler_prints_it(refund, job_id):
    assert refund(f"03-31,{job_id}") is None


def test_an_id_that_fits_no_job_or_several_refuses_the_file(raw, refund):
    assert refund("07-01,7,,2024-06-01", "07-01,1,0.5", "07-02,1,0.5") is None
    assert "line 3: the job_id '2' matches no job of cluster 'north'" in refund("03-31,1", "03-31,2")
    assert "matches no job" in refund("02-28,1")
    assert "matches no job" in refund("03-31,8_2")
    assert "matches 2 jobs of cluster 'north'. They are an array" in refund("03-31,8")
    assert "submit_date: 2024-03-01, 2024-06-01. The adjustments from before stay" in refund("07-01,7")
    assert "line 3: with earlier lines, it refunds more than the whole" in refund("03-31,8_*,0.5", "03-31,8.3,0.6")
    assert raw.query("select count(*) from raw.site_row") == [3]
    assert doubts_of_refunds(raw.connection) == []
    raw.connection.execute("delete from marts.fct_job_run where job_key = 3")
    assert ["line 2: the job_id '7' matches no job" in each for each in doubts_of_refunds(raw.connection)] == [True]
