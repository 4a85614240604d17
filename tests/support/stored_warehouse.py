"""The warehouse that format 1 wrote, and two migrations that no release has, to try the mechanism on it."""

import lzma
from pathlib import Path
from unittest.mock import patch

import duckdb

from jobmart_loaders import FORMAT_VERSION
from jobmart_loaders.text import decoding

# The second needs the first to be committed. The stored warehouse has one Grid Engine job, of 5 slots.
TRIAL_MIGRATIONS = {
    FORMAT_VERSION + 1: """
        alter table raw.sge_record add column threads integer;
        update raw.sge_record set threads = 2 * slots;""",
    FORMAT_VERSION + 2: "alter table raw.sge_record rename column threads to hardware_threads  -- No semicolon.",
}
FAILING_MIGRATION = "update raw.sge_record set threads = 0; select error('the disk is full');"


def stored_warehouse(folder):
    packed = Path(__file__).parents[1] / "released/format-1/warehouse.duckdb.xz"
    (folder / "warehouse.duckdb").write_bytes(lzma.decompress(packed.read_bytes()))
    return folder / "warehouse.duckdb"


def version_and(db, column):
    with duckdb.connect(db) as connection:
        return connection.execute(f"select version, {column} from raw.format, raw.sge_record").fetchall()


def spelling_of_format_1():
    """Within it, a byte that is not UTF-8 is stored as the character of the same number."""
    return patch.object(decoding, "_WINDOWS_LETTERS", {})
