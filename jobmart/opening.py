"""Open a warehouse, a published copy or a lake for reading."""

import os
from contextlib import AbstractContextManager

from jobmart.errors import ArgumentError
from jobmart.settings import Settings, read_settings
from jobmart.warehouse import Warehouse


def connect(
    db: str | os.PathLike[str] | None = None, *, config: str | os.PathLike[str] | None = None, site: str | None = None
) -> Warehouse:
    """Open a warehouse for reading: `db`, else $JOBMART_DB, else the setting, else warehouse.duckdb.

    It may be a folder that `jobmart export` wrote to. `site` then chooses one of its sites.
    """
    return opened(read_settings(db, config), site)


def opened(settings: Settings, site: str | None = None) -> Warehouse:
    if settings.db.is_dir():
        from jobmart.lake import Lake

        return Lake(settings, None if site is None else [site])
    if site is not None:
        raise ArgumentError(f"only a lake has sites, and {settings.db} is no folder.")
    return Warehouse(settings)


def held(settings: Settings, site: str | None = None) -> AbstractContextManager[Warehouse]:
    """For several answers that no load may come between."""
    return opened(settings, site)._held()
