"""What a copy that is about to be replaced says of itself. Its path says little, because folders get moved."""

from collections.abc import Callable
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.sharing.pseudonyms import USER_ALIAS
from jobmart_loaders import JobmartError
from jobmart_loaders.raw.schema import KNOWN_LOADS


def check_earlier_copy(
    connection: DuckDBPyConnection, path: Path, mart: Callable[[str], str], *, may_have_pseudonyms: bool
) -> None:
    """`mart` gives the SQL that reads one of the copy's marts."""

    def holds(query: str) -> bool:
        try:
            return connection.execute(query).fetchall() == [(True,)]
        except (duckdb.IOException, duckdb.InvalidInputException, duckdb.BinderException, duckdb.CatalogException):
            return False  # An export that was cut off may lack the mart.

    shares_no_load = f"""select bool_and(known.load_id is null)
        from {mart("fct_load")} left join ({KNOWN_LOADS}) as known using (load_id, loaded_at)"""
    if holds(shares_no_load):
        raise JobmartError(f"{path} is a copy of another warehouse, so it is left alone. Delete it, or name another.")
    aliases = f"""select bool_and(regexp_full_match(user_name, '{USER_ALIAS}'))
        from {mart("dim_user")} where user_key <> -1"""
    if not may_have_pseudonyms and holds(aliases):
        raise JobmartError(
            f"{path} has pseudonyms, and would now get real names. Set pseudonymize to true or false in "
            "jobmart.toml, or give --pseudonymize or --no-pseudonymize."
        )
