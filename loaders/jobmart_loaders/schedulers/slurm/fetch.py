"""Collect ended jobs, each with all of its steps, by running sacct."""

import getpass
import os
import re
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from jobmart_loaders.errors import FetchError
from jobmart_loaders.schedulers.fetching import Bookmark, Fetched, utc_text
from jobmart_loaders.schedulers.slurm.columns import EXPORT_ENVIRONMENT, EXPORT_OPTIONS
from jobmart_loaders.schedulers.slurm.settings import SlurmSettings
from jobmart_loaders.text.decoding import decode
from jobmart_loaders.text.files import Source
from jobmart_loaders.text.lines import as_text

_DAY = 86400
_WINDOW_SECONDS = 7 * _DAY
_LEAST_WINDOW_SECONDS = 60
_FIRST_DAYS = 365
# The controller queues its records while the database is down, and they arrive late with their old times.
_OVERLAP_SECONDS = _DAY
_TIMEOUT_SECONDS = 1800
_IDS_PER_CALL = 1000
_TOO_MUCH = re.compile("too wide of a date range|exceeds size limit", re.IGNORECASE)
_AS_OPERATOR = "Fetch as root, or as a user with AdminLevel=Operator."


class _TooMuchError(FetchError):
    """The server would answer a smaller question."""


@dataclass(frozen=True)
class _Job:
    job_id: str
    user: str
    start: int | None


def collect(cluster: SlurmSettings, last: Bookmark, folder: Path, is_only_server: bool) -> Fetched:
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
    sees_all = _may_see_all_jobs(cluster)
    users: set[str] = set()
    first, length = start, _WINDOW_SECONDS
    while first < now:
        end = min(first + length, now)
        source = Source(f"sacct {_utc(first)} to {_utc(end)}", folder / str(first), is_stream=True)
        try:
            users |= _save_window(cluster, first, end, source.path)
        except FetchError as error:
            if isinstance(error, _TooMuchError) and end - first > _LEAST_WINDOW_SECONDS:
                length = (end - first) // 2
                continue
            if not fetched.files:
                raise
            fetched.failure = f"{error} The windows before {_utc(first)} are kept."
            break
        fetched.files.append((source, cluster.load_options()))
        first = end
    if not sees_all and users == {getpass.getuser()}:
        raise FetchError(
            "sacct shows only your own jobs, as under PrivateData, and no sacctmgr beside it says otherwise. "
            + _AS_OPERATOR
        )
    # A fetch that starts past the bookmark leaves a gap, and one that saw no job may have been shown none.
    if (last.watermark is None or start <= last.watermark) and (sees_all or users):
        fetched.bookmark = Bookmark(now, first)
    return fetched


def _may_see_all_jobs(cluster: SlurmSettings) -> bool:
    """False if that cannot be told. Under PrivateData=jobs, sacct leaves out other people's jobs and says nothing."""
    sacct = Path(shutil.which(cluster.sacct) or cluster.sacct)
    sacctmgr = str(sacct.with_name(sacct.name.replace("sacct", "sacctmgr")))
    if "sacct" not in sacct.name or not shutil.which(sacctmgr):
        return False
    # The database's own settings come last, after the controller's of the same names.
    config = dict(re.findall(r"^(\w+) *= *(.*)", _answer(cluster, [sacctmgr, "show", "config"]), re.MULTILINE))
    if "PrivateData" not in config:
        return False
    user = getpass.getuser()
    if "jobs" not in config["PrivateData"].lower() or config.get("SlurmUser", "").startswith(f"{user}("):
        return True
    level = _answer(cluster, [sacctmgr, "--noheader", "--parsable2", "show", "user", user, "format=AdminLevel"])
    if not re.search("operator|admin", level, re.IGNORECASE):
        raise FetchError(f"Slurm's setting PrivateData hides other people's jobs from {user}. {_AS_OPERATOR}")
    return True


def _save_window(cluster: SlurmSettings, first: int, end: int, path: Path) -> set[str]:
    """Save the jobs that ended in the window, both bounds included, and give their users.

    sacct leaves out the steps that ended before a window, so the jobs that began before it are asked for again.
    """
    path.unlink(missing_ok=True)
    _append_export(cluster, first, end, [], path)
    users, early = set(), []
    for job in _jobs_in(path):
        users.add(job.user)
        if job.start is not None and job.start < first:
            early.append((job.start, job.job_id))
    early.sort()
    for at in range(0, len(early), _IDS_PER_CALL):
        _append_whole_jobs(cluster, early[at : at + _IDS_PER_CALL], end, path)
    return users


def _append_whole_jobs(cluster: SlurmSettings, jobs: Sequence[tuple[int, str]], end: int, path: Path) -> None:
    """`jobs` are starts and ids, in order. MaxQueryTimeRange does not apply to a question by id."""
    try:
        _append_export(cluster, jobs[0][0], end, ["--jobs", ",".join(job_id for _, job_id in jobs)], path)
    except _TooMuchError as error:
        if len(jobs) == 1:
            raise FetchError(f"{error} It was asked for job {jobs[0][1]} alone.") from None
        for half in (jobs[: len(jobs) // 2], jobs[len(jobs) // 2 :]):
            _append_whole_jobs(cluster, half, end, path)


def _jobs_in(path: Path) -> Iterator[_Job]:
    with path.open("rb") as saved:
        names = decode(saved.readline()).rstrip().split("|")
        for line in as_text(saved):
            if re.match(r"\d+([_+]\d+)?\|", line):
                row = dict(zip(names, line.split("|"), strict=False))
                start = row.get("Start", "")
                yield _Job(row["JobID"], row.get("User", ""), int(start) if start.isdecimal() else None)


def _append_export(cluster: SlurmSettings, first: int, end: int, options: Sequence[str], path: Path) -> None:
    command = [cluster.sacct, *EXPORT_OPTIONS, "--starttime", _utc(first), "--endtime", _utc(end), *options]
    with path.open("a+b", buffering=0) as saved:
        size = saved.tell()
        done = _run(cluster, command, saved)
        saved.seek(size)
        has_header = saved.read(6) == b"JobID|"
        said = done.stderr.strip()
        if _TOO_MUCH.search(said):
            saved.truncate(size)
            raise _TooMuchError(f"sacct failed: {said[-300:]}.")
    # sacct can report that the database is unreachable and still exit with 0. It also calls old options errors.
    if done.returncode or not has_header or re.search("error.*(dbd|database|connect)", said, re.IGNORECASE):
        raise FetchError(f"sacct failed: {said[-300:] or f'status {done.returncode}, and no header'}.")


def _answer(cluster: SlurmSettings, command: Sequence[str]) -> str:
    return _run(cluster, command, subprocess.PIPE).stdout


def _run(cluster: SlurmSettings, command: Sequence[str], output: IO[bytes] | int) -> subprocess.CompletedProcess[str]:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SACCT_")}
    try:
        return subprocess.run(
            command,
            env=environment | EXPORT_ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            errors="replace",
            timeout=cluster.timeout_seconds or _TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise FetchError(f"{Path(command[0]).name} gave no answer in {error.timeout:g} s. Raise --timeout.") from None
    except OSError as error:
        raise FetchError(f"{command[0]} cannot be run ({error.strerror}). Put it on the PATH, or set sacct.") from None


def _utc(seconds: int) -> str:
    return utc_text(seconds, "%Y-%m-%dT%H:%M:%S")
