"""Stop commands at random moments, and hold the next run against an undisturbed one.

python tests/support/crashes.py kill --times 40
python tests/support/crashes.py full-disk --times 10 --small-disk /mnt/scratch
"""

import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import warnings
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import click
import duckdb

import in_process
import jobmart
from jobmart.demo.centre import CLUSTERS, write_logs
from jobmart.demo.site import write_site_files

# Each step's command, and the step whose result it starts from.
STEPS = {
    "land": ("load --no-build", None),
    "build": ("build", "land"),
    "publish": ("publish bi.duckdb", "build"),
    "load": ("load", "publish"),
    "republish": ("publish bi.duckdb", "load"),
    "close-month": ("close-month 2024-01 --yes", "build"),
}
_CLOCK_COLUMNS = ("loaded_at", "closed_at")
_BOOKKEEPING = ("change", "publication")
_LARGEST_SMALL_DISK = 1 << 30


def digests(db, schema):
    """For each table and view, its row count and a hash of all its rows."""
    if not db.exists():
        return {}
    with duckdb.connect(db, read_only=True) as connection:
        names = connection.execute("select table_name from information_schema.tables where table_schema = ?", [schema])
        columns = f"columns(lambda name: name not in {_CLOCK_COLUMNS})"
        return {
            name: connection.sql(
                f"select count(*), sum(hash(t)) from (select {columns} from {schema}.{name}) t"
            ).fetchall()
            for (name,) in names.fetchall()
            if name not in _BOOKKEEPING
        }


def state(folder):
    db = folder / "warehouse.duckdb"
    return {"raw": digests(db, "raw"), "marts": digests(db, "marts"), "copy": digests(folder / "bi.duckdb", "marts")}


def names_in(folder):
    return {path.name for path in folder.iterdir()}


def is_said_to_be_behind(folder):
    with warnings.catch_warnings():
        warnings.simplefilter("error", jobmart.StaleMartsWarning)
        try:
            jobmart.connect(folder / "warehouse.duckdb").usage()
        except (jobmart.StaleMartsWarning, jobmart.JobmartError):
            return True
    return False


@dataclass
class Undisturbed:
    folder: Path
    state: dict
    seconds: float


