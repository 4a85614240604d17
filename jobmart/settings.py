"""jobmart.toml, and the choice of warehouse file."""

import json
import os
import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

import duckdb

from jobmart_loaders import FORMATS, JobmartError, LoadOptions
from jobmart_loaders.raw.cluster_names import folded
from jobmart_loaders.raw.schema import SettingKey
from jobmart_loaders.schedulers.options import DATE_ORDERS

_TOP_LEVEL: dict[str, type | tuple[type, ...]] = {
    "db": str,
    "timezone": str,
    "fiscal_year_start_month": int,
    "memory_limit": str,
    "lock_wait_seconds": (int, float),
    "publish": str,
    "pseudonymize": bool,
    "pseudonymize_keep": list,
    "project": str,
    "site_files": list,
    "date_order": str,
    "slowdown_floor_seconds": (int, float),
    "short_run_seconds": (int, float),
    "idle_cpu_share": (int, float),
    "idle_memory_share": (int, float),
    "clusters": dict,
}
_PER_CLUSTER: dict[str, type | tuple[type, ...]] = {
    "paths": list,
    "input_format": str,
    "input_timezone": str,
    "gpu_resource": str,
    "gpu_request": str,
    "date_order": str,
    "runtime_unit": str,
    "columns": str,
    "memory_unit": str,
    "memory_request": str,
    "fetch": str,
    "sacct": str,
    "url": (str, list),
    "ca_file": str,
    "credentials_file": str,
    "kerberos": bool,
    "timeout_seconds": (int, float),
}
FETCHED_SCHEDULERS = ("slurm", "yarn", "hpcpack")
_CHOICES: dict[str, Collection[str]] = {
    "input_format": FORMATS,
    "gpu_request": ("per_job", "per_slot"),
    "date_order": DATE_ORDERS,
    "runtime_unit": ("milliseconds", "microseconds"),
    "memory_unit": ("KB", "MB", "GB", "TB"),
    "memory_request": ("per_job", "per_host", "per_slot"),
    "fetch": FETCHED_SCHEDULERS,
}
_THRESHOLDS = ("slowdown_floor_seconds", "short_run_seconds", "idle_cpu_share", "idle_memory_share")
_FOR_MODELS = ("gpu_resource", "gpu_request", "runtime_unit", "memory_unit", "memory_request")
FOR_COPIES = ("pseudonymize", "pseudonymize_keep")
STORED = ("timezone", "fiscal_year_start_month", *_THRESHOLDS, *_FOR_MODELS, *FOR_COPIES)
_TYPE_NAMES: dict[object, str] = {
    str: "text in quotes",
    list: "a list",
    dict: "a table",
    int: "a whole number",
    bool: "true or false",
    (str, list): "text in quotes, or a list",
}


class SettingsError(JobmartError):
    """A setting or argument that cannot be right."""


@dataclass(frozen=True)
class ClusterSettings:
    name: str
    paths: tuple[Path, ...] = ()
    input_format: str | None = None
    input_timezone: str | None = None
    gpu_resource: str | None = None
    gpu_request: str | None = None
    date_order: str | None = None
    runtime_unit: str | None = None
    columns: str | None = None
    memory_unit: str | None = None
    memory_request: str | None = None
    fetch: str | None = None
    sacct: str = "sacct"
    url: tuple[str, ...] = ()
    ca_file: Path | None = None
    credentials_file: Path | None = None
    kerberos: bool = False
    timeout_seconds: float | None = None
    since: date | None = None
    """From the command line only."""
    is_named: bool = True
    """False where `name` only stands in for the scheduler's, so that the records' own name wins."""

    def load_options(self) -> LoadOptions:
        """For what is fetched, whose times are all UTC."""
        return LoadOptions(self.name if self.is_named else None, self.fetch)


