"""Cut history files, per-job files and `condor_history -long` into ads."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from typing import Any, TextIO

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.schedulers.htcondor.attributes import EXPRESSION, NAME, MalformedError, record_of, rejected
from jobmart_loaders.schedulers.log_format import HAS_NUL, OpenText, Pieces
from jobmart_loaders.text.lines import MAX_LINE_BYTES, READ_BYTES

# Each takes the newline before it, so every ad starts with one.
_BANNER, _BLANK_LINE = re.compile(r"\n(\0*\*\*\*.*)(?=\n)"), re.compile(r"\n([ \t]*)(?=\n)")
_BANNER_OF_ANOTHER_KIND = re.compile(r"\*\*\* +[A-Z_]+\b(?! *=)")
_NOT_AN_ATTRIBUTE = ("#", "-- ")
_IDS = ("clusterid", "procid", "globaljobid")
_WORDS = {"true": True, "false": False, "undefined": None}


def from_text(open_text: OpenText) -> Pieces:
    """An ad stands at its first line, and one that is malformed at the line of its fault."""
    with open_text() as text:
        for line_number, ad, ending, has_banners in _ads(text):
            lines = ad.lstrip("\n")
            line_number += len(ad) - len(lines)
            if ending and _BANNER_OF_ANOTHER_KIND.match(ending):
                yield line_number, ""
                continue
            try:
                if attributes := _attributes(lines.rstrip("\n")):
                    if ending is None:
                        _check_whole(lines, attributes, has_banners)
                    yield line_number, record_of(attributes, _literal, is_text=True)
            except MalformedError as error:
                yield line_number + error.lines_down, rejected(error.cause)


def _ads(text: TextIO) -> Iterator[tuple[int, str, str | None, bool]]:
    """The line before each ad, its text, the line that ends it if any does, and whether the file has banners."""
    rest, line_number, has_banners, is_read = "\n", 0, False, False
    while not is_read:
        more = text.read(READ_BYTES)
        rest, is_read = (rest + more).replace("\r\n", "\n"), not more
        has_banners = has_banners or "\n***" in rest
        *parts, rest = _BANNER.split(rest + "\n" * is_read) if has_banners else _BLANK_LINE.split(rest)
        for ad, ending in zip(parts[::2], parts[1::2], strict=True):
            yield line_number, ad, ending, has_banners
            line_number += ad.count("\n") + 1
        if len(rest) > MAX_LINE_BYTES:
            raise UnreadableError(
                f"no ad ends within {MAX_LINE_BYTES >> 20} MiB, so this is no history.", line_number + 1
            )
    yield line_number, rest, None, has_banners


def _attributes(ad: str) -> dict[str, str]:
    """Nearly all ads are as HTCondor writes them, with each name once."""
    lines = ad.split("\n")
    try:
        attributes = dict(map(str.split, lines, repeat(" = "), repeat(1)))
        if len(attributes) == len(lines) and _are_distinct_names(tuple(attributes)) and "\0" not in ad:
            return attributes
    except ValueError:
        pass
    return _line_by_line(lines)


@lru_cache(maxsize=1024)
def _are_distinct_names(names: tuple[str, ...]) -> bool:
    return all(map(NAME.fullmatch, names)) and len(set(map(str.lower, names))) == len(names)


def _line_by_line(lines: list[str]) -> dict[str, str]:
    """Old ads repeat names, and the last counts."""
    found: dict[str, tuple[str, str]] = {}
    for lines_down, line in enumerate(each.strip(" \t\r\0\ufeff") for each in lines):
        if not line or line.startswith(_NOT_AN_ATTRIBUTE):
            continue
        name, sign, value = (part.strip() for part in line.partition("="))
        if "\0" in line:
            raise MalformedError(HAS_NUL, lines_down)
        if not sign or not NAME.fullmatch(name):
            raise MalformedError("a line of the ad is not `Name = value`", lines_down)
        if name.lower() in _IDS and found.get(name.lower(), (name, value))[1] != value:
            raise MalformedError("two ads run together: put a banner, or else a blank line, between them", lines_down)
        found[name.lower()] = name, value
    return dict(found.values())


def _check_whole(ad: str, attributes: dict[str, str], has_banners: bool) -> None:
    """Nothing marks the end of a per-job file, but its names are sorted and a full ad ends with User."""
    if has_banners:
        raise MalformedError("the last ad has no banner after it: it may be cut short, so load the file again later")
    names = set(map(str.lower, attributes))
    if not ad.rstrip(" \t\r\0").endswith(("\n", '"')) or ("mytype" in names and "user" not in names):
        raise MalformedError("the file stops inside an ad: it may be cut short")


def _literal(written: str) -> Any:
    text = written.strip()
    if not text.startswith('"'):
        try:
            return float(text)
        except ValueError:
            return _WORDS.get(text.lower(), EXPRESSION)
    # Only a quote is ever escaped, so a string can end in a backslash.
    if len(text) < 2 or not text.endswith('"') or '"' in text[1:-1].replace('\\"', ""):
        raise ValueError
    return text[1:-1].replace('\\"', '"')
