"""Whether a copy gets pseudonyms. The warehouse knows, so the answer is the same from any folder."""

import json
import secrets
from pathlib import Path

from duckdb import DuckDBPyConnection

from jobmart.settings import Settings, read_settings
from jobmart_loaders.raw.schema import one_row, stored_settings, transaction

# Version 0.1 made the key without storing the setting. This row tells a later key from such a one.
_KEY_IS_NO_SIGN = "key made with the setting stored"


def wants_pseudonyms(connection: DuckDBPyConnection, settings: Settings, path: Path) -> bool | None:
    """None if the site never said, which unlike False does not turn a copy with pseudonyms into a plain one."""
    stored = stored_settings(connection)
    if ("pseudonymize", None) in stored:
        return bool(json.loads(stored["pseudonymize", None]))
    # The warehouse's own file may have said so since a command last read it.
    beside = settings.db.with_name("jobmart.toml")
    if beside.is_file() and read_settings(config=beside).pseudonymize:
        return True
    if (_KEY_IS_NO_SIGN, None) in stored or not _has_key(connection):
        return None
    # The setting may have been on. It was not if the nightly copy is plain.
    plain = connection.execute("from raw.publication where path = ? and not is_pseudonymized", [str(path)]).fetchall()
    return None if plain and path == settings.publish else True


def kept_columns(connection: DuckDBPyConnection) -> list[str]:
    return list(json.loads(stored_settings(connection).get(("pseudonymize_keep", None), "[]")))


def pseudonym_key(connection: DuckDBPyConnection) -> str:
    """It is made once and stays in `raw`, so aliases hold from night to night, and after a rebuild."""
    if not _has_key(connection):
        with transaction(connection):
            connection.execute("insert into raw.secret values (?)", [secrets.token_hex()])
            connection.execute("insert into raw.setting values (?, null, 'true')", [_KEY_IS_NO_SIGN])
    return str(one_row(connection, "select pseudonym_key from raw.secret")[0])


def _has_key(connection: DuckDBPyConnection) -> bool:
    return bool(connection.execute("from raw.secret").fetchall())
