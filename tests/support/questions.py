"""Run the answers of docs/questions.md as they are printed."""

import re

from harness import ROOT
from jobmart import connect

PAGE = (ROOT / "docs/questions.md").read_text(encoding="utf-8")
ANSWERS = {
    question: (language, code)
    for question, language, code in re.findall(r"^### (.*)\n\n```(python|sql)\n([^`]*)```", PAGE, re.MULTILINE)
}


def question_starting(words):
    (question,) = [each for each in ANSWERS if each.startswith(words)]
    return question


def answer(db, words):
    """The frame that answers the question which starts with these words."""
    language, code = ANSWERS[question_starting(words)]
    wh = connect(db)
    return wh.sql(code) if language == "sql" else eval(code, {"wh": wh})
