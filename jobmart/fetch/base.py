"""What every collector takes and gives."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from jobmart_loaders import JobmartError, LoadOptions, Source

OVERLAP_SECONDS = 3600
"""Servers publish records a little late, and loading one twice is harmless."""


class FetchError(JobmartError):
    """Nothing was stored, and the next fetch asks for the same again."""


@dataclass(frozen=True)
class Bookmark:
    """Times are epoch seconds."""

    fetched_at: float | None = None
    watermark: float | None = None
    """The newest record's time. It is by the server's clock, which need not agree with ours."""
    highest_job_number: int | None = None


@dataclass
class Fetched:
    files: list[tuple[Source, LoadOptions]]
    bookmark: Bookmark
    warnings: list[str] = field(default_factory=list)
    failure: str | None = None
    """Why it stopped early. The files and the bookmark are good up to there."""


def utc_text(seconds: float, pattern: str = "%Y-%m-%d %H:%M UTC") -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime(pattern)
