"""Tell a file's scheduler from its first lines."""

from collections.abc import Sequence

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.schedulers.log_format import Format
from jobmart_loaders.schedulers.options import LoadOptions
from jobmart_loaders.schedulers.registry import FORMATS
from jobmart_loaders.text.error_pages import error_page

_ERROR_PAGES = {pattern: kind for each in FORMATS.values() for pattern, kind in each.error_pages.items()}
_LINES_BEYOND_DOUBT = 10


def detect(head: Sequence[str], options: LoadOptions) -> Format | None:
    """The format of a file that starts with these lines. None if it has no lines to tell by."""
    asked_for = options.input_format
    if kind := error_page("\n".join(head[:5]), _ERROR_PAGES):
        raise UnreadableError(f"this is {kind}, not an export. Check the address and the login, and export again.")
    if _is_unanimous(head[:_LINES_BEYOND_DOUBT], asked_for):
        head = head[:_LINES_BEYOND_DOUBT]
    for each in FORMATS.values():
        if refusal := each.refusal(head):
            raise UnreadableError(refusal)
    votes = {name: each.likeness(head) for name, each in FORMATS.items()}
    found = max(votes, key=lambda name: votes[name])
    if asked_for is not None:
        if votes[found] and not votes[asked_for]:
            raise UnreadableError(
                f"this is from {FORMATS[found].title}, not {FORMATS[asked_for].title}. Leave out --input-format."
            )
        return FORMATS[asked_for]
    if votes[found]:
        return FORMATS[found]
    if head and options.columns:
        return next(each for each in FORMATS.values() if each.takes_columns)
    if head:
        raise UnreadableError(
            f"the format is not recognised as any of {', '.join(FORMATS)}; it starts with {head[0][:60]!r}. "
            "Leave the file out, or name its format with --input-format."
        )
    return None


def _is_unanimous(lines: Sequence[str], asked_for: str | None) -> bool:
    """Over thousands of daily files, asking each format about the whole head costs more than parsing them."""
    votes = {name: count for name, each in FORMATS.items() if (count := each.likeness(lines))}
    return list(votes.values()) == [len(lines)] and asked_for in (None, *votes)