@dataclass(frozen=True)
class Settings:
    db: Path
    file: Path | None = None
    timezone: str = "UTC"
    fiscal_year_start_month: int = 1
    memory_limit: str = "1GiB"
    lock_wait_seconds: float = 60
    publish: Path | None = None
    pseudonymize: bool | None = None
    pseudonymize_keep: tuple[str, ...] = ()
    project: Path | None = None
    site_files: tuple[Path, ...] = ()
    date_order: str | None = None
    slowdown_floor_seconds: float = 10
    short_run_seconds: float = 30
    idle_cpu_share: float = 0.1
    idle_memory_share: float = 0.5
    clusters: Mapping[str, ClusterSettings] = field(default_factory=dict)
    to_store: Mapping[SettingKey, str] = field(default_factory=dict)
    """Those of STORED that the file names, as the warehouse keeps them. The warehouse's are the ones in force."""

    def cluster_of(self, path: Path) -> ClusterSettings | None:
        """The cluster whose `paths` hold this file most closely."""
        real = path.resolve()
        holders = [
            (len(folder.resolve().parts), cluster)
            for cluster in self.clusters.values()
            for folder in cluster.paths
            if real.is_relative_to(folder.resolve())
        ]
        return max(holders, key=lambda holder: holder[0])[1] if holders else None


def read_settings(db: str | os.PathLike[str] | None = None, config: str | os.PathLike[str] | None = None) -> Settings:
    """The warehouse is `db`, else $JOBMART_DB, else the setting, else warehouse.duckdb."""
    file = Path(config) if config else Path("jobmart.toml") if Path("jobmart.toml").exists() else None
    values: dict[str, Any] = {}
    if file:
        try:
            values = _checked(tomllib.loads(file.read_text(encoding="utf-8-sig")), file.absolute().parent)
        except OSError as error:
            raise SettingsError(f"{file}: {error.strerror}.") from error
        except (SettingsError, ValueError) as error:
            raise SettingsError(f"{file}: {error}") from error
    chosen = db or os.environ.get("JOBMART_DB") or values.get("db") or "warehouse.duckdb"
    return Settings(**values | {"db": Path(chosen).expanduser().resolve(), "file": file})


def stored_default(key: SettingKey) -> str:
    default = getattr(Settings, key[0], None)
    return "unset" if default is None else _as_stored(default)


def check_zone(name: str) -> str:
    """The zone's name as DuckDB spells it."""
    zones = _zones()
    if name.lower() not in zones:
        raise SettingsError(
            f"{name!r} is not a time zone.{_nearest(name, zones.values())} Use a name such as Europe/Paris."
        )
    return zones[name.lower()]


def check_url(url: str) -> str:
    if "@" in url.partition("?")[0]:
        raise SettingsError("a URL must not hold a login, which others could see. Use the environment or a file.")
    if not re.fullmatch(r"https?://(\[[\da-f:]+\]|[\w.-]+)(:\d+)?([/?]\S*)?", url, re.IGNORECASE):
        raise SettingsError(f"{url!r} is not a URL such as https://head.example.org:8090.")
    return url


@cache
def _zones() -> dict[str, str]:
    with duckdb.connect() as connection:
        names = connection.execute("select name from pg_timezone_names()").fetchall()
    # ICU also knows three-letter names, some misleading: BST is Bangladesh, and EST has no summer time.
    return {name.lower(): name for (name,) in names if len(name) > 3 or name in ("UTC", "GMT", "CET", "EET", "WET")}


