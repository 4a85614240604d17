"""Plain dbt migrates a warehouse as the loaders do. The project is a copy with our macros and one small model."""

import shutil

import duckdb

from harness import ROOT, plain_dbt
from stored_warehouse import FAILING_MIGRATION, TRIAL_MIGRATIONS, stored_warehouse, version_and

LATEST = max(TRIAL_MIGRATIONS)
MIGRATIONS = "loaders/jobmart_loaders/raw/migrations.sql"
MODEL = "select slots, {{ setting('short_run_seconds') }} as short_run_seconds from raw.sge_record"


def test_dbt_migrates_step_by_step_and_refuses_a_newer_format(tmp_path):
    for folder in ("macros", "loaders"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.py*", "*.yml"))
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "models").mkdir()
    (tmp_path / "models/small.sql").write_text(MODEL)
    db = stored_warehouse(tmp_path)

    def dbt(command, migrations):
        start, end = (ROOT / MIGRATIONS).read_text().rstrip().rsplit("\n", 1)
        added = [f"-- FORMAT {version}\n{statements}" for version, statements in migrations.items()]
        (tmp_path / MIGRATIONS).write_text("\n".join([start, *added, end]))
        return plain_dbt(tmp_path, command, JOBMART_DB=str(db))

    def small_model():
        with duckdb.connect(db) as connection:
            is_built = connection.execute("from duckdb_views() where view_name = 'small'").fetchall()
            return connection.execute("from small").fetchall() if is_built else None

    status, output = dbt("build", TRIAL_MIGRATIONS | {LATEST: FAILING_MIGRATION})
    assert (status, "the disk is full" in output) == (2, True), output
    assert (version_and(db, "threads"), small_model()) == ([(LATEST - 1, 10)], None)

    status, output = dbt("build", {})
    assert (status, "newer than this jobmart reads" in output) == (2, True), output
    assert small_model() is None

    status, output = dbt("build", TRIAL_MIGRATIONS)
    assert status == 0, output
    assert (version_and(db, "hardware_threads"), small_model()) == ([(LATEST, 10)], [(5, "30")])
