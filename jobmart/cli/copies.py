"""Write the copies of the marts, and say what was written."""

import time
from pathlib import Path

from duckdb import DuckDBPyConnection

from jobmart.access import Writer
from jobmart.cli.output import complain, counted, say
from jobmart.sharing import exporting, publishing
from jobmart.sharing.marts import Disguise, undisguised
from jobmart.sharing.pseudonyms import Pseudonyms
from jobmart_loaders import JobmartError


def publish_if_due(writer: Writer) -> None:
    """Also after a run that died between its build and its publish."""
    if path := writer.settings.publish:
        with writer.connect() as connection:
            if publishing.is_published(connection, writer.settings, path):
                return
        write_copy(writer, path, None, as_parquet=False)


def write_copy(writer: Writer, path: Path, pseudonymize: bool | None, *, as_parquet: bool) -> None:
    settings, started = writer.settings, time.monotonic()
    pseudonymize = settings.pseudonymize if pseudonymize is None else pseudonymize
    with writer.connect() as connection:
        if pseudonymize is None and publishing.was_disguised(connection, path):
            raise JobmartError(
                f"{path} has pseudonyms, and would now get real names. Set pseudonymize to true or false in "
                "jobmart.toml, or give --pseudonymize or --no-pseudonymize."
            )
        disguise: Disguise = Pseudonyms(connection, settings.pseudonymize_keep) if pseudonymize else undisguised
        if as_parquet:
            marts = exporting.export(connection, path, disguise)
        else:
            marts = publishing.publish(connection, settings, path, disguise)
        publishing.note_copy(connection, settings, path, is_disguised=bool(pseudonymize))
        if isinstance(disguise, Pseudonyms):
            _name_emptied_columns(connection, disguise)
    verb, names = "Exported" if as_parquet else "Published", " with pseudonyms" * bool(pseudonymize)
    say(f"{verb} {counted(marts, 'mart')}{names} in {time.monotonic() - started:.1f} s\n  to {path}")


def _name_emptied_columns(connection: DuckDBPyConnection, pseudonyms: Pseudonyms) -> None:
    """Only those of the site's own models. The docs name ours."""
    ours = {name for (name,) in connection.execute("select name from build.model").fetchall()}
    if names := sorted({f"{each.mart}.{each.name}" for each in pseudonyms.emptied if each.mart not in ours}):
        complain("note", f"{', '.join(names)} could hold names, so left empty. List safe ones in pseudonymize_keep.")
