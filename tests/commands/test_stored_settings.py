"""Settings that the warehouse keeps, seen from its own folder and from others."""

import duckdb
import pytest

from in_process import run
from jobmart.settings import STORED, SettingsError, read_settings
from jobmart.sharing.choice import kept_columns, pseudonym_key, wants_pseudonyms
from jobmart.store.stored_settings import settle
from jobmart_loaders import prepare_raw
from log_lines import sge, text

OURS = 'timezone = "Europe/Paris"\nshort_run_seconds = 60\n[clusters.north]\ngpu_request = "per_slot"\n'
IN_FORCE = {"timezone": "Europe/Paris", "short_run_seconds": "60", "gpu_request": "per_slot"}


class Site:
    def __init__(self, folder):
        self.folder, self.connection = folder, duckdb.connect()
        prepare_raw(self.connection)

    def settings(self, folder, content):
        (self.folder / folder).mkdir(exist_ok=True)
        (self.folder / folder / "jobmart.toml").write_text(content)
        return read_settings(self.folder / "home/warehouse.duckdb", self.folder / folder / "jobmart.toml")

    def settle(self, folder, content, **options):
        return settle(self.connection, self.settings(folder, content), **options)

    def stored(self):
        return dict(self.connection.execute("select name, value from raw.setting where name in ?", [STORED]).fetchall())

    def changes(self):
        return self.connection.execute("select count(*) from raw.change").fetchone()[0]

    def hides(self, content="", path="copy"):
        self.settle("other", content)
        return wants_pseudonyms(self.connection, self.settings("other", content), self.folder / "other" / path)


@pytest.fixture
def office(tmp_path):
    return Site(tmp_path)


@pytest.mark.parametrize("content", ["", 'timezone = "Europe/Paris"', "[clusters.north]\npaths = []"])
def test_another_file_wipes_nothing(office, content):
    office.settle("etc", OURS)
    assert office.settle("other", content) == office.settle("other", "") == office.settle("home", "") == []
    assert (office.stored(), office.changes()) == (IN_FORCE, 1)


@pytest.mark.parametrize(
    "content", ['timezone = "UTC"', 'idle_cpu_share = 0.2\n[clusters.north]\ngpu_request = "per_job"']
)
def test_another_file_that_disagrees_is_refused_until_it_takes_over(office, content):
    office.settle("etc", OURS)
    with pytest.raises(SettingsError, match=r"but the warehouse has .*, from .*etc/jobmart.toml"):
        office.settle("other", content)
    assert office.stored() == IN_FORCE
    office.settle("other", 'timezone = "UTC"', take_over=True)
    assert office.stored() == {"timezone": "UTC"}


def test_a_file_changes_and_resets_its_own_settings_and_no_others(office):
    office.settle("etc", OURS)
    office.settle("other", '[clusters.south]\nmemory_unit = "KB"')
    assert office.settle("etc", 'timezone = "Asia/Tokyo"') == [
        "clusters.north.gpu_request is now unset. It was per_slot.",
        "short_run_seconds is now 30. It was 60.",
        "timezone is now Asia/Tokyo. It was Europe/Paris.",
    ]
    assert (office.stored(), office.changes()) == ({"timezone": "Asia/Tokyo", "memory_unit": "KB"}, 3)


def test_a_default_or_a_setting_for_copies_needs_no_build(office):
    office.settle("home", 'timezone = "UTC"\npseudonymize = true\npseudonymize_keep = ["mine.label"]')
    assert (office.changes(), kept_columns(office.connection)) == (0, ["mine.label"])


def test_what_version_0_1_stored_stays_until_the_file_beside_the_warehouse_changes_it(office):
    office.connection.execute("insert into raw.setting values ('timezone', null, 'Europe/Paris')")
    office.settle("other", "")
    with pytest.raises(SettingsError, match="the warehouse has Europe/Paris"):
        office.settle("other", 'timezone = "UTC"')
    office.settle("home", 'timezone = "Asia/Tokyo"')
    assert office.stored() == {"timezone": "Asia/Tokyo"}


def test_pseudonyms_end_only_when_their_own_file_says_false(office):
    office.settle("etc", "pseudonymize = true")
    office.settle("etc", "", take_over=True)
    assert office.hides() is True
    with pytest.raises(SettingsError, match="sets pseudonymize to false"):
        office.hides("pseudonymize = false")
    office.settle("etc", "pseudonymize = false")
    assert office.hides() is False


def test_one_copy_with_pseudonyms_is_no_setting_but_the_file_beside_the_warehouse_is(office):
    pseudonym_key(office.connection)
    assert office.hides() is None
    office.settings("home", "pseudonymize = true")
    assert office.hides() is True


def test_a_site_that_used_pseudonyms_under_version_0_1_keeps_them(office):
    office.connection.execute("insert into raw.secret values ('key')")
    office.connection.execute("insert into raw.publication values (?, false, '')", [str(office.folder / "other/bi")])
    assert office.hides() is office.hides(path="bi") is office.hides('publish = "copy"') is True
    assert office.hides('publish = "bi"', "bi") is None  # Its nightly copy was plain, so the setting was off.


def test_a_load_from_a_new_project_keeps_the_zone_and_a_change_is_told(tmp_path):
    (tmp_path / "jobmart.toml").write_text(OURS)
    (tmp_path / "log").write_text(text(sge()))
    assert run(tmp_path, "load", "log", "--no-build").stderr == ""
    run(tmp_path, "init", "mine")
    run(tmp_path / "mine", "load", "--db", "../warehouse.duckdb", "--no-build")
    assert "Reporting zone: Europe/Paris" in run(tmp_path, "status").stdout
    (tmp_path / "jobmart.toml").write_text("")
    assert "timezone is now UTC. It was Europe/Paris." in run(tmp_path, "load", "log", "--no-build").stderr
