"""Write a month's statements into a folder, so that those which it then holds add up to the bill."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from jobmart.report.own_pages import check_statement_replaceable, is_statement, write_page
from jobmart.statements.contents import Statement, statements
from jobmart.statements.page import page_writer
from jobmart.statements.sheet import sheet
from jobmart.warehouse import Warehouse

_LONGEST_NAME = 50


def save_statements(warehouse: Warehouse, month: date, by: str, folder: Path) -> tuple[list[Statement], list[Path]]:
    """Returns the statements, and the files of an earlier run that were removed because their payer is gone."""
    found = statements(warehouse, month, by)
    prefix = f"{month:%Y-%m}-{found[0].by}-"
    stems = [prefix + name for name in file_names([each.payer for each in found])]
    paths = {folder / f"{stem}.{suffix}" for stem in stems for suffix in ("html", "csv")}
    for path in sorted(paths):
        check_statement_replaceable(path)
    page = page_writer()
    for statement, stem in zip(found, stems, strict=True):
        write_page(folder / f"{stem}.html", page(statement).encode())
        write_page(folder / f"{stem}.csv", sheet(statement))
    ours = re.compile(rf"{prefix}[\w-]+\.(html|csv)")
    stale = [x for x in sorted(folder.iterdir()) if x not in paths and ours.fullmatch(x.name) and is_statement(x)]
    for path in stale:
        path.unlink()
    return found, stale


def file_names(payers: Sequence[str | None]) -> list[str]:
    """Safe on any file system. Payers whose names come out alike each get a mark, so that neither gets the other's."""
    names = [_plain("none" if payer is None else payer) for payer in payers]
    counts = Counter(names)
    return [
        name if name and counts[name] == 1 else f"{name}-{hashlib.sha256(repr(payer).encode()).hexdigest()[:8]}"
        for name, payer in zip(names, payers, strict=True)
    ]


def _plain(text: str) -> str:
    letters = "".join(x for x in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(x))
    return "-".join(re.findall(r"\w+", letters))[:_LONGEST_NAME]
