import csv
import json

import pytest

from harness import ROOT
from hpcpack_samples import CMDLET, LIVE, REST, SECRET, rest, rest_xml, table
from jobmart_loaders import LoadError

with (ROOT / "seeds/hpcpack_members.csv").open() as seed:
    MEMBERS = list(csv.DictReader(seed))


def test_the_seed_lists_every_member():
    assert len({each["member"] for each in MEMBERS if each["interface"] == "StorePropertyIds"}) == 93
    assert len({each["member"] for each in MEMBERS if each["interface"] == "ISchedulerJobCounters"}) == 16


def test_ambiguous_dates_are_refused_until_an_option_or_another_row_settles_them(raw):
    doubtful = CMDLET | {name: CMDLET[name].replace("/15/", "/4/") for name in ("SubmitTime", "StartTime", "EventTime")}
    with pytest.raises(LoadError, match=r"line 3: day and month.*3/4/2024.*--date-order"):
        raw.load(table(doubtful))
    raw.load(table(doubtful), date_order="day-first")
    raw.load(table(doubtful, CMDLET))
    assert raw.query("select left(properties ->> 'end_time', 10) from raw.hpcpack_record order by 1") == [
        "2024-03-04", "2024-03-15", "2024-04-03"
    ]  # fmt: skip


def test_the_environment_is_stored_nowhere(raw):
    job = {"Id": 1, "State": "Finished", "Owner": "a", "EnvironmentVariables": f'{SECRET}\r\n"x",y', "EndTime": ""}
    good = table(job, job | {"Id": 2, "EndTime": "soon"})
    assert raw.load(f'{good}\r\n"3","{SECRET}"\r\n"4","Failed","a"b","{SECRET}",""\r\n"5","Failed","a","{SECRET}') == (
        1,
        0,
        5,
        3,
    )
    raw.load(json.dumps([LIVE, LIVE | {"Id": "x"}, {"Id": 1, "Note": SECRET}, SECRET]))
    raw.load(rest_xml(REST))
    tables = raw.query("select table_name from duckdb_tables() where schema_name = 'raw'")
    assert not any("hunter2" in str(raw.query(f"select each::varchar from raw.{name} as each")) for name in tables)
    assert set(raw.query("select dropped_fields from raw.hpcpack_record")) == {"EnvironmentVariables"}
    assert raw.query("select line_number, reason from raw.reject where load_id = 1 order by 1") == [
        (5, "EndTime is not a time: 'soon'"),
        (7, "it has 2 fields, and the table has 5 columns"),
        (8, "its quotes do not pair up"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<HpcWebServiceFault><Code>1</Code></HpcWebServiceFault>", "an error from the server"),
        ('<string xmlns="x">The api-version is missing</string>', "an error from the server"),
        (rest(REST)[:-20], "the JSON is not valid"),
        (rest_xml(REST)[:-20], "the XML is not valid"),
        ('<!DOCTYPE a [<!ENTITY b "c">]>' + rest_xml(REST), "entities"),
        ('<Job Id="1" xmlns="http://schemas.microsoft.com/HPCS2008R2/scheduler/"/>', "no end time"),
    ],
)
def test_errors_and_damaged_documents_are_refused(raw, content, cause):
    with pytest.raises(LoadError, match=cause):
        raw.load(content)


def test_a_value_over_several_lines_stays_in_its_row_when_little_is_quoted(raw):
    content = (
        f'Id,State,Owner,Environment\n19,Failed,a,"A=1\n{SECRET},x,y,z"\nState,Id,Owner,Extra\nFailed,20,a,{SECRET}\n'
    )
    assert raw.load(content) == (2, 0, 3, 0)
    assert "hunter2" not in str(raw.query("from raw.hpcpack_record"))


@pytest.mark.parametrize(
    "written", ["15/3/2024 5:05:06 μ.μ.", "2024-03-15 17 h 05 min 06 s", "2024/3/15 下午 05:05:06"]
)
def test_times_in_a_cultures_own_words(raw, written):
    raw.load(table(CMDLET | {"SubmitTime": "", "StartTime": "", "EventTime": written}))
    assert raw.query("select properties ->> 'end_time' from raw.hpcpack_record") == ["2024-03-15T17:05:06"]
