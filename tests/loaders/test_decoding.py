"""A name reads the same from any file in any encoding, and a record keeps the id that version 0.1 gave it."""

import pytest

from harness import ROOT
from jobmart_loaders import LoadError
from jobmart_loaders.landing.reread_rejects import retry_rejects
from log_lines import lsf, sge, text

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


def test_rows_in_two_encodings_may_share_a_site_file(raw):
    raw.load("user,department\nŠimon,A\n".encode() + "Žofie,B\n".encode("cp1252"))
    assert raw.query('select "user" from raw.site_row order by line_number') == ["Šimon", "Žofie"]


def test_lists_and_escaped_json_are_decoded_and_a_byte_with_no_letter_is_kept(raw):
    raw.load(text(lsf()).encode().replace(b'"n1"', b'"\x8a\x81"'))
    raw.load(b"<apps><app><id>application_1_1</id><state>NEW</state><user>\x8aimon</user></app></apps>")
    assert raw.query("select exec_hosts[1], fields ->> 'user' from raw.lsf_record, raw.yarn_record") == [
        ("Š\x81", "Šimon")
    ]


def test_a_cut_line_that_version_0_1_stored_gives_way_to_the_whole_one(raw):
    whole = text(sge(owner="Šimon", maxvmem=1234, tail="")).encode("cp1252")
    raw.load(whole[:-3])
    raw.connection.execute("update raw.sge_record set owner = chr(138) || 'imon'")
    raw.load(whole)
    assert raw.query("select owner, maxvmem from raw.sge_record") == [("Šimon", 1234)]


def test_a_reject_that_is_read_again_gets_the_id_that_its_file_would_give(raw):
    raw.load(from_windows("sge").replace(b":NONE:dept:", b":"), input_format="sge")
    raw.connection.execute("update raw.reject set line = replace(line, ':31:', ':31:NONE:dept:')")
    retry_rejects(raw.connection, None, None)
    assert raw.query("select record_id, owner from raw.sge_record") == [(*FORMAT_1_IDS["sge"], "Šimon")]


def test_utf_16_that_is_cut_inside_a_character_is_refused(raw):
    with pytest.raises(LoadError, match="damaged or cut off"):
        raw.load(text(sge()).encode("utf-16")[:-1])