def _checked(values: dict[str, Any], folder: Path) -> dict[str, Any]:
    _check_types(values, _TOP_LEVEL, "")
    if "timezone" in values:
        values["timezone"] = check_zone(values["timezone"])
    if not 1 <= values.get("fiscal_year_start_month", 1) <= 12:
        raise SettingsError("fiscal_year_start_month must be from 1 to 12.")
    if not re.fullmatch(r"\d+(\.\d+)? ?[MGT]i?B", values.get("memory_limit", "1GB"), re.IGNORECASE):
        raise SettingsError('memory_limit must be a size such as "4GiB".')
    for name in values.keys() & _THRESHOLDS:
        if not 0 < values[name] <= (most := 1 if name.endswith("share") else 86400):
            raise SettingsError(f"{name} must be above 0 and at most {most}.")
    _check_choices(values, "")
    values["site_files"] = _paths(values.get("site_files", []), folder, "site_files")
    for name in values.keys() & ("db", "publish", "project"):
        values[name] = (folder / Path(values[name]).expanduser()).resolve()
    if "pseudonymize_keep" in values:
        values["pseudonymize_keep"] = tuple(map(str, values["pseudonymize_keep"]))
    values["clusters"] = {name: _cluster(name, each, folder) for name, each in values.get("clusters", {}).items()}
    if len(set(map(folded, values["clusters"]))) < len(values["clusters"]):
        raise SettingsError(
            "two clusters' names differ only in case or spaces, which makes them one. Join their tables."
        )
    programs = [each.sacct for each in values["clusters"].values() if each.fetch == "slurm"]
    if len(set(programs)) < len(programs):
        raise SettingsError("two clusters fetch from the same sacct, and would get the same jobs. Give each its own.")
    values["to_store"] = {(name, None): _as_stored(values[name]) for name in STORED if name in values} | {
        (name, folded(cluster.name)): value
        for cluster in values["clusters"].values()
        for name in _FOR_MODELS
        if (value := getattr(cluster, name))
    }
    return values


def _as_stored(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _cluster(name: str, values: Any, folder: Path) -> ClusterSettings:
    where = f"clusters.{name}"
    if not isinstance(values, dict) or not name.strip():
        raise SettingsError(f"{where} must be a table with a name, such as [clusters.north].")
    _check_types(values, _PER_CLUSTER, f"{where}.")
    _check_choices(values, f"{where}.")
    if "input_timezone" in values:
        values["input_timezone"] = check_zone(values["input_timezone"])
    values["paths"] = _paths(values.get("paths", []), folder, f"{where}.paths")
    for key in values.keys() & ("ca_file", "credentials_file"):
        values[key] = folder / Path(values[key]).expanduser()
    urls = values.get("url", [])
    values["url"] = tuple(check_url(str(url)) for url in ([urls] if isinstance(urls, str) else urls))
    if bool(values["url"]) != (values.get("fetch", "slurm") != "slurm"):
        raise SettingsError(f'{where} needs url and fetch together, as in fetch = "yarn". Slurm needs no url.')
    if values.get("timeout_seconds", 1) <= 0:
        raise SettingsError(f"{where}.timeout_seconds must be above 0.")
    return ClusterSettings(name, **values)


def _paths(paths: list[Any], folder: Path, name: str) -> tuple[Path, ...]:
    if not all(isinstance(path, str) for path in paths):
        raise SettingsError(f"{name} must be a list of paths in quotes.")
    return tuple(folder / Path(path).expanduser() for path in paths)


def _check_choices(values: Mapping[str, Any], prefix: str) -> None:
    for key, choices in _CHOICES.items():
        if key in values and values[key] not in choices:
            raise SettingsError(f"{prefix}{key} must be one of {', '.join(choices)}.")


def _check_types(values: Mapping[str, Any], known: Mapping[str, type | tuple[type, ...]], prefix: str) -> None:
    for name, value in values.items():
        if name not in known:
            hint = _nearest(name, known) or f" The settings here are {', '.join(known)}."
            raise SettingsError(f"there is no setting {prefix}{name}.{hint}")
        if isinstance(value, bool) != (known[name] is bool) or not isinstance(value, known[name]):
            raise SettingsError(f"{prefix}{name} must be {_TYPE_NAMES.get(known[name], 'a number')}.")


def _nearest(name: str, choices: Collection[str]) -> str:
    return "".join(f" Did you mean {match}?" for match in get_close_matches(name, choices, n=1))
