"""Collect ended jobs and their steps by running sacct."""

import os
import re
import subprocess
import time
from datetime import UTC, datetime
from pathlib import Path

from jobmart.fetch.base import Bookmark, Fetched, FetchError, utc_text
from jobmart.settings import ClusterSettings
from jobmart_loaders import Source
from jobmart_loaders.slurm.columns import EXPORT_ENVIRONMENT, EXPORT_OPTIONS

_DAY = 86400
_WINDOW_SECONDS = 7 * _DAY
_FIRST_DAYS = 365
# The controller queues its records while the database is down, and they arrive late with their old times.
_OVERLAP_SECONDS = _DAY
_TIMEOUT_SECONDS = 1800


def collect(cluster: ClusterSettings, last: Bookmark, folder: Path, is_only_server: bool) -> Fetched:
    now = int(time.time())
    fetched = Fetched([], Bookmark(now, last.watermark))
    if cluster.since:
        start = int(datetime(cluster.since.year, cluster.since.month, cluster.since.day, tzinfo=UTC).timestamp())
    elif last.watermark is not None:
        start = int(last.watermark) - _OVERLAP_SECONDS
    else:
        start = now - _FIRST_DAYS * _DAY
        fetched.warnings.append(f"a first fetch goes back {_FIRST_DAYS} days. For older jobs, fetch with --since.")
    if start >= now:
        raise FetchError("--since is in the future.")
    # The window picks the records that ended in it, both bounds included.
    for first in range(start, now, _WINDOW_SECONDS):
        end = min(first + _WINDOW_SECONDS, now)
        window = [utc_text(each, "%Y-%m-%dT%H:%M:%S") for each in (first, end)]
        try:
            _run_sacct(cluster, window[0], window[1], folder / window[0].replace(":", ""))
        except FetchError as error:
            if not fetched.files:
                raise
            fetched.failure = f"{error} The windows before {window[0]} are kept."
            break
        source = Source(f"sacct {window[0]} to {window[1]}", folder / window[0].replace(":", ""), is_stream=True)
        fetched.files.append((source, cluster.load_options()))
        # A fetch that starts past the bookmark leaves a gap, which the next one must fill.
        if last.watermark is None or start <= last.watermark:
            fetched.bookmark = Bookmark(now, end)
    return fetched


def _run_sacct(cluster: ClusterSettings, first: str, last: str, output: Path) -> None:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SACCT_")}
    try:
        with output.open("wb") as saved:
            done = subprocess.run(
                [cluster.sacct, *EXPORT_OPTIONS, "--starttime", first, "--endtime", last],
                env=environment | EXPORT_ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                stdout=saved,
                stderr=subprocess.PIPE,
                timeout=cluster.timeout_seconds or _TIMEOUT_SECONDS,
                check=False,
            )
    except subprocess.TimeoutExpired as error:
        raise FetchError(f"sacct gave no answer in {error.timeout:g} s. Raise --timeout.") from None
    except OSError as error:
        raise FetchError(
            f"{cluster.sacct} cannot be run ({error.strerror}). Put it on the PATH, or set sacct."
        ) from None
    said = done.stderr.decode(errors="replace").strip()
    with output.open("rb") as saved:
        has_header = saved.read(6) == b"JobID|"
    # sacct can report that the database is unreachable and still exit with 0. It also calls old options errors.
    if done.returncode or not has_header or re.search("error.*(dbd|database|connect)", said, re.IGNORECASE):
        raise FetchError(f"sacct failed: {said[-300:] or f'status {done.returncode}, and no header'}.")
