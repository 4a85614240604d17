"""What a copy holds of each mart: the columns and rows that their `meta` lets out."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter

from duckdb import CatalogException, DuckDBPyConnection

from jobmart.sharing.marks import Share, share_by_name, share_of
from jobmart.sharing.queries import QUERY
from jobmart.store.catalogue import as_listed
from jobmart.store.columns import DeclaredMart, declared_marts, marts_in
from jobmart.store.sql_text import literal, quoted
from jobmart_loaders import FORMATS


@dataclass(frozen=True)
class Column:
    mart: str
    name: str
    type: str
    comment: str | None
    is_ours: bool
    """False in a site's own models."""
    share: Share
    value: str
    """SQL for the column, which is NULL in the rows where it is withheld."""


Disguise = Callable[[Column], str]
"""SQL for what a copy holds in place of a column."""


@dataclass(frozen=True)
class Mart:
    name: str
    comment: str | None
    view_sql: str | None
    """Its query, if the published copy keeps the mart as a view."""
    columns: list[Column]
    rows: str
    """The condition on the rows that are shared."""
    refreshed_by: str | None
    """`job` or `day`, if new records change only the rows of their own jobs or days."""

    def query(self, disguise: Disguise, among: str = "true") -> str:
        values = ", ".join(f"{disguise(column)} as {quoted(column.name)}" for column in self.columns)
        return f"select {values} from marts.{quoted(self.name)} where ({self.rows}) and ({among})"


def undisguised(column: Column) -> str:
    return column.value


def may_be_view(name: str) -> bool:
    """Whether a published copy can hold this mart as a view."""
    return bool(_declared(name).meta.get("share_as_view"))


def shared_marts(connection: DuckDBPyConnection) -> list[Mart]:
    """What may leave the schema `marts`, a site's own models included. A view comes after the marts that it reads."""
    in_marts = "database_name = current_database() and schema_name = 'marts'"
    relations = connection.execute(
        f"""select table_name, comment, null from duckdb_tables() where {in_marts}
        union all select view_name, comment, sql from duckdb_views() where {in_marts} order by 1"""
    ).fetchall()
    names = {name for name, _, _ in relations}
    marks = _site_marks(connection)
    columns = [
        _our_column(mart, name, type, comment, names)
        if is_built_by_us or mart in declared_marts()
        else _site_column(mart, name, type, comment, marks.get((mart.lower(), name.lower())))
        for mart, name, type, comment, is_built_by_us in connection.execute(
            f"""select table_name, column_name, data_type, comment, table_name in (select name from build.model)
            from duckdb_columns() where {in_marts} order by column_index"""
        ).fetchall()
    ]
    marts, parents = {}, {}
    for name, comment, sql in relations:
        words = set(re.findall(r"\w+", sql or ""))
        parents[name] = sorted(words & names - {name})
        # A view is copied as it is written, so one that reads a withheld column is stored as a table.
        is_whole = not any(each.share is Share.NEVER and each.mart in parents[name] for each in columns)
        marts[name] = Mart(
            name,
            comment,
            sql.split(" AS ", 1)[1].rstrip("; \n") if sql and may_be_view(name) and is_whole else None,
            [each for each in columns if each.mart == name and each.share is not Share.NEVER],
            _declared(name).meta.get("share_rows", "true"),
            _declared(name).meta.get("refresh_by"),
        )
    order = TopologicalSorter({name: parents[name] if mart.view_sql else [] for name, mart in marts.items()})
    return [marts[name] for name in order.static_order() if marts[name].columns]


def of_unused_schedulers(connection: DuckDBPyConnection) -> set[str]:
    """The names of the marts of the schedulers that have no records."""
    used = connection.execute("select distinct unnest(split(scheduler, ', ')) from marts.dim_cluster").fetchall()
    return {mart for name in FORMATS if (name,) not in used for mart in marts_in(f"schedulers/{name}")}


def _declared(mart: str) -> DeclaredMart:
    return declared_marts().get(mart, DeclaredMart({}, {}))


def _our_column(mart: str, name: str, type: str, comment: str | None, built: set[str]) -> Column:
    declared = _declared(mart).columns.get(as_listed(name))
    meta = declared.meta if declared else {}
    of_runs = _withheld_runs(name, built) if "run_key" in _declared(mart).columns else ()
    value = _without(quoted(name), [*filter(None, [meta.get("withhold_if")]), *of_runs])
    return Column(mart, name, type, comment, True, share_of(meta), value)


def _withheld_runs(column: str, built: set[str]) -> Iterator[str]:
    """What a scheduler's mart withholds of a run is also withheld from every column that it is `copied_to`."""
    for mart, condition in _copied_columns().get(column, []):
        yield f"run_key in (select run_key from marts.{mart} where {condition})" if mart in built else "true"


@cache
def _copied_columns() -> dict[str, list[tuple[str, str]]]:
    copies = defaultdict(list)
    for name, mart in declared_marts().items():
        for each in mart.columns.values():
            if "copied_to" in each.meta:
                copies[each.meta["copied_to"]].append((name, each.meta["withhold_if"]))
    return copies


def _without(value: str, conditions: list[str]) -> str:
    withheld = " or ".join(conditions).replace("$query", literal(QUERY))
    return f"if({withheld}, null, {value})" if conditions else value


def _site_marks(connection: DuckDBPyConnection) -> dict[tuple[str, str], Share]:
    try:
        marks = connection.execute("select mart, column_name, share from build.site_mark").fetchall()
    except CatalogException:  # An earlier release built the marts.
        return {}
    return {(mart, name): share_of({"share": share}) for mart, name, share in marks}


def _site_column(mart: str, name: str, type: str, comment: str | None, mark: Share | None) -> Column:
    may_be_query = (name, type) == ("job_name", "VARCHAR")
    value = _without(quoted(name), ["regexp_matches(job_name, $query)"] * may_be_query)
    return Column(mart, name, type, comment, False, mark or share_by_name(name, type), value)