class Rig:
    """A small centre, whose logs grow between the first load and the second."""

    def __init__(self, folder, dialects, small_disk=None):
        self.folder, self.small_disk = folder, small_disk
        self.clusters = [replace(each, mean_hours=24) for each in CLUSTERS if each.dialect in dialects]
        self.work = (small_disk or folder) / "work"
        self.undisturbed = {None: Undisturbed(folder / "empty", state(folder), 0)}
        (folder / "empty").mkdir()
        write_site_files(folder / "site")
        for cluster in self.clusters:
            for name, days in (("first", 20), ("later", 36)):
                write_logs(cluster, folder / name / cluster.name, seed=1, days=days)
        for name, logs in {"first": ["first"], "later": ["first", "later"]}.items():
            tables = (
                f"[clusters.{each.name}]\npaths = {[f'{at}/{each.name}' for at in logs]}" for each in self.clusters
            )
            settings = ['timezone = "America/New_York"', 'site_files = ["site"]', 'date_order = "month-first"', *tables]
            (folder / f"{name}.toml").write_text("\n".join(settings))

    def result_of(self, step):
        if step not in self.undisturbed:
            self._reset(step)
            run = self._start(step)
            started = self._wait_for_lock(run)
            self._must_succeed(run)
            seconds = time.monotonic() - started
            kept = shutil.copytree(self.work, self.folder / step)
            self.undisturbed[step] = Undisturbed(kept, state(kept), seconds)
        return self.undisturbed[step]

    def recover_once(self, step, harm, chance):
        assert any(self._trial(step, harm, chance) for _ in range(30)), f"{step} was never harmed by {harm}"

    def _trial(self, step, harm, chance):
        """False if the command ended before it could be harmed."""
        before, after = self.result_of(STEPS[step][1]).state, self.result_of(step).state
        self._reset(step)
        if not (self._run_out_of_room(step, chance) if harm == "full-disk" else self._signal(step, harm, chance)):
            return False
        between = state(self.work)
        assert between["copy"] in (before["copy"], after["copy"]), "the published copy is neither old nor new"
        if not is_said_to_be_behind(self.work):
            whole_states = [(each["raw"], each["marts"]) for each in (before, after)]
            assert (between["raw"], between["marts"]) in whole_states or (
                # Files that brought nothing new are in the ledger, and change no other mart.
                between["marts"] | {"fct_load": 0} == before["marts"] | {"fct_load": 0}
                and all(between["raw"][name] == rows for name, rows in before["raw"].items() if name.endswith("record"))
            ), "the marts are behind, and nothing says so"
        in_process.run(self.work, *self._arguments(step))
        found = state(self.work)
        differing = [
            (part, name) for part in after for name in after[part] if found[part].get(name) != after[part][name]
        ]
        assert not differing, differing
        assert names_in(self.work) == names_in(self.result_of(step).folder)
        return True

    def _signal(self, step, harm, chance):
        run = self._start(step)
        self._wait_for_lock(run)
        time.sleep(chance.uniform(0, self.result_of(step).seconds))
        # A terminal and a reboot hit dbt too. The kernel, short of memory, picks one process.
        send = os.killpg if harm == "ctrl-c" else chance.choice([os.killpg, os.kill])
        with suppress(ProcessLookupError):
            send(run.pid, signal.SIGINT if harm == "ctrl-c" else signal.SIGKILL)
        errors = run.communicate()[1]
        assert "Traceback" not in errors, errors
        with suppress(ProcessLookupError, jobmart.JobmartError):
            jobmart.connect(self.work / "warehouse.duckdb").tables()  # Waits for a dbt that outlived its parent.
        return run.returncode != 0

    def _run_out_of_room(self, step, chance):
        """On a real disk if there is one. Else a limit on the size of files fails the same writes."""
        room = int(chance.random() ** 3 * (self.result_of(step).folder / "warehouse.duckdb").stat().st_size)
        if self.small_disk:
            with (ballast := self.small_disk / "ballast").open("wb") as file:
                os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(self.small_disk).free - room)
            run = self._start(step)
            errors = run.communicate()[1]
            ballast.unlink()
        else:
            run = self._start(step, file_size_limit=room)
            errors = run.communicate()[1]
        assert run.returncode == 0 or ("a disk is full" in errors and "Traceback" not in errors), errors
        return run.returncode != 0

    def _reset(self, step):
        start = self.result_of(STEPS[step][1]).folder
        shutil.rmtree(self.work, ignore_errors=True)
        shutil.copytree(start, self.work)

    def _arguments(self, step):
        settings = "later" if step in ("load", "republish") else "first"
        return [*STEPS[step][0].split(), "--config", self.folder / f"{settings}.toml", "--db", "warehouse.duckdb"]

    def _start(self, step, file_size_limit=None):
        def prepare():
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # A shell's background jobs inherit it ignored.
            if file_size_limit is not None:
                resource.setrlimit(resource.RLIMIT_FSIZE, (file_size_limit, file_size_limit))

        (self.folder / "tmp").mkdir(exist_ok=True)
        return subprocess.Popen(
            [sys.executable, "-B", "-m", "jobmart", *self._arguments(step)],
            cwd=self.work,
            env=os.environ | {"TMPDIR": str(self.folder / "tmp")},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            preexec_fn=prepare,
        )

    def _wait_for_lock(self, run):
        """Until then, Python is only importing."""
        lock = self.work / "warehouse.duckdb.lock"
        while run.poll() is None and not (lock.exists() and lock.stat().st_size):
            time.sleep(0.002)
        return time.monotonic()

    @staticmethod
    def _must_succeed(run):
        errors = run.communicate()[1]
        assert run.returncode == 0, errors


@click.command(help=__doc__)
@click.argument("harms", nargs=-1, required=True, type=click.Choice(["kill", "ctrl-c", "full-disk"]))
@click.option("--step", "steps", multiple=True, type=click.Choice(list(STEPS)), help="[default: all]")
@click.option("--times", default=40, show_default=True, help="For each step and harm.")
@click.option("--seed", default=1, show_default=True)
@click.option("--small-disk", type=click.Path(exists=True, path_type=Path), help="An empty file system, to be filled.")
def main(harms, steps, times, seed, small_disk):
    if small_disk and (any(small_disk.iterdir()) or shutil.disk_usage(small_disk).total > _LARGEST_SMALL_DISK):
        raise click.UsageError("--small-disk must be empty, and at most 1 GiB.")
    chance, folder = random.Random(seed), Path(tempfile.mkdtemp(prefix="crashes-"))
    rig = Rig(folder, [each.dialect for each in CLUSTERS], small_disk and small_disk.absolute())
    click.echo(f"A failure leaves its files in {rig.work}")
    for harm in harms:
        for step in steps or STEPS:
            for _ in range(times):
                rig.recover_once(step, harm, chance)
            click.echo(f"{harm}, {step}: recovered {times} times of {times}")
    shutil.rmtree(rig.work)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
