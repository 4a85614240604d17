"""Run a command without starting Python again, for tests that need no process of their own."""

import stat
from contextlib import chdir
from unittest.mock import patch

from click.testing import CliRunner

import warm_dbt
from jobmart.cli import main
from jobmart.pipeline import dbt_runner
from jobmart.store.permissions import with_umask


def run(folder, *arguments, status=0, typed=None):
    with chdir(folder), with_umask(0o022), patch.object(dbt_runner, "Popen", warm_dbt.Popen):
        done = CliRunner().invoke(main, list(map(str, arguments)), input=typed, catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)
