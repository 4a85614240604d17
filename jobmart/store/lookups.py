"""Look up the site files and clusters that the marts know."""

from collections.abc import Collection

from duckdb import DuckDBPyConnection

from jobmart.errors import MissingSiteFileError, one_of
from jobmart_loaders import KINDS
from jobmart_loaders.raw.cluster_names import known_spelling
from jobmart_loaders.raw.schema import one_row


def has_site_file(connection: DuckDBPyConnection, kind: str) -> bool:
    """A template that has no rows yet does not count."""
    query = "select arg_max(lines_loaded + lines_duplicate, load_id) > 0 from marts.fct_load where site_file = ?"
    return bool(one_row(connection, query, [kind])[0])


def require_site_file(connection: DuckDBPyConnection, kind: str) -> None:
    if not has_site_file(connection, kind):
        columns = ",".join(name for name in KINDS[kind].columns if name in KINDS[kind].required)
        raise MissingSiteFileError(
            f"this needs a {kind} file: a CSV with at least the columns {columns}. Load it with `jobmart load FILE`."
        )


def cluster_among(name: str, known: Collection[str]) -> str:
    """Its stored spelling. A name that matches none would give an empty answer that passes for an idle cluster."""
    return one_of(known_spelling(name, known) or name, known, "cluster")


def stored_cluster(connection: DuckDBPyConnection, name: str) -> str:
    known = [each for (each,) in connection.execute("select cluster from marts.dim_cluster order by 1").fetchall()]
    if known_spelling(name, known) is None:  # A cluster that was taken back lives on in closed months.
        billed = connection.execute("select distinct cluster from marts.fct_charge_daily where is_closed order by 1")
        known += [each for (each,) in billed.fetchall() if each not in known]
    return cluster_among(name, known)
