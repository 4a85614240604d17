"""Keep the settings that shape marts and copies in the warehouse, each with the file that it came from.

Commands run from many folders, and not every jobmart.toml is meant to speak for the whole warehouse.
"""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from jobmart.settings import FOR_COPIES, STORED, Settings, SettingsError, stored_default
from jobmart_loaders import Source
from jobmart_loaders.raw.cluster_names import folded
from jobmart_loaders.raw.schema import SettingKey, note_change, store_settings, stored_settings, transaction

_ORIGIN = "file of "


def settle(connection: DuckDBPyConnection, settings: Settings, *, take_over: bool = False) -> list[str]:
    """Store what the settings file names, and return a sentence for each value that changes.

    A file changes and resets what it stored itself. One beside the warehouse may change any setting, but resets none
    by leaving it out. With `take_over`, every setting counts as this file's.
    """
    if settings.file is None:
        return []
    file = Source.file(settings.file.resolve()).name
    before = {
        (name, cluster and folded(cluster)): value for (name, cluster), value in stored_settings(connection).items()
    }
    is_at_home = settings.file.absolute().parent.resolve() == settings.db.parent
    after = dict(before)
    for key in sorted({*settings.to_store, *(key for key in before if key[0] in STORED)}, key=str):
        origin_key = (_ORIGIN + key[0], key[1])
        origin, named = before.get(origin_key), settings.to_store.get(key)
        is_its_own = take_over or origin == file
        if named is None:
            # Real names go out only when someone asks for them.
            if is_its_own and key[0] != "pseudonymize":
                del after[key]
                after.pop(origin_key, None)
        elif is_its_own or is_at_home or key not in before or (named == before[key] and origin is None):
            after |= {key: named, origin_key: file}
        elif named != before[key]:
            raise SettingsError(
                f"{settings.file} sets {_title(key)} to {named}, but the warehouse has {before[key]}"
                f"{f', from {origin}' if origin else ''}. Nothing was changed. Remove that line, or run "
                "`jobmart build --replace-settings` to put this file's settings in force for everyone."
            )
    changes = list(_changes(before, after))
    if after != before:
        with transaction(connection):
            store_settings(connection, after)
            if any(name not in FOR_COPIES for (name, _), _, _ in changes):
                note_change(connection)
    return [f"{_title(key)} is now {new}. It was {old}." for key, old, new in changes]


def _changes(before: dict[SettingKey, str], after: dict[SettingKey, str]) -> Iterator[tuple[SettingKey, str, str]]:
    """Naming a default changes nothing."""
    for key in sorted((key for key in before | after if key[0] in STORED), key=str):
        old, new = (each.get(key, stored_default(key)) for each in (before, after))
        if old != new:
            yield key, old, new


def _title(key: SettingKey) -> str:
    name, cluster = key
    return f"clusters.{cluster}.{name}" if cluster else name
