"""Write the copies of the marts, and know whether the nightly one is due."""

import time
from dataclasses import replace
from pathlib import Path

from duckdb import DuckDBPyConnection

from jobmart.pipeline.build import build_if_behind, store_settings
from jobmart.pipeline.dbt_projects import project_digest
from jobmart.pipeline.listener import Copied, Listener
from jobmart.settings import Settings
from jobmart.sharing import exporting, publishing
from jobmart.sharing.changes import History
from jobmart.sharing.choice import kept_columns, pseudonym_key, wants_pseudonyms
from jobmart.sharing.marts import of_unused_schedulers, shared_marts, undisguised
from jobmart.sharing.parquet import in_portable_types
from jobmart.sharing.pseudonyms import Pseudonyms
from jobmart.sharing.sites import check_neighbours, lake_differences, with_keys_of
from jobmart.store.connections import Writer, require_warehouse, writing
from jobmart.store.exports import Export
from jobmart.store.freshness import marts_are_behind
from jobmart_loaders.raw.schema import one_row, transaction


def build_and_copy(settings: Settings, listener: Listener, copy: Path | Export, pseudonymize: bool | None) -> None:
    require_warehouse(settings)
    with writing(settings, "export" if isinstance(copy, Export) else "publish") as writer:
        with writer.connect() as connection:
            store_settings(connection, settings, listener)
            is_behind = marts_are_behind(connection)
        if is_behind:
            build_if_behind(writer, listener)
        write_copy(writer, listener, copy, pseudonymize)


def publish_if_due(writer: Writer, listener: Listener) -> None:
    """Also after a run that died between its build and its publish."""
    if path := writer.settings.publish:
        with writer.connect() as connection:
            if _is_published(connection, writer.settings, path):
                return
        write_copy(writer, listener, path)


def write_copy(writer: Writer, listener: Listener, copy: Path | Export, pseudonymize: bool | None = None) -> None:
    """`copy` is a file to publish, or an export. If `pseudonymize` is None, the stored setting decides."""
    settings, started = writer.settings, time.monotonic()
    path = copy.folder if isinstance(copy, Export) else copy
    with writer.connect() as connection:
        if pseudonymize is None:
            pseudonymize = wants_pseudonyms(connection, settings, path)
        marts, is_decided = shared_marts(connection), pseudonymize is not None
        if isinstance(copy, Export):
            check_neighbours(connection, marts, copy)
            exporting.check_replaceable(connection, marts, copy, may_have_pseudonyms=is_decided)
        else:
            publishing.check_replaceable(connection, settings, marts, copy, may_have_pseudonyms=is_decided)
        pseudonyms = None
        if pseudonymize:
            pseudonyms = Pseudonyms(connection, marts, pseudonym_key(connection), kept_columns(connection))
        if settings.only_used_schedulers:
            unused = of_unused_schedulers(connection)
            marts = [mart for mart in marts if mart.name not in unused]
        history = History(connection, str(path), marts, pseudonyms or undisguised, str(pseudonyms and pseudonyms.found))
        if isinstance(copy, Export):
            written = _export(history, copy, writer.umask, listener)
        else:
            written = publishing.publish(history, copy, writer.umask)
        _note_copy(connection, settings, path, is_disguised=bool(pseudonymize))
        if pseudonyms:
            _name_emptied_columns(pseudonyms, listener)
    listener.tell(Copied(path, time.monotonic() - started, written, isinstance(copy, Export), bool(pseudonymize)))


def _export(history: History, export: Export, umask: int, listener: Listener) -> int:
    disguise = with_keys_of(export.site, history.disguise) if export.site else history.disguise
    written = exporting.write_export(
        replace(history, place=str(export.home), disguise=in_portable_types(disguise)), export, umask
    )
    for difference in lake_differences(history.connection, export.folder) if export.site else ():
        listener.warn(f"{difference}. Group by site in any query that this affects. The helpers insist on it.")
    return written


def _name_emptied_columns(pseudonyms: Pseudonyms, listener: Listener) -> None:
    """Only those of the site's own models. The docs name ours."""
    if names := sorted({f"{each.mart}.{each.name}" for each in pseudonyms.emptied if not each.is_ours}):
        listener.note(f"{', '.join(names)} could hold names, so left empty. List safe ones in pseudonymize_keep.")


def _note_copy(connection: DuckDBPyConnection, settings: Settings, path: Path, *, is_disguised: bool) -> None:
    state = _state(connection, settings, is_disguised)
    with transaction(connection):
        connection.execute("delete from raw.publication where path = ?", [str(path)])
        connection.execute("insert into raw.publication values (?, ?, ?)", [str(path), is_disguised, state])


def _is_published(connection: DuckDBPyConnection, settings: Settings, path: Path) -> bool:
    """Whether the file is there, and holds the marts as they are now."""
    last = connection.execute("select state from raw.publication where path = ?", [str(path)]).fetchall()
    return path.exists() and last == [
        (_state(connection, settings, bool(wants_pseudonyms(connection, settings, path))),)
    ]


def _state(connection: DuckDBPyConnection, settings: Settings, is_disguised: bool) -> str:
    choices = (is_disguised, kept_columns(connection), settings.only_used_schedulers)
    (state,) = one_row(
        connection,
        """select md5(concat_ws(' ', (select max(change_id) from raw.change), (select count(*) from raw.statement),
            (select string_agg(edition order by name) from build.model), ?))""",
        [f"{choices} {project_digest(settings.project)}"],
    )
    return str(state)
