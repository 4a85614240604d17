"""What each column's `meta` says about sharing it. docs/bi-tools.md explains the marks."""

import re
from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any

from jobmart.store.columns import DeclaredColumn, declared_marts

_NOT_TEXT = re.compile(r"(?i)U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\)|BOOLEAN|DATE|TIME[A-Z_ ]*")


class Share(StrEnum):
    """The values of `share`, strictest first. All but the first differ only in a copy with pseudonyms."""

    NEVER = auto()
    IDENTIFYING = auto()
    USER = auto()
    GROUP = auto()
    ACCOUNT = auto()
    JOB = auto()
    KEY = auto()
    SHORT_KEY = auto()
    SCRUBBED = auto()
    UNIT = auto()
    PLAIN = auto()


def share_of(meta: Mapping[str, Any]) -> Share:
    """A missing or misspelt mark withholds the column."""
    return next((each for each in Share if each == meta.get("share")), Share.NEVER)


def share_by_name(name: str, type: str) -> Share:
    """A site's column is treated like ours of the same name. Failing that, text is taken to identify someone."""
    namesakes = [mart.columns[name] for mart in declared_marts().values() if name in mart.columns]
    if marks := [share_of(ours.meta) for ours in namesakes if _speaks_for(ours, type)]:
        return min(marks, key=list(Share).index)
    if name.endswith("_key") and type == "BIGINT":
        return Share.KEY
    return Share.IDENTIFYING if _is_text(type) else Share.PLAIN


def _speaks_for(ours: DeclaredColumn, type: str) -> bool:
    """Whether our mark holds for a namesake of this type. That a number is harmless says nothing about a text."""
    if ours.meta.get("only_here"):
        return False
    match share_of(ours.meta):
        case Share.KEY | Share.SHORT_KEY:
            return type == "BIGINT"
        case Share.PLAIN | Share.UNIT | Share.SCRUBBED:
            return _is_text(ours.type) == _is_text(type)
        case Share.IDENTIFYING:
            return _is_text(type) or not _is_text(ours.type)
        case _:
            return True


def _is_text(type: str) -> bool:
    return not _NOT_TEXT.fullmatch(type)
