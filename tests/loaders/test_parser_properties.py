"""Seeded properties of every parser: what is written is read, whichever path reads it."""

import json
import random
from xml.sax.saxutils import escape

import pytest

from damage import damaged, small_logs
from hpcpack_samples import CMDLET, rest, rest_xml, table
from jobmart_loaders import FORMATS, LoadError
from jobmart_loaders.schedulers.pbs import written
from jobmart_loaders.text import lines
from log_lines import T, ended, lsf, sacct, sge, text
from raw_schema import Raw
from yarn_samples import MS, app, app_id, reply

PLAIN = "abcXYZ_-./+éß漢😀"
ODD = "'\",;=|\\%<>&[]{}"


@pytest.fixture
def jobs():
    """Makes 200 jobs, whose names have the given characters among plain ones."""
    chance = random.Random(8)

    def make(odd):
        def word(characters):
            return "w" + "".join(chance.choices(characters, k=chance.randrange(12))) + "w"

        return [
            (number, word(PLAIN + odd * (number % 2)), word(PLAIN), chance.randrange(1, 10**5), chance.randrange(10**7))
            for number in range(1, 201)
        ]

    return make


def test_grid_engine_by_the_batch_path_and_the_one_that_mends_colons(raw, jobs):
    made = jobs(ODD + "::")
    raw.load(text(*(sge(n, 0, 0, end, name=name, owner=user, slots=cores) for n, name, user, cores, end in made)))
    assert (
        raw.query(f"select job_number, job_name, owner, slots, end_time - {T} from raw.sge_record order by 1") == made
    )
    # Only the slow path keeps the line.
    assert raw.query("select count(line) from raw.sge_record") == [sum(":" in name for _, name, *_ in made)] != [0]
    rest_of_it = "* exclude (record_id, line_number, job_number, job_name, owner, slots, end_time, ru_wallclock, line)"
    assert len(raw.query(f"select distinct {rest_of_it} from raw.sge_record")) == 1


def test_pbs_by_spaces_and_by_the_path_that_minds_quotes(raw, jobs):
    made = jobs("  ',;=|\\%")
    quoted = {name: f'"{name}"' if " " in name or "'" in name else name for _, name, *_ in made}
    log = [
        ended(0, end, job=f"{n}.srv", more=f"account={quoted[name]} project={user} session={cores}")
        for n, name, user, cores, end in made
    ]
    raw.load(text(*log))
    stored = raw.connection.sql("from raw.pbs_record order by job_number").to_arrow_table().to_pylist()
    assert [written(record) for record in stored] == log
    assert [(each["account"], each["project"], int(each["session"]), each["end"] - T) for each in stored] == [
        (quoted[name], *others) for _, name, *others in made
    ]


def test_sacct_by_arrow_and_by_the_path_that_mends_free_text(raw, jobs):
    made = jobs(ODD + "||")
    rows = [
        {"JobID": n, "JobName": name, "User": user, "NCPUS": cores, "End": end, "Elapsed": "00:01", "ExitCode": "0:0"}
        for n, name, user, cores, end in made
    ]
    raw.load(text(*sacct(*rows)))
    columns = f'job_number, jobname, "user", ncpus::int, "end"::bigint - {T}'
    assert raw.query(f"select {columns} from raw.slurm_record order by 1") == made


def test_lsf(raw, jobs):
    made = jobs(ODD + ' "')
    raw.load(
        text(
            *(
                lsf(n, 0, 0, end, [host], name=name.replace('"', '""'), index=index)
                for n, name, host, index, end in made
            )
        )
    )
    columns = f"job_number, job_name, exec_hosts[1], idx, event_time - {T}"
    assert raw.query(f"select {columns} from raw.lsf_record order by 1") == made


