"""Hold a copy that was brought up to date against one that is written from nothing."""

from contextlib import contextmanager
from unittest.mock import patch

import duckdb

from in_process import run
from jobmart.sharing.changes import History


@contextmanager
def watching_changes():
    """Gives a list that gets, for each copy that replaces another, whether it kept any of that one's rows."""
    seen, changes = [], History.changes

    def watched(*given):
        seen.append((found := changes(*given)) is not None)
        return found

    with patch.object(History, "changes", watched):
        yield seen


def copy_both_ways(folder, name, *options):
    """Returns whether the published file and the export each kept rows of the one before."""
    with watching_changes() as seen:
        run(folder, "publish", f"{name}.duckdb", *options)
        run(folder, "export", name, "--site", "here", *options)
    return seen


def assert_same_copies(folder, name, other):
    with duckdb.connect() as connection:
        for each in (name, other):
            connection.execute(f"attach '{folder / each}.duckdb' as {each} (read_only)")
        described = """select schema_name, table_name, column_name, data_type, comment from duckdb_columns()
            where database_name = ? order by all"""
        assert connection.execute(described, [name]).fetchall() == connection.execute(described, [other]).fetchall()
        tables = connection.execute(
            "select schema_name, table_name from duckdb_tables() where database_name = ?", [name]
        )
        pairs = [[f"{each}.{schema}.{table}" for each in (name, other)] for schema, table in tables.fetchall()]
        files = [
            {x.parent.relative_to(folder / each) for x in (folder / each).rglob("*.parquet")} for each in (name, other)
        ]
        assert files[0] == files[1]
        pairs += [[f"'{folder / each / file}/*.parquet'" for each in (name, other)] for file in files[0]]
        for one, two in pairs:
            differing = f"(from {one} except all from {two}) union all (from {two} except all from {one})"
            assert connection.execute(differing).fetchall() == [], one
