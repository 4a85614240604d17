"""The one door to dbt. It runs in a child process, so that its import and its memory are paid only when needed."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs
import xxhash

from jobmart.access import Writer

_PACKAGED = Path(__file__).resolve().parent / "_dbt"
PROJECT = _PACKAGED if _PACKAGED.is_dir() else _PACKAGED.parent.parent
_PROJECT_FOLDERS = ("models", "macros", "seeds", "tests/dbt", "loaders/jobmart_loaders/tables")
_PARSE_FILE = "partial_parse.msgpack"
_PARSES_KEPT = 20
# dbt makes millions of objects that live until it ends, so collecting them only takes time.
_START_DBT = "import gc; gc.disable(); from dbt.cli.main import cli; cli()"

Progress = Callable[[str, int, int], None]
"""Told the name of the node that starts, its number, and how many there are."""


@dataclass
class DbtRun:
    succeeded: bool = False
    errors: list[str] = field(default_factory=list)
    results: list[dict[str, Any]] = field(default_factory=list)
    """The entries of run_results.json, if they were asked for."""


@cache
def project_digest() -> str:
    """Changes with any file of the dbt project."""
    digest = xxhash.xxh3_128((PROJECT / "dbt_project.yml").read_bytes())
    for folder in _PROJECT_FOLDERS:
        for path in sorted((PROJECT / folder).rglob("*.*")):
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


def run_dbt(
    writer: Writer, arguments: Sequence[str], progress: Progress | None = None, *, with_results: bool = False
) -> DbtRun:
    settings = writer.settings
    # A user's own DBT_ variables are meant for their own projects.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    # By a relative path the profile is the same for many warehouses, and so is the cached parse.
    profile = {
        "JOBMART_DB": f"./{settings.db.name}",
        "JOBMART_MEMORY_LIMIT": settings.memory_limit,
        "JOBMART_KEEP_OPEN": "True",
    }
    run = DbtRun()
    with _target_folder(str(profile)) as target:
        command = [
            *(sys.executable, "-P", "-c", _START_DBT, *arguments),
            *("--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT)),
            *("--target-path", str(target), "--log-path", str(target)),
            *("--log-format", "json", "--log-level-file", "none", "--no-use-colors"),
            "--write-json" if with_results else "--no-write-json",
        ]
        with subprocess.Popen(
            command,
            cwd=settings.db.parent,
            env=environment | profile | {"DO_NOT_TRACK": "1", "PYTHONUTF8": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            # Should we be killed, dbt holds the lock until it too has ended.
            pass_fds=[writer.lock.fileno()] if os.name == "posix" else [],
        ) as child:
            assert child.stdout is not None
            other_output = [line for line in child.stdout if not _take_event(line, run, progress)]
        run.succeeded = child.returncode == 0
        if not run.succeeded and not run.errors:
            run.errors.append("".join(other_output[-5:]).strip() or f"dbt ended with status {child.returncode}")
        with suppress(FileNotFoundError):
            run.results = json.loads((target / "run_results.json").read_text(encoding="utf-8"))["results"]
    return run


def _take_event(line: str, run: DbtRun, progress: Progress | None) -> bool:
    try:
        event = json.loads(line)
        name, data = event["info"]["name"], event["data"]
    except (ValueError, KeyError, TypeError):
        return False
    if name == "LogStartLine" and progress:
        progress(data["node_info"]["node_name"], data["index"], data["total"])
    elif name in ("RunResultError", "MainEncounteredError"):
        run.errors.append(event["info"]["msg"].strip())
    return True


@contextmanager
def _target_folder(profile: str) -> Iterator[Path]:
    """A scratch folder for dbt, holding the last parse of this very project if the user's cache has one."""
    key = xxhash.xxh3_128_hexdigest(f"{PROJECT} {project_digest()} {profile}".encode(errors="replace"))
    cached = platformdirs.user_cache_path("jobmart") / f"{key}.msgpack"
    with tempfile.TemporaryDirectory(prefix="jobmart-") as folder:
        parse = Path(folder) / _PARSE_FILE
        with suppress(OSError):  # The cache only saves time.
            shutil.copyfile(cached, parse)
        yield Path(folder)
        with suppress(OSError):
            cached.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(parse, cached.with_suffix(f".{os.getpid()}")).replace(cached)
            for old in sorted(cached.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-_PARSES_KEPT]:
                old.unlink()
