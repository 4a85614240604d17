"""What the notebooks share: finding the warehouse, and going on without a site file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import altair as alt
import polars as pl

from jobmart.errors import MissingSiteFileError
from jobmart.opening import connect
from jobmart.settings import read_settings
from jobmart.warehouse import Warehouse
from jobmart_loaders import JobmartError


def start() -> Warehouse:
    """Open $JOBMART_DB, else the warehouse of this folder or the one above, else the demo's. Charts need no network."""
    alt.renderers.enable("svg")
    pl.Config.set_tbl_hide_column_data_types(True).set_tbl_hide_dataframe_shape(True).set_tbl_rows(40)
    pl.Config.set_float_precision(2).set_thousands_separator(",").set_fmt_str_lengths(300)
    # A kernel starts in its notebook's folder, one below where the user typed a relative path.
    folders = [Path(), Path("..")]
    if named := os.environ.get("JOBMART_DB"):
        paths = [folder / Path(named).expanduser() for folder in folders]
        return connect(next((path for path in paths if path.exists()), named))
    for config in (folder / name for name in ("jobmart.toml", "jobmart-demo/jobmart.toml") for folder in folders):
        if config.is_file() and (db := config.parent / _db_of(config)).is_file():
            return connect(db, config=config)
    raise JobmartError("there is no warehouse here. Run `jobmart demo` in the folder above, or set JOBMART_DB.")


@contextmanager
def if_supplied() -> Iterator[None]:
    """Say which site file is missing, in place of a traceback."""
    try:
        yield
    except MissingSiteFileError as error:
        print(f"Skipped: {error}")


def _db_of(config: Path) -> Path:
    db = read_settings(config=config).db
    return Path(db.name) if db == Path("warehouse.duckdb").resolve() else db
