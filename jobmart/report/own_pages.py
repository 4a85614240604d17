"""Write web pages, and tell those that we wrote from other files."""

import os
import re
from pathlib import Path

from jobmart.store.replacing import replacing
from jobmart_loaders import JobmartError

_REPORT = re.compile(rb"\A\s*<!DOCTYPE html>.*Content-Security-Policy.*<title>Computing report, ", re.DOTALL)
_REPORT_HEAD_BYTES = 2 << 10
# dbt's manifest and catalog name our nodes, and its page holds them both.
_DOCS = re.compile(rb'"(model|source)\.jobmart\.\w+"')


def check_report_replaceable(path: Path) -> None:
    _check(path, _REPORT, _REPORT_HEAD_BYTES, "an earlier report")


def check_docs_replaceable(path: Path) -> None:
    _check(path, _DOCS, -1, "from `jobmart docs`")


def write_page(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.resolve()
    if path.exists() and not (path.is_file() and os.access(file.parent, os.W_OK)):
        path.write_bytes(content)  # Nothing can be moved onto a pipe, or into a folder that is closed to us.
    else:
        with replacing(file) as draft:
            draft.write_bytes(content)


def _check(path: Path, sign: re.Pattern[bytes], most_bytes: int, what: str) -> None:
    """An empty file or a pipe has nothing to lose."""
    if path.is_file():
        with path.open("rb") as file:
            content = file.read(most_bytes)
        if content and not sign.search(content):
            raise JobmartError(f"{path} is not {what}, so it is left alone. Name another with --output.")
