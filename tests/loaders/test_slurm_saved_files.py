"""sacct's output as people save it."""

import csv
import io

import pytest

from jobmart_loaders import LoadError
from jobmart_loaders.landing.reread_rejects import retry_rejects
from jobmart_loaders.text import lines
from log_lines import sacct, text
from slurm_samples import WIDTHS, fixed

ROWS = [
    {"JobID": 1, "AllocTRES": "cpu=4,mem=8G,node=2", "NodeList": "n[1,3]", "JobName": 'relax, "again"\nand again'},
    {"JobID": "1.0", "User": "", "AllocTRES": "cpu=4,node=2", "JobName": "a"},
    {"JobID": 2, "State": "CANCELLED by 500", "AllocTRES": "cpu=2,gres/gpu=1", "JobName": "b"},
]
STORED = [
    ("1", "ann", "COMPLETED", "cpu=4,mem=8G,node=2", "n[1,3]", 'relax, "again"\nand again'),
    ("1.0", "", "COMPLETED", "cpu=4,node=2", "n1", "a"),
    ("2", "ann", "CANCELLED by 500", "cpu=2,gres/gpu=1", "n1", "b"),
]


def stored(raw, columns='jobid, "user", state, alloctres, nodelist, jobname'):
    assert raw.query("select reason from raw.reject") == []
    return raw.query(f"select {columns} from raw.slurm_record order by line_number")


@pytest.mark.parametrize("name_place", ["last", "first"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_a_file_saved_with_quotes(raw, delimiter, quoting, name_place):
    table = [line.split("\0") for line in sacct(*ROWS, delimiter="\0")]
    if name_place == "first":
        table = [[row[0], row[-1], *row[1:-1]] for row in table]
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter, quoting=quoting).writerows([*table, [""] * len(table[0])])
    raw.load(saved.getvalue())
    assert stored(raw) == STORED


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " ", ":", "~", "\\", "#", "\x1f", "\u2603", ";|;", " | "])
@pytest.mark.parametrize("has_header", [True, False])
def test_any_delimiter_even_one_that_the_values_hold(raw, delimiter, has_header):
    rows = [{"ReqTRES": "cpu=1,mem=1G"} | row | {"JobName": "x"} for row in ROWS]
    header, *written = sacct(*rows, delimiter=delimiter)
    if has_header:
        raw.load(text(header, *written))
    else:
        raw.load(text(*written), columns=header.replace(delimiter, ","))
    assert stored(raw) == [(*row[:-1], "x") for row in STORED]


def test_a_bare_comma_that_could_be_of_two_columns_is_rejected(raw):
    assert raw.load(text(*sacct({"NodeList": "n1,gpu1", "JobName": "a"}, delimiter=","))) == (0, 0, 1, 1)


def test_columns_find_a_letter_as_the_delimiter(raw):
    header, row = sacct({}, delimiter="X")
    assert raw.load(text(row), columns=header.replace("X", ",")) == (1, 0, 0, 0)


def test_columns_that_fit_no_delimiter_are_refused(raw):
    with pytest.raises(LoadError, match=r"no delimiter.*7 columns"):
        raw.load(text(sacct({}, delimiter=";")[1]), columns="JobID,User,State,Submit,Start,End,NCPUS")


@pytest.mark.parametrize(
    "header",
    [
        "JobID |User |State |Submit |Start |End |Elapsed |NCPUS |NodeList ",
        "   JobID|    User|State|Submit|Start|End|Elapsed|NCPUS|NodeList",
        "Job ID|User|State|Submit|Start|End|Elapsed|N CPUS|Node List",
        "job_id|user|state|submit|start|end|elapsed|ncpus|node_list",
    ],
)
def test_padded_and_spaced_headings(raw, header):
    _, plain, padded = sacct({}, {"JobID": 2, "User": " ann ", "NCPUS": "   2"})
    raw.load(text(header, plain, padded))
    assert stored(raw, 'jobid, "user", ncpus, nodelist') == [("1", "ann", "2", "n1"), ("2", "ann", "2", "n1")]


WIDTHS |= {"NodeList": 8}


@pytest.mark.parametrize("batch_lines", [1, 1000])
def test_fixed_widths(raw, monkeypatch, batch_lines):
    monkeypatch.setattr(lines, "BATCH_LINES", batch_lines)
    content = fixed({}, {"JobID": "1.batch", "User": "", "JobName": "café"}) + fixed(
        {"JobID": 2, "JobName": "a_long_na+"}
    )
    assert raw.load(text(*content)) == (3, 0, 4, 0)
    assert stored(raw, 'jobid, "user", jobname, ncpus') == [
        ("1", "ann", "my job", "2"),
        ("1.batch", "", "café", "2"),
        ("2", "ann", "a_long_na+", "2"),
    ]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ({"User": "annabell+"}, 'cut user short, to "annabell+"'),
        ({"JobID": "12345678_12+"}, "cut jobid short"),
        ({"User": "too_long_to_fit"}, "do not stand under"),
    ],
)
def test_a_fixed_width_value_that_is_cut_where_it_matters_is_rejected(raw, row, reason):
    assert raw.load(text(*fixed({}, {"JobID": 2} | row))) == (1, 0, 2, 1)
    assert retry_rejects(raw.connection, None).still_rejected == 1
    assert reason in raw.query("select reason from raw.reject")[0]


@pytest.mark.parametrize(
    "row",
    [{"NCPUS": "4.000"}, {"ElapsedRaw": "3.6"}, {"Elapsed": "0 days 00:01:40"}, {"JobID": "1.234"}, {"JobID": "1,234"}],
)
def test_a_number_that_could_be_misread_is_rejected(raw, row):
    assert raw.load(text(*sacct({}, {"JobID": 2} | row))) == (1, 0, 1, 1)
    assert f'"{next(iter(row.values()))}"' in raw.query("select reason from raw.reject")[0]
