"""The shared landing path. Tuples are lines loaded, duplicate, skipped and rejected."""

import bz2
import gzip
import io
import lzma
import random
import tarfile

import pyarrow as pa
import pytest

from jobmart_loaders import JobmartError, LoadError, prepare_raw
from jobmart_loaders.schedulers.pbs import written
from jobmart_loaders.text import lines
from log_lines import SAMPLES, ended, pbs, sge, text
from raw_schema import Raw

THREE = text(sge(1), sge(2), sge(3))
FAILED_START = sge(9, 0, None, None, failed=28)


@pytest.fixture
def tiny_batches(monkeypatch):
    monkeypatch.setattr(lines, "BATCH_LINES", 2)
    monkeypatch.setattr(lines, "READ_BYTES", 100)


def jobs(raw):
    return raw.query("select job_number from raw.sge_record order by 1")


@pytest.mark.parametrize(
    "save",
    [
        gzip.compress,
        bz2.compress,
        lzma.compress,
        lambda data: pa.compress(data, "zstd", asbytes=True),
        lambda data: gzip.compress(data[:100]) + gzip.compress(data[100:]),
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.decode().encode("utf-16"),
        lambda data: data.replace(b"\n", b"\n\0\0\0", 1),
        lambda data: data[:-1],
    ],
)
def test_a_copy_saved_another_way_adds_nothing(raw, save):
    assert raw.load(save(THREE.encode()), "named.txt") == (3, 0, 0, 0)
    assert raw.load(THREE) == (0, 3, 0, 0)
    assert jobs(raw) == [1, 2, 3]


def test_every_line_is_accounted_for(raw):
    content = text("# comment", "", sge(1), "nonsense", sge(2).replace(":100:", ":ten:"), "x", sge(3))
    assert raw.load(content) == (2, 0, 3, 2)
    assert raw.query("select line_number, reason from raw.reject") == [
        (4, "a Grid Engine record has at least 43 fields, and this line has 1"),
        (5, 'field 14 (ru_wallclock) is not a number in range: "ten"'),
    ]
    assert raw.query("select line_number from raw.sge_record order by 1") == [3, 7]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("03/01/2024 12:00:00;E", "date time;type;id;message"),
        ("13/41/2024 12:00:00;Q;1;queue=a", "stamp"),
        (pbs("QQ", 0), "one letter"),
        (pbs("E", 0, "end=5", job="one"), "not a job id"),
        (pbs("S", 0, "start=soon"), 'start is not a time in seconds: "soon"'),
        (pbs("E", 0, "user=ann"), "no end"),
    ],
)
def test_pbs_rejects_name_the_cause(raw, line, reason):
    assert raw.load(text(ended(), line)) == (1, 0, 0, 1)
    ((found, stored),) = raw.query("select reason, line from raw.reject")
    assert reason in found
    assert stored == line


@pytest.mark.parametrize("line", ['{"job_number": 1, "qname', '{"owner": "ann"}', '{"job_number": 1, "slots": "x"}'])
def test_bad_json_is_rejected(raw, line):
    assert raw.load(text(sge(), line)) == (1, 0, 0, 1)


def test_raw_keeps_a_pbs_line_as_written(raw):
    originals = [
        ended(more='account="a b" x=1 Resource_List.q=\'say "hi"\' jobname=again with spaces Resource_List.z= y==2'),
        pbs("A", 0, "Aborted; sorry = bad luck"),
        pbs("L", 0, "floating license hour:1", job="license"),
        pbs("R", 0),
    ]
    assert raw.load(text(*originals)) == (3, 0, 1, 0)
    records = raw.connection.sql("from raw.pbs_record order by line_number").to_arrow_table().to_pylist()
    assert [written(record) for record in records] == originals


def test_bytes_that_are_not_utf8_are_kept(raw):
    raw.load(text(sge(1, name="größe")).encode("latin-1") + text(sge(2, name="größe")).encode())
    assert raw.query("select job_name from raw.sge_record") == ["größe"] * 2


def test_an_untouched_file_is_not_read_again(raw):
    path = raw.write(THREE)
    raw.land(path)
    assert raw.land(path)[0].is_unchanged
    assert raw.query("select count(*) from raw.load") == [1]


def test_a_grown_file_is_read_from_where_it_left_off(raw):
    start = text("# header", sge(1), "bad line")
    assert raw.load(start, "log") == (1, 0, 1, 1)
    assert raw.load(start + text(sge(2)), "log") == (1, 2, 1, 0)
    assert raw.query("select load_id, line_number from raw.sge_record order by 1") == [(1, 2), (2, 4)]
    assert raw.query("select count(*) from raw.reject") == [1]


