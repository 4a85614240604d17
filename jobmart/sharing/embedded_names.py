"""Find logins, groups and accounts inside other names, such as root.users.ann, ann_gpu or smithlab[01-04]."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

# The schedulers' own words. A group called `gpu` says nothing of anyone, and `gres/gpu=2` must stay readable.
_NOBODYS = frozenset(
    """root users user default all none unknown normal batch node nodes cpu cpus ncpus gpu gpus ngpus mem memory gres
    billing energy license resource resources list used select place walltime q""".split()  # noqa: SIM905
)
_PIECES = re.compile("([,+])")
# A shorter name is too often part of a word, as ann is of planning.
_FOUND_INSIDE_WORDS = 5
_SHORTEST_NUMBER = 4


class EmbeddedNames:
    def __init__(self, aliases: Iterable[tuple[str, str]]) -> None:
        """Takes names with their aliases. Where two are spelled alike, the first wins."""
        self._aliases: dict[str, str] = {}
        for name, alias in aliases:
            for spelling in _spellings(name):
                self._aliases.setdefault(spelling, alias)
        self._lengths = sorted({len(spelling) for spelling in self._aliases}, reverse=True)
        self.found: set[tuple[str, str]] = set()
        """The spellings that were replaced so far, each with its alias."""
        self._hidden_piece = cache(self._hide_in_piece)

    def hidden(self, text: str) -> str:
        """Lists of hosts are nearly all different, but their pieces are few."""
        return "".join(map(self._hidden_piece, _PIECES.split(text)))

    def _hide_in_piece(self, text: str) -> str:
        parts, start = [], 0
        while start < len(text):
            ends = (start + length for length in self._lengths if start + length <= len(text))
            end = next((end for end in ends if self._is_name(text, start, end)), None)
            spelling = text[start:end].lower() if end else ""
            parts.append(self._aliases[spelling] if end else text[start])
            if end:
                self.found.add((spelling, parts[-1]))
            start = end or start + 1
        return "".join(parts)

    def _is_name(self, text: str, start: int, end: int) -> bool:
        name, before, after = text[start:end], text[start - 1 : start], text[end : end + 1]
        if name.lower() not in self._aliases or (name.isdigit() and before == "="):  # That is an amount.
            return False
        may_be_inside_word = len(name) >= _FOUND_INSIDE_WORDS
        return not any(
            (left.isdigit() and right.isdigit())
            or (
                left.isalpha()
                and right.isalpha()
                and not may_be_inside_word
                and not (left.islower() and right.isupper())
            )
            for left, right in ((before, name[0]), (name[-1], after))
        )


def _spellings(name: str) -> Iterator[str]:
    """With and without its domain, and as it is written where a dot, a space or an underscore is not allowed."""
    bare = name.rpartition("\\")[2].partition("@")[0]
    for whole in dict.fromkeys((*_PIECES.split(name.lower())[::2], bare.lower())):
        whole = whole.strip()
        is_telling = len(whole) >= _SHORTEST_NUMBER or any(map(str.isalpha, whole))
        if is_telling and whole not in _NOBODYS:
            yield from (whole, whole.replace(".", "_dot_"))
            yield from filter(None, (re.sub("[-._ ]", mark, whole) for mark in ("-", "_", ".", "")))
