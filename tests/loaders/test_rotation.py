"""Logs that move under a load, and what else lies in a log folder."""

import bz2
import gzip
import lzma
import os
import random

import pyarrow as pa
import pytest

from damage import small_logs
from jobmart_loaders import LoadError, LoadOptions, Source, find_files, land
from jobmart_loaders.text import lines
from log_lines import ended, sge, text

# Lines of one length, so that half of an old one and half of a new one would read as a record.
OLD = text(*(sge(job, owner="old", slots=1) for job in range(10_000, 14_000))).encode()
NEW = text(*(sge(job, owner="new", slots=2) for job in range(20_000, 24_000))).encode()
COMPRESSORS = [gzip.compress, bz2.compress, lzma.compress, lambda data: pa.compress(data, "zstd", asbytes=True)]


def appended(log):
    with log.open("ab") as file:
        file.write(NEW)


def renamed(log):
    log.rename(log.with_name("accounting.1"))
    log.write_bytes(NEW)


def compressed(log):
    log.with_name("accounting.1.gz").write_bytes(gzip.compress(OLD, 1))
    log.unlink()
    log.write_bytes(NEW)


def copied_and_truncated(log):
    log.with_name("accounting.1").write_bytes(OLD)
    log.write_bytes(NEW)


def land_folder(raw):
    return land(raw.connection, [(Source.file(path), LoadOptions()) for path in find_files(raw.folder)])


@pytest.mark.parametrize("rotate", [appended, renamed, compressed, copied_and_truncated])
@pytest.mark.parametrize("is_mid_read", [False, True])
def test_rotation_loses_and_doubles_nothing(raw, monkeypatch, rotate, is_mid_read):
    log, pending, numbered = raw.write(OLD, "accounting"), [rotate], lines.LineReader._numbered

    def after_the_first_read(*arguments):
        if pending and is_mid_read:
            pending.pop()(log)
        return numbered(*arguments)

    monkeypatch.setattr(lines, "READ_BYTES", 300_000)
    monkeypatch.setattr(lines.LineReader, "_numbered", after_the_first_read)
    land_folder(raw)
    assert bool(pending) != is_mid_read
    for each in pending:
        each(log)
    pending.clear()
    assert not [each for each in land_folder(raw) if isinstance(each, LoadError)]
    assert raw.query(
        "select owner, slots, count(*), count(distinct job_number) from raw.sge_record group by all order by 2"
    ) == [
        ("old", 1, 4000, 4000),
        ("new", 2, 4000, 4000),
    ]
    assert raw.query("from raw.reject") == []


@pytest.mark.parametrize("compress", COMPRESSORS)
def test_a_cut_off_archive_stores_nothing_until_it_is_whole(raw, compress):
    whole = compress(OLD[: OLD.index(b"\n", 50_000) + 1])
    for size in (12, len(whole) // 2, len(whole) - 1):
        with pytest.raises(LoadError, match=r"log\.z: it is damaged or cut off"):
            raw.load(whole[:size], "log.z")
    assert raw.query("from raw.load") == []
    assert raw.load(whole, "log.z") == (OLD[:50_000].count(b"\n") + 1, 0, 0, 0)


def test_stray_files_are_named_and_stop_nothing(raw):
    for name in ("accounting", "accounting~"):
        raw.write(text(sge(1), sge(2)), name)
    for name, content in {
        "core": random.Random(1).randbytes(9000),
        "README": "Ask Bo.",
        "empty": "",
        ".swp": "x",
    }.items():
        raw.write(content, name)
    os.mkfifo(raw.folder / "pipe")
    (raw.folder / "loop").symlink_to(raw.folder)
    refused = [each.path for each in land_folder(raw) if isinstance(each, LoadError)]
    assert refused == [str(raw.folder / name) for name in ("README", "core")]
    assert raw.query("select job_number from raw.sge_record order by 1") == [1, 2]


@pytest.mark.exhaustive
def test_nul_bytes_between_records_change_nothing(raw, tmp_path):
    for name, content in small_logs(tmp_path).items():
        loaded, duplicate, _, _ = raw.load(content)
        middle = (
            content.index(b"\n", len(content) // 2) + 1
            if b"\n" in content[:-1] and "json" not in name
            else len(content)
        )
        padded = content[:middle] + bytes(5000) + content[middle:] + bytes(5000)
        found = raw.load(padded)
        assert (found[0], found[1], found[3]) == (0, loaded + duplicate, 0), name


@pytest.mark.parametrize(("first", "second"), [(sge(1), sge(2, slots=64)), (ended(), ended(job="2.srv", end=999))])
def test_two_halves_around_a_lost_block_are_no_record(raw, first, second):
    at = first.index("sim") + 2
    assert raw.load(text(first, first[:at] + "\0" * 4096 + second[at:])) == (1, 0, 0, 1)
    assert "NUL bytes" in raw.query("select reason from raw.reject")[0]
