"""Slurm. Expected values are worked out by hand, or are what sreport and seff printed for a real cluster."""

import json
import random

import pytest

from harness import ROOT
from jobmart_loaders import LoadError
from jobmart_loaders.schedulers.slurm.columns import EXPORT_COMMAND, STORED
from jobmart_loaders.text import lines
from log_lines import JOB, SAMPLES, sacct, text


@pytest.mark.parametrize("batch_lines", [60, 63, 1000])  # The records of several lines are on lines 59 to 64.
def test_pipes_and_newlines_split_as_the_unit_separator_shows(raw, monkeypatch, batch_lines):
    assert raw.load((SAMPLES / "slurm/all-fields.unit-separator.txt.gz").read_bytes()) == (225, 0, 6, 0)
    monkeypatch.setattr(lines, "BATCH_LINES", batch_lines)
    assert raw.load((SAMPLES / "slurm/all-fields.psv.gz").read_bytes()) == (225, 0, 6, 0)
    columns = ", ".join(f'"{name}"' for name in STORED)
    key, found = (
        raw.query(f"select {columns} from raw.slurm_record where load_id = {n} order by line_number") for n in (1, 2)
    )
    assert found == key


@pytest.mark.parametrize("position", ["first", "middle", "last"])
def test_free_text_never_shifts_a_column(raw, position):
    chance = random.Random(position)
    names = ["x" + "".join(chance.choices(["|", "\n", "a", "7", "COMPLETED"], k=6)) + "z" for _ in range(300)]
    columns = {"first": ["JobName", *JOB], "last": [*JOB, "JobName"], "middle": ["JobID", "JobName", *list(JOB)[1:]]}[
        position
    ]
    rows = [JOB | {"JobID": job, "JobName": name, "Elapsed": "01:40"} for job, name in enumerate(names)]
    raw.load(text("|".join(columns), *("|".join(str(row[name]) for name in columns) for row in rows)))
    stored = raw.query('select jobid::int, jobname, "user", ncpus, nodelist from raw.slurm_record order by line_number')
    assert {row[2:] for row in stored} == {("ann", "2", "n1")}
    # A line of a name can look just like the start of a record. That is rejected, never guessed.
    assert all(names[job].startswith(name) for job, name, *_ in stored)
    exact, (rejects,) = (
        sum(names[job] == name for job, name, *_ in stored),
        raw.query("select count(*) from raw.reject"),
    )
    assert exact >= max(280, 300 - rejects)


def test_a_damaged_row_is_rejected_and_takes_no_other_with_it(raw):
    header, first, second, third = sacct(*({"JobID": job, "JobName": "a"} for job in (1, 2, 3)))
    assert raw.load(text(header, first, second[:20], third, third.replace("COMPLETED", "12"))) == (2, 0, 1, 2)
    assert raw.query("select jobname from raw.slurm_record") == ["a", "a"]


@pytest.mark.parametrize("delimiter", ["\t", ";|;", "^", "\u2603"])
def test_any_delimiter_and_a_changed_header(raw, delimiter):
    content = text(
        *sacct({"JobName": ""}, delimiter=delimiter), *(line + "|" for line in sacct({"JobID": 2, "Site": "x"}))
    )
    assert raw.load(content) == (2, 0, 2, 0)
    assert raw.query("select ncpus, other_fields from raw.slurm_record order by jobid") == [
        ("2", None),
        ("2", '{"site":"x"}'),
    ]


def test_a_cut_last_line_gives_way_to_the_whole_one(raw):
    whole = text(*sacct({}, {"JobID": 2, "NodeList": "node123"}))
    assert raw.load(whole[:-30]) == (1, 0, 2, 0)
    assert raw.load(whole[:-3]) == (1, 1, 1, 0)
    raw.load(whole)
    assert raw.query("select nodelist from raw.slurm_record order by jobid") == ["n1", "node123"]


def test_columns_can_be_named_for_output_with_no_header(raw):
    header, row = sacct({})
    assert raw.load(text(row), columns=header.replace("|", "%20,")) == (1, 0, 0, 0)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((SAMPLES / "slurm/default-fields.psv").read_text(), "lacks User, Submit, Start, End"),
        ((SAMPLES / "slurm/default-fixed-width.txt").read_text(), "lacks User, Submit, Start, End"),
        (text(*sacct(*[{"Submit": "Ystday 12:34"}] * 3)), "neither ISO nor seconds"),
        (text("JobID,State", "1,COMPLETED"), "lacks User, Submit, Start, End, NCPUS"),
        (text('"JobID","User","State","Elapsed"', '"1","ann","COMPLETED","01:00"'), "lacks Submit, Start, End, NCPUS"),
        (text(*(line.partition("|")[2] for line in sacct({}))), "lacks JobID"),
        (text(*sacct({}, delimiter="   ")), "no line of dashes"),
    ],
)
def test_output_that_cannot_be_accounted_from_is_refused_with_the_command(raw, content, cause):
    with pytest.raises(LoadError, match=f"(?s){cause}.*sacct --starttime.*--duplicates"):
        raw.load(content)


def test_one_file_may_hold_several_clusters(raw, tmp_path):
    both = text(*sacct({"Cluster": "a"}, {"Cluster": "b"}))
    bad, good = raw.land(raw.write(both, "both"), raw.write(text(*sacct({"Cluster": "a"})), "one"), cluster="mine")
    assert "several clusters (a, b)" in str(bad)
    assert good.load.lines_loaded == 1
    assert "count twice" in str(raw.land(tmp_path / "one")[0])


def test_ids_as_text_make_no_array_of_job_0(raw):
    raw.load(json.dumps({"jobs": [{"job_id": "12", "array": {"job_id": "0"}, "het": {"job_id": "0"}}]}))
    assert raw.query("select jobid from raw.slurm_record") == ["12"]


@pytest.mark.parametrize("damaged", ["2|ann|COMPLETED|2026-01-01T103|ann|COMPLETED|1|2|3|4|5|6|c", "x|" * 9 + "x"])
def test_a_damaged_row_is_not_added_to_the_last_name(raw, damaged):
    assert raw.load(text(*sacct({"JobName": "a"}), damaged)) == (1, 0, 1, 1)
    assert raw.load(text(*sacct({"JobName": "a"})) + "12") == (0, 1, 2, 0)


def test_a_name_is_no_header(raw):
    assert raw.load(text(*sacct({"JobName": "a\necho $JOBID"}))) == (1, 0, 2, 0)
    assert raw.load(text(*sacct({"JobName": "a\nsacct -o start,jobid,user,state"}))) == (1, 0, 2, 0)


def test_the_docs_give_the_export_that_errors_advise():
    assert EXPORT_COMMAND in (ROOT / "docs/slurm.md").read_text()


def test_a_job_of_many_nodes_weighs_more_in_the_slices_of_a_build(raw):
    raw.load(text(*sacct({"NodeList": "n[1-2]"}, {"JobID": 2, "NodeList": "n[001-600,701-740]"})))
    assert raw.query("select records from raw.change order by job_number") == [1, 1 + 10 * 24]