def test_a_rewritten_file_is_read_whole(raw):
    raw.load(THREE, "log")
    assert raw.load(text(sge(1), sge(4), sge(3), sge(5)), "log") == (2, 2, 0, 0)
    assert raw.query("select load_id, line_number from raw.repeat order by 2") == [(2, 1), (2, 3)]


@pytest.mark.usefixtures("tiny_batches")
def test_identical_lines_count_as_often_as_in_any_one_file(raw):
    first = text(FAILED_START, sge(1), sge(2), FAILED_START)
    assert raw.load(first) == (4, 0, 0, 0)
    assert raw.load(text(sge(2), FAILED_START)) == (0, 2, 0, 0)
    assert raw.load(first + text(FAILED_START)) == (1, 4, 0, 0)
    assert raw.load(text(sge(3), *[FAILED_START] * 5)) == (3, 3, 0, 0)
    assert jobs(raw).count(9) == 5


@pytest.mark.parametrize("batch_lines", [6, 1000])
def test_files_that_share_batches_are_counted_apart(raw, monkeypatch, batch_lines):
    monkeypatch.setattr(lines, "BATCH_LINES", batch_lines)
    contents = [text(sge(1), FAILED_START), text(sge(2), sge(1), "bad", FAILED_START, FAILED_START), "", THREE, THREE]
    outcomes = raw.land(*[raw.write(content, str(number)) for number, content in enumerate(contents)])
    assert [(each.load.lines_loaded, each.load.lines_duplicate, each.load.lines_rejected) for each in outcomes] == [
        (2, 0, 0), (2, 2, 1), (0, 0, 0), (1, 2, 0), (0, 3, 0)
    ]  # fmt: skip
    assert raw.query("select load_id, line_number from raw.reject") == [(2, 3)]


@pytest.mark.parametrize(
    ("table", "line_of"),
    [
        ("sge_record", lambda job: sge(job, maxvmem=123456, tail="0:0:NONE:x")),
        ("pbs_record", lambda job: ended(wall="01:02:03", job=f"{job}.srv") + ' account="a b" run_count=12'),
    ],
    ids=["sge", "pbs"],
)
@pytest.mark.exhaustive
def test_the_whole_line_replaces_one_cut_anywhere(raw, tmp_path, table, line_of):
    """Each job's line is cut at another place. Every second one is whole before it is cut, and the rest after."""
    whole = [line_of(job) for job in range(1, 21)]
    raw.load(text(*whole[::2]))
    outcomes = raw.land(*(raw.write(line[: len(line) - 3 * place], f"cut-{place}") for place, line in enumerate(whole)))
    assert [each.load.lines_rejected for each in outcomes] == [0] * 20
    assert raw.query("select count(record_id) from raw.cut_line")[0] >= 5  # These parsed, and so were stored.
    raw.load(text(*whole[1::2]))
    clean = Raw(tmp_path)
    clean.load(text(*whole))
    records = f"select * exclude (load_id, line_number) from raw.{table} order by job_number"
    assert raw.query(records) == clean.query(records)


def test_a_cut_line_is_loaded_if_it_parses_and_else_skipped(raw):
    assert raw.load(text(sge(1)) + sge(2)[:50]) == (1, 0, 1, 0)
    assert raw.load(text(sge(3)) + sge(4, maxvmem=1234, tail="")[:-2]) == (2, 0, 0, 0)
    assert raw.load(text(sge(4, maxvmem=1234))) == (1, 0, 0, 0)
    assert raw.query("select maxvmem from raw.sge_record where job_number = 4") == [1234]


def test_an_identical_last_line_without_newline_counts_once(raw):
    assert raw.load(text(FAILED_START) + FAILED_START, "log") == (2, 0, 0, 0)
    assert raw.load(text(FAILED_START, FAILED_START), "log") == (0, 2, 0, 0)
    assert jobs(raw) == [9, 9]


@pytest.mark.parametrize(("first", "second"), [(THREE, THREE), (THREE, THREE + text(sge(4))), (sge(1), sge(1))])
def test_the_same_log_under_a_second_cluster_is_refused(raw, first, second):
    raw.load(first, cluster="north")
    with pytest.raises(LoadError, match=r"cluster 'north'.*count twice"):
        raw.load(gzip.compress(second.encode()), cluster="south")
    assert set(raw.query("select cluster from raw.sge_record")) == {"north"}


def test_a_file_with_no_records_fits_any_cluster(raw):
    for cluster in ("north", "south"):
        assert raw.load("# Version: 8.1.9\n", cluster=cluster) == (0, 0, 1, 0)
        assert raw.load(text(pbs("L", 0, "floating", job="license")), cluster=cluster) == (0, 0, 1, 0)


def tar_of(content):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        member = tarfile.TarInfo("accounting")
        member.size = len(content)
        tar.addfile(member, io.BytesIO(content))
    return archive.getvalue()


