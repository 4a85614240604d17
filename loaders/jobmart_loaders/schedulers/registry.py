"""The known formats, and how a file's content picks one."""

from collections.abc import Sequence

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.schedulers.hpcpack import HPCPACK
from jobmart_loaders.schedulers.log_format import Format
from jobmart_loaders.schedulers.lsf import LSF
from jobmart_loaders.schedulers.pbs import PBS
from jobmart_loaders.schedulers.sge import SGE
from jobmart_loaders.schedulers.slurm import SLURM
from jobmart_loaders.schedulers.yarn import YARN
from jobmart_loaders.text.error_pages import error_page

FORMATS = {each.name: each for each in (SGE, PBS, YARN, SLURM, LSF, HPCPACK)}
_LINES_BEYOND_DOUBT = 10


def detect(head: Sequence[str], asked_for: str | None, fallback: str | None = None) -> Format | None:
    """The format of a file that starts with these lines. None if it has no lines to tell by."""
    if kind := error_page("\n".join(head[:5])):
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
    if head and fallback:
        return FORMATS[fallback]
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
