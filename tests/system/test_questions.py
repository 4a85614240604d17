"""Every answer in docs/questions.md runs on the demo."""

import re

import polars as pl
import pytest

from harness import ROOT
from jobmart import connect

PAGE = (ROOT / "docs/questions.md").read_text()
ANSWERS = re.findall(r"^### (.*)\n\n```(python|sql)\n([^`]*)```", PAGE, re.MULTILINE)


def test_every_question_has_an_answer():
    assert len(ANSWERS) == PAGE.count("\n### ") == 23


@pytest.mark.parametrize(("question", "language", "code"), ANSWERS, ids=[each[0][:40] for each in ANSWERS])
def test_the_answer_has_figures(demo_db, question, language, code):
    wh = connect(demo_db)
    frame = wh.sql(code) if language == "sql" else eval(code, {"wh": wh})
    assert any(value for row in frame.select(pl.selectors.numeric()).rows() for value in row)


def test_the_bridge_agrees_with_the_helpers(demo_db):
    wh = connect(demo_db)
    bridge = wh.sql(ANSWERS[-1][2])
    for attribute, column in {
        "spread": "ours_and_sreport",
        "start": "by_start_as_qacct",
        "end": "by_end_as_ubmod",
    }.items():
        total = wh.usage(start="2024-03-01", end="2024-03-31", attribute=attribute)["core_hours"].item()
        assert bridge[column].sum() == pytest.approx(total)


def test_the_demos_bad_node_is_found(demo_db):
    assert connect(demo_db).failures(by="host").row(0)[:2] == ("node007", "alder")


def test_what_to_buy_never_exceeds_what_the_cluster_can_hold(demo_db):
    (query,) = [code for question, _, code in ANSWERS if question.startswith("What should we buy")]
    most = connect(demo_db).sql(query).filter(cluster="fir")["cores_in_use"].max()
    assert 0 < most <= (12 + 2) * 64
