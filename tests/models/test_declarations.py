"""What the project's files must declare. Nothing here runs dbt."""

import pytest

from jobmart.sharing.marks import Share, share_by_name
from jobmart.store.columns import declared_marts


def test_every_column_of_a_mart_says_whether_it_may_be_shared():
    columns = {
        f"{name}.{column}": each for name, mart in declared_marts().items() for column, each in mart.columns.items()
    }
    assert "fct_job_run.user_name" in columns
    assert [name for name, each in columns.items() if each.meta.get("share") not in list(Share)] == []
    # A misspelt key would let out what it was meant to withhold.
    assert {key for each in columns.values() for key in each.meta} == {"share", "only_here", "withhold_if", "copied_to"}
    assert {each.meta["copied_to"] for each in columns.values() if "copied_to" in each.meta} <= set(columns)


def test_a_view_in_a_copy_is_marked_like_the_runs_that_it_shows():
    runs = declared_marts()["fct_job_run"].columns
    for view in (mart for mart in declared_marts().values() if mart.meta.get("share_as_view")):
        shown = view.columns.keys() & runs.keys()
        assert {name: view.columns[name].meta for name in shown} == {name: runs[name].meta for name in shown}


@pytest.mark.parametrize(
    ("name", "type", "share"),
    [
        ("command", "VARCHAR", "never"),
        ("user_name", "VARCHAR", "user"),
        ("uid", "BIGINT", "identifying"),
        ("user_key", "BIGINT", "short_key"),
        ("lab_key", "BIGINT", "key"),
        ("lab_key", "VARCHAR", "identifying"),
        ("queue", "VARCHAR", "scrubbed"),
        ("department", "VARCHAR", "plain"),
        ("host", "VARCHAR", "identifying"),
        ("cores", "VARCHAR", "identifying"),
        ("notes", "VARCHAR[]", "identifying"),
        ("timeouts", "BIGINT", "plain"),
        ("reason", "VARCHAR", "identifying"),
    ],
)
def test_a_column_of_a_site_is_treated_like_ours_of_that_name(name, type, share):
    assert share_by_name(name, type) == share
