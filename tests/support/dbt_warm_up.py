"""Imported by the process from which the tests fork dbt. It does once what every run of dbt would repeat."""

import gc
import hashlib
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs
import pyarrow  # noqa: F401  DuckDB imports it late.
from dbt import compilation
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

_PROJECT = {
    "dbt_project.yml": "{name: tiny, profile: tiny, flags: {send_anonymous_usage_stats: false}}",
    "profiles.yml": "tiny: {target: only, outputs: {only: {type: duckdb, path: ':memory:'}}}",
    "models/one.sql": "select 1",
}
_inject_ctes = compilation.inject_ctes_into_sql


def _remembered_injection(sql, ctes):
    """dbt parses a model's whole SQL to put its ephemeral parents in front. The same texts give the same result."""
    digest = hashlib.sha256(repr([sql, *(each.sql for each in ctes)]).encode()).hexdigest()
    file = platformdirs.user_cache_path("jobmart-tests") / digest
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")
        draft.write_bytes(_inject_ctes(sql, ctes).encode())
        draft.replace(file)
    return file.read_bytes().decode()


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
compilation.inject_ctes_into_sql = _remembered_injection