def test_yarn_as_json_xml_and_summaries(raw, jobs):
    made = jobs(ODD + " \n")
    apps = [
        {
            "id": app_id(n),
            "name": name,
            "user": user,
            "state": "FINISHED",
            "vcoreSeconds": cores,
            "memorySeconds": memory,
        }
        for n, name, user, cores, memory in made
    ]

    def summary(each):
        escapes = str.maketrans({"\\": "\\\\", ",": "\\,", "=": "\\=", "\n": "\\n"})
        pairs = ",".join(f"{key}={str(value).translate(escapes)}" for key, value in each.items())
        return f"RMAppManager$ApplicationSummary: appId={pairs[3:]},finishTime={MS},finalStatus=SUCCEEDED"

    def xml(each):
        return "<app>" + "".join(f"<{key}>{escape(str(value))}</{key}>" for key, value in each.items()) + "</app>"

    for content in (
        reply(*(app(**each) for each in apps)),
        f"<apps>{''.join(map(xml, apps))}</apps>",
        text(*map(summary, apps)),
    ):
        assert raw.load(content) == (200, 0, 0, 0)
    columns = "fields->>'name', fields->>'user', (fields->>'vcoreSeconds')::int, (fields->>'memorySeconds')::int"
    assert raw.query(f"select job_number, {columns} from raw.yarn_record order by load_id, 1") == made * 3


def test_hpc_pack_as_csv_json_and_xml(raw, jobs):
    made = jobs(ODD + " \n")
    rows = [
        CMDLET | {"JobId": n, "Name": name, "Project": project, "RequeueId": requeue, "JobHistoryId": history}
        for n, name, project, requeue, history in made
    ]
    head, _, tail = rest_xml({}).partition("<Object><Properties></Properties></Object>")
    objects = (rest_xml({key: escape(str(row[key])) for key in row})[len(head) : -len(tail)] for row in rows)
    assert raw.load(table(*rows)) == (200, 0, 2 + sum(name.count("\n") for _, name, *_ in made), 0)
    for content in (table(*rows, separator=";"), json.dumps(rows), rest(*rows), head + "".join(objects) + tail):
        assert raw.load(content)[:2] == (0, 200)
    stored = raw.query(
        "select job_number, properties->>'name', properties->>'project' from raw.hpcpack_record order by 1"
    )
    assert stored == [each[:3] for each in made]


@pytest.mark.exhaustive
def test_where_batches_end_changes_nothing(tmp_path, monkeypatch):
    chance, found = random.Random(8), []
    logs = [damaged(content, chance) for name, content in small_logs(tmp_path).items() if name.endswith("-0")]
    for batch_lines in (1000, 9):
        monkeypatch.setattr(lines, "BATCH_LINES", batch_lines)
        raw = Raw(tmp_path)
        for content in logs:
            raw.land(raw.write(content))
        found.append(
            [
                raw.query(f"from raw.{name} order by all")
                for name in ("reject", *(each.table for each in FORMATS.values()))
            ]
        )
    assert found[0] == found[1]
    assert sum(map(len, found[0])) > 50


@pytest.mark.exhaustive
def test_damage_never_gives_a_traceback(raw, tmp_path):
    chance, outcomes = random.Random(8), []
    for content in list(small_logs(tmp_path).values()) * 2:
        outcomes += raw.land(raw.write(damaged(content, chance)))
    refused = [each for each in outcomes if isinstance(each, LoadError)]
    assert len(refused) < len(outcomes) / 2
    assert all(str(tmp_path) in str(each) for each in refused)
    stored = raw.query("select count(*) from raw.reject")
    assert stored == raw.query("select sum(lines_rejected) from raw.load") != [0]


@pytest.mark.parametrize("name", FORMATS)
def test_random_bytes_are_never_a_record(raw, name):
    chance = random.Random(name)
    outcomes = raw.land(*(raw.write(chance.randbytes(10_000)) for _ in range(2)), input_format=name)
    assert len(outcomes) == 2
    assert raw.query(f"from raw.{FORMATS[name].table}") == []
