"""The loaders' side of migrations. tests/system/test_dbt_migrations.py holds plain dbt to the same."""

import duckdb
import pytest

from jobmart_loaders import FORMAT_VERSION, JobmartError, as_stored, check_format, prepare_raw
from jobmart_loaders.raw import format_version
from stored_warehouse import FAILING_MIGRATION, TRIAL_MIGRATIONS, stored_warehouse, version_and

LATEST = max(TRIAL_MIGRATIONS)


@pytest.fixture
def migrations(monkeypatch):
    monkeypatch.setattr(format_version, "MIGRATIONS", format_version.MIGRATIONS | TRIAL_MIGRATIONS)
    monkeypatch.setattr(format_version, "FORMAT_VERSION", LATEST)
    return format_version.MIGRATIONS


def prepare(db):
    with duckdb.connect(db) as connection:
        prepare_raw(connection)


def test_every_format_has_its_migration():
    assert list(format_version.MIGRATIONS) == list(range(1, FORMAT_VERSION + 1))


def test_migrations_run_in_order_and_once(tmp_path, migrations):
    db = stored_warehouse(tmp_path)
    prepare(db)
    prepare(db)
    assert version_and(db, "hardware_threads") == [(LATEST, 10)]


def test_after_a_migration_every_model_is_built_anew(tmp_path, migrations):
    with duckdb.connect(stored_warehouse(tmp_path)) as connection:
        state = "from duckdb_tables() where schema_name = 'build'"
        assert connection.execute(state).fetchall() != []
        prepare_raw(connection)
        assert connection.execute(state).fetchall() == []


def test_a_migration_that_stops_leaves_the_format_before_it(tmp_path, migrations):
    db = stored_warehouse(tmp_path)
    migrations[LATEST] = FAILING_MIGRATION
    with pytest.raises(duckdb.Error, match="the disk is full"):
        prepare(db)
    assert version_and(db, "threads") == [(LATEST - 1, 10)]
    migrations.update(TRIAL_MIGRATIONS)
    prepare(db)
    assert version_and(db, "hardware_threads") == [(LATEST, 10)]


def test_a_new_warehouse_starts_in_the_latest_format(migrations):
    with duckdb.connect() as connection:
        assert not check_format(connection)
        prepare_raw(connection)
        assert connection.execute("from raw.format").fetchall() == [(LATEST,)]


def test_an_older_format_is_read_and_a_name_that_it_lacks_says_what_to_run(tmp_path, migrations):
    with duckdb.connect(stored_warehouse(tmp_path)) as connection:
        with as_stored(connection):
            assert connection.execute("select slots from raw.sge_record").fetchall() == [(5,)]
        advice = r"(?s)hardware_threads.*format version 1, .* Run `jobmart build`"
        with pytest.raises(duckdb.BinderException, match=advice), as_stored(connection):
            connection.execute("select hardware_threads from raw.sge_record")
        prepare_raw(connection)
        with pytest.raises(duckdb.BinderException) as misspelt, as_stored(connection):
            connection.execute("select hardware_treads from raw.sge_record")
        assert "jobmart build" not in str(misspelt.value)


def test_a_newer_format_is_not_read(raw):
    raw.connection.execute("update raw.format set version = version + 1")
    with pytest.raises(JobmartError, match="newer than this jobmart reads"), as_stored(raw.connection):
        pass
