"""Imported by the process from which the tests fork dbt. It does once what every run of dbt would repeat."""

import gc
import hashlib
import marshal
import os
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import parsedatetime
import platformdirs
import pyarrow  # noqa: F401  DuckDB imports it late.
from dbt import compilation
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from dbt_common.events.base_types import EventLevel
from dbt_common.events.event_manager import EventManager
from jinja2 import Environment

_PROJECT = {
    "dbt_project.yml": "{name: tiny, profile: tiny, flags: {send_anonymous_usage_stats: false}}",
    "profiles.yml": "tiny: {target: only, outputs: {only: {type: duckdb, path: ':memory:'}}}",
    "models/one.sql": "select 1",
}


def _remembered(function, key_of):
    """For a pure function whose results the forks can share only on disk."""

    def lookup(*arguments):
        digest = hashlib.sha256(repr([function.__name__, key_of(*arguments)]).encode()).hexdigest()
        file = platformdirs.user_cache_path("jobmart-tests") / digest
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            draft = file.with_suffix(f".{os.getpid()}")
            draft.write_bytes(marshal.dumps(function(*arguments)))
            draft.replace(file)
        return marshal.loads(file.read_bytes())

    return lookup


gc.disable()
with TemporaryDirectory() as folder:
    Path(folder, "models").mkdir()
    for name, content in _PROJECT.items():
        Path(folder, name).write_text(content)
    # No threads would survive a fork, so the static parser must not start any, and DuckDB must end its own.
    arguments = [
        "build",
        "--no-static-parser",
        "--log-level",
        "none",
        "--project-dir",
        folder,
        "--profiles-dir",
        folder,
    ]
    for _ in ("parse", "read the saved parse"):  # dbt generates the code for each on first use.
        done = dbtRunner().invoke(arguments)
        assert done.success, done.exception
    DuckDBConnectionManager.close_all_connections()
gc.collect()

# Each run compiles the same templates, and parses the same SQL to put a model's ephemeral parents in front of it.
Environment.compile = _remembered(Environment.compile, lambda environment, *given: [type(environment), given])
compilation.inject_ctes_into_sql = _remembered(
    compilation.inject_ctes_into_sql, lambda sql, ctes: [sql, *(each.sql for each in ctes)]
)

# agate builds a date parser for every query's result.
parsedatetime.Constants = cache(parsedatetime.Constants)

_fire_event = EventManager.fire_event


def _fire_unless_debug(manager, event, level=None, *more, **options):
    """dbt wraps up every debug message, SQL and all, before it finds that no log wants it."""
    if (level or event.level_tag()) != EventLevel.DEBUG:
        _fire_event(manager, event, level, *more, **options)


EventManager.fire_event = _fire_unless_debug