MANY = text(*[sge(job) for job in range(3000)]).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((SAMPLES / "sge/qacct-j.txt").read_bytes(), "qacct.*common/accounting"),
        ("Dear diary\n", "not recognised.*--input-format"),
        (THREE.replace("\n", "\r"), "carriage return"),
        (tar_of(THREE.encode()), "Unpack"),
        (gzip.compress(THREE.encode())[:-9], "cut off"),
        (pa.compress(MANY, "zstd", asbytes=True)[:3000], "cut off"),
    ],
    ids=["qacct", "text", "cr", "tar", "gzip", "zstd"],
)
def test_a_file_that_cannot_be_loaded_leaves_nothing(raw, content, cause, monkeypatch):
    monkeypatch.setattr(lines, "BATCH_LINES", 1000)  # So that batches are stored before the fault is met.
    monkeypatch.setattr(lines, "READ_BYTES", 20_000)
    with pytest.raises(LoadError, match=f"stray.*{cause}"):
        raw.load(content, "stray")
    assert raw.query("select (select count(*) from raw.load) + (select count(*) from raw.sge_record)") == [0]


@pytest.mark.usefixtures("tiny_batches")
def test_an_endless_line_takes_back_the_batches_before_it(raw, monkeypatch):
    monkeypatch.setattr(lines, "MAX_LINE_BYTES", 1000)
    with pytest.raises(LoadError, match="line 10: the line is longer"):
        raw.load(THREE * 3 + "x" * 5000)
    assert jobs(raw) == []
    assert raw.load(THREE) == (3, 0, 0, 0)


def test_a_named_format_that_the_content_contradicts_is_refused(raw):
    with pytest.raises(LoadError, match="from Grid Engine, not PBS"):
        raw.load(THREE, input_format="pbs")


def test_a_named_format_is_read_below_the_lines_of_another(raw):
    assert raw.load(THREE * 4 + text(ended()), input_format="pbs") == (1, 0, 0, 12)


def test_a_wrong_zone_is_noticed_and_can_be_corrected(raw):
    path = raw.write(text(ended(zone="Europe/Rome")))
    assert "1 h ahead of UTC" in raw.land(path)[0].remarks[0]
    raw.land(path, input_timezone="Europe/Rome")
    assert raw.query("select input_timezone from raw.load") == ["Europe/Rome"]
    assert raw.query("select change_id, job_number from raw.change order by 1") == [(1, 1), (2, 1)]


@pytest.mark.parametrize(
    ("input_format", "line"), [("sge", sge(category="-l a=b")), ("pbs", ended(more='account="a b"'))]
)
def test_damaged_lines_are_records_or_rejects(raw, input_format, line):
    chance = random.Random(1)

    def damaged():
        data = bytearray(line.encode())
        for _ in range(chance.randint(1, 4)):
            place = chance.randrange(len(data))
            data[place : place + chance.randint(0, 9)] = bytes(chance.choices(b":;=\"' {[-9e\xff\xc3\0", k=2))
        return bytes(data) + b"\n"

    loaded, _, _, rejected = counts = raw.load(b"".join(damaged() for _ in range(2000)), input_format=input_format)
    assert sum(counts) == 2000
    assert loaded > 0
    assert raw.query("select count(*) from raw.reject") == [rejected]


def test_a_newer_warehouse_is_refused(raw):
    raw.connection.execute("update raw.format set version = 99")
    with pytest.raises(JobmartError, match=r"version 99.*Upgrade"):
        prepare_raw(raw.connection)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (ended()[:150], ended(job="2")),
        (ended(), ended(job="2")),
        (sge(1), sge(2)),
        (sge(1, tail="0:0:NONE:x"), sge(2, tail="0:0:NONE:x")),
        (sge(1)[:10], sge(2)),
        (sge(1, queue="a")[:31], sge(2, queue="b")),
    ],
)
def test_two_lines_run_together_are_rejected(raw, first, second):
    assert raw.load(text(second, first + second)) == (1, 0, 0, 1)
    assert "two lines" in raw.query("select reason from raw.reject")[0]


def test_a_line_cut_inside_a_character_is_replaced(raw):
    whole = text(ended() + " account=jürg").encode()
    raw.load(whole[:-4])
    raw.load(whole)
    assert raw.query("select account from raw.pbs_record") == ["jürg"]


def test_a_corrected_zone_reaches_every_file_that_brought_the_records(raw):
    raw.load(text(ended(job="1")))
    raw.load(text(ended(job="2")))
    raw.load(text(ended(job="1"), ended(job="2")), input_timezone="Asia/Tokyo")
    assert raw.query("select input_timezone from raw.load") == ["Asia/Tokyo"] * 3
