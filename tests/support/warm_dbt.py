"""Start dbt by forking a process that has already run it, which spares each run several seconds."""

import multiprocessing
import os
import sys
from functools import cached_property
from pathlib import Path
from tempfile import NamedTemporaryFile
from unittest.mock import patch

_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(["dbt_warm_up"])


def _child(program, arguments, cwd, env, output):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for stream in (1, 2):
        os.dup2(os.open(output, os.O_WRONLY | os.O_APPEND), stream)
    sys.argv = ["dbt", *arguments]
    exec(program, {})


def run(program, arguments, cwd, env):
    """As `python -c PROGRAM ARGUMENTS`: the exit status, and all that was printed."""
    with NamedTemporaryFile() as output:
        child = _PROCESSES.Process(target=_child, args=(program, list(map(str, arguments)), cwd, env, output.name))
        # That process starts with its first child, and does not inherit our import path.
        with patch.dict(os.environ, PYTHONPATH=os.pathsep.join(sys.path)):
            child.start()
        child.join()
        return child.exitcode, Path(output.name).read_text(encoding="utf-8")


class Popen:
    """Stands in for the `Popen` of jobmart's dbt runner. The fork is made when its output is read."""

    def __init__(self, command, cwd, env, **_):
        self._program, self._cwd, self._env = command[-1], cwd, env
        self.stdin = NamedTemporaryFile("w", delete=False)  # noqa: SIM115

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stdin.close()
        Path(self.stdin.name).unlink()

    @cached_property
    def stdout(self):
        program = f"import sys; sys.stdin = open({self.stdin.name!r})\n{self._program}"
        self.returncode, output = run(program, [], self._cwd, self._env)
        return output.splitlines(keepends=True)

    def wait(self):
        return self.returncode

    def kill(self):
        pass
