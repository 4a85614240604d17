"""A name reads the same from any file in any encoding, and a record keeps the id that version 0.1 gave it."""

import json

import pytest

from harness import ROOT
from jobmart_loaders import LoadError, prepare_raw
from jobmart_loaders.landing.reread_rejects import retry_rejects
from log_lines import lsf, sge, text
from raw_schema import Raw
from stored_warehouse import spelling_of_format_1

USER = {
    "sge": "owner",
    "pbs": '"user"',
    "lsf": "user_name",
    "slurm": '"user"',
    "yarn": "fields ->> 'user'",
    "hpcpack": "(properties ->> 'owner')[6:]",
}
# As version 0.1 stored them for `from_windows(scheduler)`, when it read such a byte as Latin-1.
FORMAT_1_IDS = {
    "hpcpack": [1123297825500917606],
    "lsf": [3410411303731655574],
    "pbs": [1073546596300916708, 1457757951420040603],
    "sge": [138995398777729288],
    "slurm": [3862842800215901850],
    "yarn": [3892666423365312731],
}


def log_of(scheduler, user):
    log = (ROOT / "tests/released/format-1/logs" / scheduler).read_bytes()
    return log.replace(b"ann", user).replace(b"Ann", user)


def from_windows(scheduler):
    """Some job names have a dash in UTF-8, which Windows-1252 has too. Its hash must not change either."""
    return log_of(scheduler, "Šimon".encode("cp1252")).replace(b"sim", "a\u2013b".encode())


@pytest.mark.parametrize("scheduler", USER)
def test_a_windows_name_is_read_and_a_stored_record_is_known_again(raw, scheduler):
    raw.load(from_windows(scheduler))
    assert raw.query(f"select distinct {USER[scheduler]} from raw.{scheduler}_record") == ["Šimon"]
    assert raw.query(f"select record_id from raw.{scheduler}_record order by 1") == FORMAT_1_IDS[scheduler]
    assert raw.load(b"\n" + from_windows(scheduler))[:2] == (0, len(FORMAT_1_IDS[scheduler]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_log_and_a_site_file_agree_on_a_name(raw, encoding):
    raw.load(log_of("hpcpack", "Šimon Œé".encode()).decode().encode(encoding))
    raw.load("user,department\nCORP\\Šimon Œé,Physics\n".encode(encoding))
    names = "select properties ->> 'owner', \"user\" from raw.hpcpack_record, raw.site_row"
    assert raw.query(names) == [("CORP\\Šimon Œé", "CORP\\Šimon Œé")]


def test_a_windows_site_file_keeps_pairs_of_letters_that_would_pass_for_utf_8(raw):
    raw.load("user,department\nann,Úšava\nŽofie,B\n".encode("cp1252"))
    assert raw.query('select "user", department from raw.site_row order by line_number') == [
        ("ann", "Úšava"),
        ("Žofie", "B"),
    ]


def test_lists_and_escaped_json_are_decoded_and_a_byte_with_no_letter_is_kept(raw):
    raw.load(text(lsf()).encode().replace(b'"n1"', b'"\x8a\x81"'))
    raw.load(b"<apps><app><id>application_1_1</id><state>NEW</state><user>\x8aimon</user></app></apps>")
    assert raw.query("select exec_hosts[1], fields ->> 'user' from raw.lsf_record, raw.yarn_record") == [
        ("Š\x81", "Šimon")
    ]


def test_a_reject_that_is_read_again_gets_the_id_that_its_file_would_give(raw):
    raw.load(from_windows("sge").replace(b":NONE:dept:", b":"), input_format="sge")
    raw.connection.execute("update raw.reject set line = replace(line, ':31:', ':31:NONE:dept:')")
    retry_rejects(raw.connection, None)
    assert raw.query("select record_id, owner from raw.sge_record") == [(*FORMAT_1_IDS["sge"], "Šimon")]


def test_utf_16_that_is_cut_inside_a_character_is_refused(raw):
    with pytest.raises(LoadError, match="damaged or cut off"):
        raw.load(text(sge()).encode("utf-16")[:-1])


def migrated_and_fresh(folder, *files):
    old, fresh = Raw(folder), Raw(folder)
    paths = [old.write(content, f"file-{number}") for number, content in enumerate(files)]
    with spelling_of_format_1():
        old.land(*paths)
    old.connection.execute("update raw.format set version = 1")
    before = contents(old)
    prepare_raw(old.connection)
    fresh.land(*paths)
    assert before != contents(old) == contents(fresh)
    return old


def contents(raw):
    tables = [f"{scheduler}_record" for scheduler in USER] + ["reject", "cut_line", "repeat", "cluster", "change"]
    found = {table: raw.query(f"from raw.{table} order by all") for table in tables}
    site_rows = raw.query("select cells, * exclude (cells) from raw.site_row order by load_id, line_number")
    return found | {"site_row": [(json.loads(cells), *rest) for cells, *rest in site_rows]}


@pytest.mark.parametrize("scheduler", USER)
def test_format_2_respells_a_record_as_a_fresh_load_does_and_keeps_its_id(tmp_path, scheduler):
    raw = migrated_and_fresh(tmp_path, from_windows(scheduler))
    assert raw.query(f"select distinct {USER[scheduler]} from raw.{scheduler}_record") == ["Šimon"]
    assert raw.query(f"select record_id from raw.{scheduler}_record order by 1") == FORMAT_1_IDS[scheduler]
    assert raw.load(b"\n" + from_windows(scheduler))[:2] == (0, len(FORMAT_1_IDS[scheduler]))


def test_format_2_respells_every_code_in_lists_and_site_files(tmp_path):
    hosts = text(lsf()).encode().replace(b'"n1"', b'"n' + bytes(range(0x80, 0xA0)) + b'"')
    raw = migrated_and_fresh(tmp_path, hosts, "user,department\n\x8aimon,\x8eelezo\n")
    letters = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ"  # noqa: RUF001
    assert raw.query("select exec_hosts[1] from raw.lsf_record") == ["n" + letters]
    assert raw.query("select \"user\", department, cells ->> 'user' from raw.site_row") == [
        ("Šimon", "Železo", "Šimon")
    ]


def test_format_2_leaves_the_text_that_ids_are_made_from(tmp_path):
    log = b"JobID|User|Cluster|State|Submit|Start|End|Elapsed|NCPUS\n"
    log += b"1|\x8aimon|\x8aum|COMPLETED|1709294400|1709294410|1709294510|01:40|2\n"
    lines = text(sge(1), "all.q:\x8a:cut short", sge(2, owner="\x8aimon")).encode("latin-1")[:-1]
    raw = migrated_and_fresh(tmp_path, log, lines)
    assert raw.query('select "user", cluster, named_cluster from raw.slurm_record') == [("Šimon", "\x8aum", "\x8aum")]
    assert raw.query("select line from raw.reject") == ["all.q:\x8a:cut short"]
    assert raw.query("select split_part(line, ':', 4) from raw.cut_line") == ["\x8aimon"]
