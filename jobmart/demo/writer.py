"""What the demo needs to know about one scheduler's logs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from zoneinfo import ZoneInfo

from jobmart.demo.simulation import Event
from jobmart.demo.workload import Cluster


@dataclass(frozen=True)
class Writer:
    write: Callable[[Cluster, Iterable[Event], Path, ZoneInfo], None]
    file_names: str
    """A pattern for all that it writes. The demo replaces no other file."""
    settings: str = ""
    """Lines for its cluster's table in jobmart.toml."""
    queue_suffix: str = ""
    login_domain: str | None = None
    is_memory_priced: bool = False
