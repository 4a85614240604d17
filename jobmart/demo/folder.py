"""Lay out the demo's own folder, without harm to anything that a user made."""

import shutil
from collections.abc import Callable
from pathlib import Path

from jobmart.access import reading
from jobmart.demo.centre import CLUSTERS, ZONE, write_logs
from jobmart.demo.site import write_site_files
from jobmart.settings import Settings, read_settings
from jobmart_loaders import JobmartError, Source, check_format

_HEADER = "# Written by `jobmart demo`, which replaces this file and the logs and site files beside it.\n"
_DATE_ORDER = 'date_order = "month-first"\n'


def prepare_demo(
    folder: Path, db: Path | None, seed: int, days: int, progress: Callable[[str, int, int], None]
) -> Settings:
    """Write the logs and their settings, and clear away the last demo's warehouse."""
    config, logs = folder / "jobmart.toml", folder / "logs"
    is_ours = config.is_file() and config.read_bytes().startswith(_HEADER.encode())
    if not is_ours and folder.exists() and any(folder.iterdir()):
        raise JobmartError(f"{folder} holds files that are not the demo's. Choose another with --folder.")
    db = (db or folder / "demo.duckdb").resolve()
    if db.exists():
        # A demo that was interrupted leaves a warehouse with no loads.
        _refuse_real_warehouse(Settings(db), logs, may_be_empty=is_ours and db.parent == folder.resolve())
        db.unlink()
        db.with_name(f"{db.name}.wal").unlink(missing_ok=True)

    folder.mkdir(parents=True, exist_ok=True)
    clusters = "".join(
        f'\n[clusters.{each.name}]\npaths = ["logs/{each.name}"]\n' + _DATE_ORDER * (each.dialect == "hpcpack")
        for each in CLUSTERS
    )
    config.write_text(
        f'{_HEADER}db = "demo.duckdb"\ntimezone = "{ZONE.key}"\nfiscal_year_start_month = 7\n'
        f'site_files = ["site"]\n{clusters}',
        encoding="utf-8",
        newline="\n",
    )
    for done, cluster in enumerate(CLUSTERS):
        progress(cluster.name, done, len(CLUSTERS))
        shutil.rmtree(logs / cluster.name, ignore_errors=True)
        write_logs(cluster, logs / cluster.name, seed=seed, days=days)
    write_site_files(folder / "site")
    return read_settings(db, config)


def _refuse_real_warehouse(settings: Settings, logs: Path, *, may_be_empty: bool) -> None:
    with reading(settings) as connection:
        paths = connection.execute("select path from raw.load").fetchall() if check_format(connection) else []
    folders = [logs.with_name("site"), *(logs / cluster.name for cluster in CLUSTERS)]
    ours = [Path(Source.file(folder).name) for folder in folders]
    if not (paths or may_be_empty) or any(Path(path).parent not in ours for (path,) in paths):
        raise JobmartError(f"{settings.db} is not the demo's own, so it is left alone. Name a new file with --db.")
