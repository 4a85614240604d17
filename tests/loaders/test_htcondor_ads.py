import json
import re

import pytest

from htcondor_samples import BANNER, ad, recorded
from jobmart_loaders import LoadError
from jobmart_loaders.schedulers.htcondor import text_ads
from log_lines import T, text

SECRET = "s3cr3t"


def test_every_form_of_the_recorded_pool_gives_the_same_records(raw):
    assert raw.load(recorded("history")) == (26, 0, 0, 0)
    for name, ads in {"history.jsonl": 26, "three-jobs.long": 3, "three-jobs.json": 3, "history.7.0": 1}.items():
        assert raw.load(recorded(name)) == (0, ads, 0, 0)
    # As `condor_history -af` added them up.
    sums = "sum(numjobstarts), sum(remotewallclocktime), sum(lastremotewallclocktime), sum(cumulativeslottime)"
    assert raw.query(f"select {sums} from raw.htcondor_record") == [(29, 198, 173, 257)]


def test_the_epoch_history_is_skipped_with_a_remark(raw):
    (result,) = raw.land(raw.write(recorded("epoch_history")))
    assert (result.load.lines_skipped, result.load.lines_read) == (27, 27)
    assert "single attempts" in result.remarks[0]


def test_unfinished_jobs_and_other_banners_are_skipped(raw):
    log = text(
        ad(1, JobStatus=2), ad(2, end="*** INPUT ClusterId=2"), ad(3, EpochWriteDate=T), ad(4, end="*** ProcId = 0")
    )
    assert raw.load(log) == (1, 0, 3, 0)


