"""What jobmart.toml may hold, and what is said when it holds something else."""

import subprocess
import sys

import pytest

from jobmart.settings import SettingsError, read_settings
from log_lines import sge, text

NORTH = "[clusters.north]\n"


@pytest.fixture
def read(tmp_path):
    def from_text(content):
        (tmp_path / "jobmart.toml").write_text(content)
        return read_settings(config=tmp_path / "jobmart.toml")

    return from_text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('timzone = "UTC"', "there is no setting timzone. Did you mean timezone?"),
        ("to_store = 1", "there is no setting to_store. The settings here are db, timezone,"),
        (NORTH + "path = []", "there is no setting clusters.north.path. Did you mean paths?"),
        (NORTH + "is_named = true", "there is no setting clusters.north.is_named."),
        ('timezone = "Europe/Pariss"', "'Europe/Pariss' is not a time zone. Did you mean Europe/Paris?"),
        ("db = 1", "db must be text in quotes."),
        ('pseudonymize = "false"', "pseudonymize must be true or false."),
        ("lock_wait_seconds = true", "lock_wait_seconds must be a number."),
        ('fiscal_year_start_month = "7"', "fiscal_year_start_month must be a whole number."),
        ("fiscal_year_start_month = 13", "fiscal_year_start_month must be from 1 to 12."),
        ("idle_cpu_share = 0", "idle_cpu_share must be above 0 and at most 1."),
        ("short_run_seconds = nan", "short_run_seconds must be above 0 and at most 86400."),
        ('memory_limit = "4GiB of it"', 'memory_limit must be a size such as "4GiB".'),
        ('site_files = "site"', "site_files must be a list."),
        ("clusters = []", "clusters must be a table."),
        ("[clusters]\nnorth = 1", "clusters.north must be a table with a name"),
        ('[clusters." "]', "clusters.  must be a table with a name"),
        (NORTH + "paths = [1]", "clusters.north.paths must be a list of paths in quotes."),
        (NORTH + 'gpu_request = "each"', "clusters.north.gpu_request must be one of per_job, per_slot."),
        (NORTH + "timeout_seconds = 0", "clusters.north.timeout_seconds must be above 0."),
        (NORTH + "url = 1", "clusters.north.url must be text in quotes, or a list."),
        (NORTH + 'fetch = "yarn"', "clusters.north needs url and fetch together"),
        (NORTH + 'fetch = "yarn"\nurl = "http://ann:secret@rm"', "a URL must not hold a login"),
        (NORTH + "[clusters.North]", "two clusters' names differ only in case or spaces"),
        (NORTH + 'fetch = "slurm"\n[clusters.south]\nfetch = "slurm"', "two clusters fetch from the same sacct"),
    ],
)
def test_a_fault_names_the_file_and_the_setting(read, tmp_path, content, message):
    with pytest.raises(SettingsError) as refusal:
        read(content)
    assert str(refusal.value).startswith(f"{tmp_path / 'jobmart.toml'}: {message}")
    assert "secret" not in str(refusal.value)


def test_paths_start_at_the_file_and_only_named_settings_are_stored(read, tmp_path):
    settings = read(
        'timezone = "europe/paris"\nshort_run_seconds = 60\nsite_files = ["site"]\n'
        '[clusters.North]\nfetch = "yarn"\nurl = "http://rm"\nca_file = "ca.pem"\nmemory_unit = "KB"'
    )
    north = settings.clusters["North"]
    assert (settings.site_files, north.ca_file, north.url) == (
        (tmp_path / "site",),
        tmp_path / "ca.pem",
        ("http://rm",),
    )
    assert (settings.idle_cpu_share, north.sacct) == (0.1, "sacct")
    assert settings.to_store == {
        ("timezone", None): "Europe/Paris",
        ("short_run_seconds", None): "60",
        ("memory_unit", "north"): "KB",
    }


def test_a_load_of_files_without_settings_imports_neither_requests_nor_pydantic(tmp_path):
    (tmp_path / "log").write_text(text(sge()))
    command = [sys.executable, "-X", "importtime", "-m", "jobmart", "load", "log", "--no-build"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported & {"duckdb", "requests", "urllib3", "pydantic"} == {"duckdb"}
