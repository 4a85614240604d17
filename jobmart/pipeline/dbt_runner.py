"""The one door to dbt. It runs in a child process, so that its import and its memory are paid only when needed."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen

import platformdirs
import xxhash

from jobmart.pipeline.dbt_projects import link_package, project_digest
from jobmart.pipeline.listener import Progress
from jobmart.settings import Settings
from jobmart.store.connections import Writer
from jobmart.store.project_folder import PROJECT
from jobmart.store.replacing import put_in_place

_PARSE_FILE = "partial_parse.msgpack"
_PARSES_KEPT = 20
# dbt makes millions of objects that live until it ends, so collecting them only takes time, on exit too.
_START_DBT = """import atexit, gc, json, sys
gc.disable()
atexit.register(gc.freeze)
from dbt.cli.main import cli
sys.argv += json.loads(sys.stdin.readline() or sys.exit(1))
cli()"""

WaitingDbt = Popen[str]


@dataclass
class DbtRun:
    succeeded: bool = False
    errors: list[str] = field(default_factory=list)
    artifacts: dict[str, bytes] = field(default_factory=dict)


@contextmanager
def waiting_dbt(writer: Writer) -> Iterator[WaitingDbt]:
    """A process that imports dbt, which takes seconds, and then waits for `run_dbt`. Until then it touches nothing."""
    # A user's own DBT_ variables are meant for their own projects.
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("DBT_") or name.startswith("DBT_ENV_")
    }
    with Popen(
        [sys.executable, "-P", "-c", _START_DBT],
        cwd=writer.settings.db.parent,
        env=environment | _profile(writer.settings) | {"DO_NOT_TRACK": "1", "PYTHONUTF8": "1"},
        stdin=PIPE,
        stdout=PIPE,
        stderr=STDOUT,
        encoding="utf-8",
        errors="replace",
        # Should we be killed, dbt holds the lock until it too has ended.
        pass_fds=[writer.lock.fileno()] if os.name == "posix" else [],
    ) as child:
        try:
            yield child
        finally:
            if child.stdin and not child.stdin.closed:
                child.kill()


def run_dbt(
    writer: Writer,
    arguments: Sequence[str],
    progress: Progress | None = None,
    *,
    artifacts: Sequence[str] = (),
    waiting: WaitingDbt | None = None,
) -> DbtRun:
    """Run the site's project if there is one, else ours. `artifacts` names the files wanted from dbt's target."""
    settings, run = writer.settings, DbtRun()
    with nullcontext(waiting) if waiting else waiting_dbt(writer) as child:
        if settings.project:
            link_package(settings.project)
        with _target_folder(cached_parse(settings)) as target:
            words = [
                *arguments,
                *("--project-dir", str(settings.project or PROJECT)),
                *("--profiles-dir", str(PROJECT), "--profile", "jobmart"),
                *("--target-path", str(target), "--log-path", str(target)),
                *("--log-format", "json", "--log-level-file", "none", "--no-use-colors"),
                "--write-json" if artifacts else "--no-write-json",
            ]
            assert child.stdin is not None
            with suppress(BrokenPipeError), child.stdin:  # If it could not start, its output says why.
                child.stdin.write(json.dumps(words) + "\n")
            assert child.stdout is not None
            other_output = [line for line in child.stdout if not _take_event(line, run, progress)]
            run.succeeded = child.wait() == 0
            if not run.succeeded and not run.errors:
                run.errors.append("".join(other_output[-5:]).strip() or f"dbt ended with status {child.returncode}")
            run.artifacts = {name: (target / name).read_bytes() for name in artifacts if (target / name).exists()}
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


def cached_parse(settings: Settings) -> Path:
    """Where the user's cache keeps dbt's last parse of this very project."""
    identity = f"{PROJECT} {settings.project} {project_digest(settings.project)} {_profile(settings)}"
    key = xxhash.xxh3_128_hexdigest(identity.encode(errors="replace"))
    return platformdirs.user_cache_path("jobmart") / f"{key}.msgpack"


def _profile(settings: Settings) -> dict[str, str]:
    """By a relative path the profile is the same for many warehouses, and so is the cached parse."""
    return {
        "JOBMART_DB": f"./{settings.db.name}",
        "JOBMART_MEMORY_LIMIT": settings.memory_limit,
        "JOBMART_KEEP_OPEN": "True",
    }


@contextmanager
def _target_folder(cached: Path) -> Iterator[Path]:
    """A scratch folder for dbt, holding the cached parse if there is one."""
    with tempfile.TemporaryDirectory(prefix="jobmart-") as folder:
        parse = Path(folder) / _PARSE_FILE
        with suppress(OSError):  # The cache only saves time.
            shutil.copyfile(cached, parse)
        yield Path(folder)
        with suppress(OSError):
            cached.parent.mkdir(parents=True, exist_ok=True)
            # Builds of other warehouses may be writing it too, so each has a draft of its own.
            put_in_place(shutil.copyfile(parse, cached.with_suffix(f".{os.getpid()}")), cached)
            for old in sorted(cached.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-_PARSES_KEPT]:
                old.unlink()
