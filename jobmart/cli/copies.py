"""Write the copies of the marts, and say what was written."""

import time
from pathlib import Path

from jobmart.cli.output import complain, counted, say
from jobmart.sharing import exporting, publishing
from jobmart.sharing.choice import kept_columns, pseudonym_key, wants_pseudonyms
from jobmart.sharing.marts import Disguise, shared_marts, undisguised
from jobmart.sharing.pseudonyms import Pseudonyms
from jobmart.store.connections import Writer


def publish_if_due(writer: Writer) -> None:
    """Also after a run that died between its build and its publish."""
    if path := writer.settings.publish:
        with writer.connect() as connection:
            if publishing.is_published(connection, writer.settings, path):
                return
        write_copy(writer, path, None, as_parquet=False)


def write_copy(writer: Writer, path: Path, pseudonymize: bool | None, *, as_parquet: bool) -> None:
    settings, started = writer.settings, time.monotonic()
    with writer.connect() as connection:
        if pseudonymize is None:
            pseudonymize = wants_pseudonyms(connection, settings, path)
        marts, is_decided = shared_marts(connection), pseudonymize is not None
        if as_parquet:
            exporting.check_replaceable(connection, marts, path, may_have_pseudonyms=is_decided)
        else:
            publishing.check_replaceable(connection, settings, marts, path, may_have_pseudonyms=is_decided)
        disguise: Disguise = undisguised
        if pseudonymize:
            disguise = Pseudonyms(connection, marts, pseudonym_key(connection), kept_columns(connection))
        write = exporting.export if as_parquet else publishing.publish
        written = write(connection, marts, path, disguise, writer.umask)
        publishing.note_copy(connection, settings, path, is_disguised=bool(pseudonymize))
        if isinstance(disguise, Pseudonyms):
            _name_emptied_columns(disguise)
    verb, names = "Exported" if as_parquet else "Published", " with pseudonyms" * bool(pseudonymize)
    say(f"{verb} {counted(written, 'mart')}{names} in {time.monotonic() - started:.1f} s\n  to {path}")


def _name_emptied_columns(pseudonyms: Pseudonyms) -> None:
    """Only those of the site's own models. The docs name ours."""
    if names := sorted({f"{each.mart}.{each.name}" for each in pseudonyms.emptied if not each.is_ours}):
        complain("note", f"{', '.join(names)} could hold names, so left empty. List safe ones in pseudonymize_keep.")