@pytest.mark.parametrize(
    "saved",
    [
        lambda log: log.replace("\n", "\r\n"),
        lambda log: log.replace("\n", " \n"),
        lambda log: log.replace(" = ", "="),
        lambda log: log.replace("\nQDate", "\n\nQDATE"),
        lambda log: "\ufeff" + log.rstrip("\n"),
        lambda log: log.replace("\nClusterId", "\n\0\0ClusterId"),
        lambda log: re.sub(r"(?m)^\*\*\*.*", "", log),
        lambda log: "-- Schedd: ap : <127.0.0.1:9618>\n" + re.sub(r"(?m)^\*\*\*.*\n", "\n\n", log),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_records(raw, saved):
    raw.load(log := recorded("history").decode())
    assert raw.load(saved(log)) == (0, 26, 0, 0)


def test_where_reading_pauses_changes_nothing(raw, monkeypatch):
    raw.load(log := recorded("history"))
    lines = raw.query("select line_number from raw.htcondor_record order by 1")
    assert lines == [1, *(at + 2 for at, line in enumerate(log.split(b"\n")) if line.startswith(b"***"))][:-1]
    monkeypatch.setattr(text_ads, "READ_BYTES", 7)
    assert raw.load(log.replace(b"\n", b"\r\n")) == (0, 26, 0, 0)
    assert raw.query("select line_number from raw.repeat order by 1") == lines


def test_an_ad_that_is_longer_than_the_head_of_its_file_is_recognised(raw):
    assert raw.load(text("BytesRecvd = 0", "BytesSent = 0", *(f"Chirp{n} = 1" for n in range(300)), ad())) == (
        1,
        0,
        0,
        0,
    )


def test_values(raw):
    written = ad(
        JobBatchName=r'"say \"hi\" = C:\dir\"',
        ExitBySignal="TRUE",
        RequestMemory="ifthenelse(MemoryUsage =!= undefined, 1, 2)",
        AcctGroup="undefined",
        end=None,
    )
    raw.load(text("RemoteWallClockTime = 0", "completiondate = 0", written, 'Items = { 1,"a" }', BANNER))
    columns = "jobbatchname, exitbysignal, requestmemory, acctgroup, remotewallclocktime, completiondate"
    assert raw.query(f"select {columns}, expressions, other_names from raw.htcondor_record") == [
        ('say "hi" = C:\\dir\\', True, None, None, 100, T + 110, "requestmemory", "Items")
    ]


@pytest.mark.parametrize(
    ("damaged", "line", "reason"),
    [
        (ad(2, QDate="17x"), 19, "QDate is not a number"),
        (ad(2, RemoteWallClockTime=None), 19, "the ad has no RemoteWallClockTime"),
        (ad(2, Owner='"an'), 19, "the quotes of Owner do not match"),
        (ad(2, ProcId="0\nGlobalJ"), 21, "is not `Name = value`"),
        (ad(2, Owner='"a\0\0n"'), 22, "NUL bytes"),
        (ad(2, end=None) + "\n" + ad(4), 36, "two ads run together"),
    ],
)
def test_a_malformed_ad_is_rejected_by_line_and_the_others_load(raw, damaged, line, reason):
    assert raw.load(text(ad(1), damaged, ad(3))) == (2, 0, 0, 1)
    ((found_line, found_reason),) = raw.query("select line_number, reason from raw.reject")
    assert found_line == line
    assert reason in found_reason


def test_a_last_ad_without_its_banner_is_rejected_and_loads_once_it_is_whole(raw):
    assert raw.load(text(ad(1), ad(2, end=None)), "history") == (1, 0, 0, 1)
    assert raw.load(text(ad(1), ad(2)), "history") == (1, 1, 0, 0)


@pytest.mark.parametrize("last", [b"RemoteWallClockTime = 2", b"RemoteWallClockTime = 26.0\n", b'User = "ada'])
def test_a_per_job_file_that_is_cut_off_is_rejected(raw, last):
    whole = recorded("history.7.0")
    assert raw.load(whole[: whole.index(b"\n" + last) + 1 + len(last)]) == (0, 0, 0, 1)
    assert raw.load(whole.rstrip(b"\n")) == (1, 0, 0, 0)


def test_a_cut_line_of_json_is_rejected_and_a_cut_array_refused(raw):
    assert raw.load(recorded("history.jsonl")[:-900]) == (25, 0, 0, 1)
    with pytest.raises(LoadError, match="cut off"):
        raw.load(recorded("three-jobs.json")[:-900])


def test_a_name_has_the_same_letters_in_text_and_json_and_half_a_character_is_no_fault(raw):
    line = recorded("history.jsonl").splitlines()[0]
    assert raw.load(line.replace(b'"ada"', rb'"a\ud83d"')) == (1, 0, 0, 0)
    raw.load(text(ad(Owner='"\u0160imon"')).encode("cp1252"))
    raw.load(line.replace(b'"ada"', b'"\x8aimon"'))
    assert raw.query("select owner from raw.htcondor_record order by load_id") == ["a?", "\u0160imon", "\u0160imon"]


def test_no_secret_is_stored_not_even_in_a_reject(raw):
    names = ("Environment", "Env", "Args", "Arguments", "Cmd", "ClaimId", "HoldReason", "RemoveReason", "MyOwn")
    secrets = dict.fromkeys(names, f'"{SECRET}"') | {"RequestMemory": f'size("{SECRET}")'}
    joined = {
        "JobBatchName": f'"cutEnvironment = "{SECRET}"',
        "QDate": f'17Args = "{SECRET}"',
        "Args": f'"a\n{SECRET}"',
    }
    log = text(ad(1, **secrets), *(ad(2, **secrets | {name: value}) for name, value in joined.items()))
    assert raw.load(log + ad(3, end=None, **secrets)) == (1, 0, 0, 4)
    line = json.dumps(json.loads(recorded("history.jsonl").splitlines()[0]) | dict.fromkeys(names, SECRET))
    assert raw.load(text(line, line[:-1], line.replace('"QDate": ', f'"QDate": "{SECRET}", "x": '))) == (1, 0, 0, 2)
    assert raw.load(text(f"{SECRET} is no ad"), input_format="htcondor") == (0, 0, 0, 1)
    tables = raw.query("select table_name from duckdb_tables() where schema_name = 'raw'")
    stored = str([raw.query(f"from raw.{table}") for table in tables])
    assert "Environment" in stored
    assert SECRET not in stored


def test_the_table_of_condor_history_is_refused_with_the_remedy(raw):
    with pytest.raises(LoadError, match="add -long"):
        raw.load(text(" ID     OWNER          SUBMITTED   RUN_TIME     ST COMPLETED   CMD", "7.0 ada 1/1 10:00"))
