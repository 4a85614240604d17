"""Cut the output of `condor_history -json` and `-jsonl` into ads."""

import json
from typing import Any

from jobmart_loaders.schedulers.htcondor.attributes import EXPRESSION, MalformedError, record_of, rejected
from jobmart_loaders.schedulers.log_format import OpenText, Pieces
from jobmart_loaders.text.documents import json_records
from jobmart_loaders.text.lines import PADDING


def from_json(open_text: OpenText) -> Pieces:
    with open_text() as text:
        for number, (ad, _) in enumerate(json_records(text), 1):
            yield number, _record(ad)


def from_json_lines(open_text: OpenText) -> Pieces:
    with open_text() as text:
        for number, line in enumerate((each.strip(f"{PADDING}\t\n\ufeff") for each in text), 1):
            try:
                yield number, "" if not line or line.startswith("#") else _record(json.loads(line))
            except (ValueError, RecursionError):
                yield number, rejected("the line is not valid JSON: it may be cut short")


def _record(ad: Any) -> str:
    try:
        return record_of(ad, _literal, is_text=False) if isinstance(ad, dict) else rejected("the record is not an ad")
    except MalformedError as error:
        return rejected(error.cause)


def _literal(value: Any) -> Any:
    if type(value) is int:
        return float(str(value))  # Unlike float(), this takes a number of any length.
    if not isinstance(value, str):
        return value
    return EXPRESSION if value.startswith("/Expr(") else value.encode(errors="replace").decode()  # Half a character.
