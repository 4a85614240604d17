"""What every scheduler's fetcher takes and gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from typing import Any

from jobmart_loaders.schedulers.options import CommonSettings, LoadOptions
from jobmart_loaders.text.files import Source

OVERLAP_SECONDS = 3600
"""Servers publish records a little late, and loading one twice is harmless."""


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


@dataclass(frozen=True)
class Fetcher:
    module: str
    """The module with the function `collect`. It is only named, so that a load of files imports no HTTP library."""
    example: str
    """Arguments for the command's help."""
    needs_url: bool = True
    takes_since: bool = False
    check_clusters: Callable[[Sequence[Any]], None] = lambda clusters: None
    """Given the settings of all clusters that use this fetcher, raises SettingsError if they do not fit together."""

    def collect(self, cluster: CommonSettings, last: Bookmark, folder: Path, is_only_server: bool) -> Fetched:
        fetched: Fetched = import_module(self.module).collect(cluster, last, folder, is_only_server)
        return fetched


def utc_text(seconds: float, pattern: str = "%Y-%m-%d %H:%M UTC") -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime(pattern)
