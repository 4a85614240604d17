import pytest

from jobmart_loaders import LoadError
from jobmart_loaders.text import documents
from log_lines import text
from yarn_samples import NOISE, STATUS, XML, app, reply, summary


@pytest.mark.parametrize("empty", ['{"apps":null}', '{"apps":{}}', "<apps/>", '{"app":[]}'])
def test_an_empty_reply_has_no_records(raw, empty):
    assert raw.load(empty) == (0, 0, 0, 0)


def test_a_bad_application_is_rejected_by_itself(raw):
    assert raw.load(reply(app(1), app(2, id="nonsense"), app(3, vcoreSeconds="lots"), "7")) == (1, 0, 0, 3)
    assert raw.load(text(*NOISE, summary()[:260])) == (0, 0, 2, 1)


def test_a_cut_summary_gives_way_to_the_whole_line(raw):
    raw.load(summary()[: summary().index("=2400") + 3])
    raw.load(text(summary()))
    assert raw.query("select fields ->> 'vcoreSeconds' from raw.yarn_record") == ["2400"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (reply(app(1), "\n\n" + app(2))[:-90], "line 3: the JSON is not valid.*cut off"),
        (reply(app(1))[:-2], "the JSON is not valid"),
        (XML[:-30], "line 6: the XML is not valid.*cut off"),
        ('<?xml version="1.0"?><!DOCTYPE apps [<!ENTITY a "aa">]><apps><app><id>&a;</id></app></apps>', "entities"),
        ("<html><body>org.apache.hadoop.Failure</body></html>", "a web page, not an export"),
        ("This is standby RM. The redirect url is: /ws/v1/cluster/apps", "standby"),
        ('{"RemoteException":{"exception":"NotFoundException"}}', "an error from the ResourceManager"),
        ("Application with id 'application_1_1' doesn't exist in RM or Timeline Server.", "does not know"),
        (STATUS[:300], "cut off"),
        ('{"apps":' + "[" * 5000, "nested too deeply"),
    ],
)
def test_errors_and_damaged_documents_are_refused_whole(raw, content, cause):
    with pytest.raises(LoadError, match=cause):
        raw.load(content)
    assert raw.query("select count(*) from raw.yarn_record") == [0]


def test_a_reply_is_read_through_a_small_window(raw, monkeypatch):
    monkeypatch.setattr(documents, "_CHUNK", 37)
    monkeypatch.setattr(documents, "_LOOKAHEAD", 20)
    assert raw.load(reply(*map(app, range(50))) + reply(app(49), app(50))) == (51, 1, 0, 0)


def test_half_characters_and_raw_tabs_do_not_cost_the_application(raw):
    assert raw.load(reply(app(1, diagnostics="cut \ud83d \U0001f600"), app(2, name="TAB").replace("TAB", "a\tb"))) == (
        2,
        0,
        0,
        0,
    )
    assert raw.query("select fields ->> 'diagnostics' from raw.yarn_record where job_number = 1") == [
        "cut \ufffd \U0001f600"
    ]
