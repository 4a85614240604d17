"""Look up the site files and clusters that the marts know."""

from collections.abc import Collection
from typing import cast

from duckdb import DuckDBPyConnection

from jobmart.errors import MissingSiteFileError, one_of
from jobmart.store.support import located
from jobmart_loaders import KINDS, check_format
from jobmart_loaders.raw.cluster_names import known_spelling
from jobmart_loaders.raw.schema import one_row, stored_setting


def has_site_file(connection: DuckDBPyConnection, kind: str) -> bool:
    """A template that has no rows yet does not count. In a lake, any site's file does."""
    query = """select bool_or(has_rows) from (
        select columns('^site(_file)?$'), arg_max(lines_loaded + lines_duplicate, load_id) > 0 as has_rows
        from marts.fct_load where site_file = ? group by all
    )"""
    return bool(one_row(connection, query, [kind])[0])


def require_site_file(connection: DuckDBPyConnection, kind: str) -> None:
    if not has_site_file(connection, kind) and not (kind == "capacity" and _logs_state_capacity(connection)):
        raise missing_site_file(kind)


def _logs_state_capacity(connection: DuckDBPyConnection) -> bool:
    return bool(connection.execute("from marts.fct_utilization_daily where capacity_cores > 0 limit 1").fetchall())


def missing_site_file(kind: str) -> MissingSiteFileError:
    columns = ",".join(name for name in KINDS[kind].columns if name in KINDS[kind].required)
    file = f"{'an' if kind[0] in 'aeiou' else 'a'} {kind} file"
    return MissingSiteFileError(
        f"this needs {file}: a CSV with at least the columns {columns}. Load it with `jobmart load FILE`."
    )


def has_members(connection: DuckDBPyConnection) -> bool:
    """Whether dim_membership can say more than the logs do."""
    return any(has_site_file(connection, kind) for kind in ("membership", "hierarchy", "names"))


def has_payers(connection: DuckDBPyConnection, kind: str) -> bool:
    """Whether any usage has a `department`, or a `pi`."""
    members = located(connection, "dim_membership")
    return bool(connection.execute(f"from {members} where {kind} is not null limit 1").fetchall())


def require_payers(connection: DuckDBPyConnection) -> None:
    """A tree of accounts gives departments with no membership file."""
    if not has_payers(connection, "department"):
        require_site_file(connection, "membership")


def stored_currency(connection: DuckDBPyConnection) -> str | None:
    """A published copy has no settings, but its rates carry the currency."""
    if check_format(connection):
        return stored_setting(connection, "currency") or None
    return cast(str | None, one_row(connection, f"select max(currency) from {located(connection, 'dim_rate')}")[0])


def cluster_among(name: str, known: Collection[str]) -> str:
    """Its stored spelling. A name that matches none would give an empty answer that passes for an idle cluster."""
    return one_of(known_spelling(name, known) or name, known, "cluster")


def stored_cluster(connection: DuckDBPyConnection, name: str) -> str:
    known = [each for (each,) in connection.execute("select cluster from marts.dim_cluster order by 1").fetchall()]
    if known_spelling(name, known) is None:  # A cluster that was taken back lives on in closed months.
        billed = connection.execute("select distinct cluster from marts.fct_charge_daily where is_closed order by 1")
        known += [each for (each,) in billed.fetchall() if each and each not in known]
    return cluster_among(name, known)
