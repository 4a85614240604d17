"""Views that show the exports of several sites as the marts of one warehouse, each with a column `site`."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from duckdb import DuckDBPyConnection

from jobmart.store.catalogue import as_listed, level_of
from jobmart.store.columns import declared_marts, marts_in
from jobmart.store.connections import OFFLINE
from jobmart.store.exports import Export, parquet_rows
from jobmart.store.site_terms import FISCAL_YEAR, ZONE, Terms, differences, terms_of
from jobmart.store.sql_text import literal, quoted

# Among the first four, a column's `share` mark says which kind of name it holds.
_KINDS_OF_NAME = ("user", "group", "account", "unit", "cluster")
# Closed months and grants can name someone whom no dimension has.
_MARTS_WITH_ALL_NAMES = re.compile("dim_.*|fct_(usage|charge)_daily")
_LOADS_OF_A_SITE = 10_000_000

Files = Mapping[str, Sequence[Path]]


@dataclass(frozen=True)
class LakeViews:
    folder: TemporaryDirectory[str]
    """It is removed with the last reference to it."""
    terms: Mapping[str, Terms]

    @property
    def db(self) -> Path:
        return Path(self.folder.name) / "lake.duckdb"


@dataclass(frozen=True)
class _Site:
    name: str | None
    place: int
    files: Files
    columns: Mapping[str, Sequence[str]]


def views_of(exports: Sequence[Export]) -> LakeViews:
    files = [each.finished_files() for each in exports]
    terms: dict[str, Terms] = {}
    views = LakeViews(TemporaryDirectory(prefix="jobmart-"), terms)
    with duckdb.connect(views.db, config=OFFLINE) as connection:
        sites = [
            _Site(
                each.site,
                place,
                own,
                {mart: connection.sql(f"from {parquet_rows(own[mart][:1])}").columns for mart in own},
            )
            for place, (each, own) in enumerate(zip(exports, files, strict=True))
        ]
        terms |= {str(each.name): terms_of(connection, each.files) for each in sites}
        connection.execute("begin; create schema marts")
        told_apart = _add_macros(connection, sites)
        for mart in sorted({mart for each in sites for mart in each.files}):
            owners = [each for each in sites if mart in each.files]
            if len(owners) == len(sites) or mart not in declared_marts() or mart in marts_in("schedulers"):
                rows = " union all by name ".join(_rows(mart, each, owners, told_apart) for each in owners)
                merged = _calendar(rows, owners[0].columns[mart], differences(terms)) if mart == "dim_date" else rows
                connection.execute(f"create view marts.{quoted(mart)} as {merged}")
        connection.execute("commit")
    return views


def told_apart_as(name: str, site: str | None) -> str:
    return f"{name} ({site})"


def _add_macros(connection: DuckDBPyConnection, sites: Sequence[_Site]) -> set[str]:
    """`KIND_of(name, suffix)` adds the suffix to a name that several sites have. Returns the kinds that have any."""
    if len(sites) == 1:
        return set()
    named = " union all ".join(
        f"""select distinct {site.place} as site, '{kind}' as kind, lower({quoted(column)}) as name
        from {parquet_rows(site.files[mart])} where {_is_known_member(mart)}"""
        for site in sites
        for mart in filter(_MARTS_WITH_ALL_NAMES.fullmatch, site.files)
        for column in site.columns[mart]
        if (kind := _kind_of_name(mart, column))
    )
    patterns = connection.execute(
        f"""select kind, string_agg(regexp_escape(name), '|') from (
            select kind, name from ({named}) where name is not null group by all having count(distinct site) > 1
        ) group by kind"""
    ).fetchall()
    for kind, pattern in patterns:
        # Unlike a join, this costs nothing in a query that does not read the column.
        is_shared = f"regexp_full_match(lower(name), {literal(pattern)})"
        connection.execute(f"create macro {kind}_of(name, suffix) as if({is_shared}, name || suffix, name)")
    return {kind for kind, _ in patterns}


def _rows(mart: str, site: _Site, owners: Sequence[_Site], told_apart: Collection[str]) -> str:
    own = site.columns[mart]
    every = dict.fromkeys(column for each in owners for column in each.columns[mart])
    values = []
    for column in every:
        # One that only some sites have, because they run another release, would give short sums.
        if mart in declared_marts() and not level_of(column) and any(column not in x.columns[mart] for x in owners):
            continue
        if column not in own and mart not in declared_marts():
            continue
        value = quoted(column) if column in own else "department"  # A branch that ends early repeats its last unit.
        if (kind := _kind_of_name(mart, column)) in told_apart:
            value = f"{kind}_of({value}, {literal(told_apart_as('', site.name))})"
        elif site.name and (_mark(mart, column) == "short_key" or column.endswith("bucket_key")):
            value = f"if({value} < 0, -1, {value})"
        elif site.place and _mark(mart, column) and column.endswith("load_id"):
            value = f"{value} + {site.place * _LOADS_OF_A_SITE}"
        values.append(f"{value} as {quoted(column)}")
    if site.name:
        values.append(f"case when {_is_known_member(mart)} then {literal(site.name)} end as site")
    rows = parquet_rows(site.files[mart])
    return f"select {', '.join(values)} from {rows} where {_is_known_member(mart) if site.place else 'true'}"


def _calendar(rows: str, columns: Sequence[str], differing: Collection[str]) -> str:
    def value(column: str) -> str:
        if column == "timezone" and ZONE in differing:
            return "'UTC'"
        return f"min({column}) filter ({not (column.startswith('fiscal_') and FISCAL_YEAR in differing)})"

    values = ", ".join(f"{value(each)} as {each}" for each in columns if each != "date")
    return f"select date, {values} from ({rows}) group by date order by date"


def _is_known_member(mart: str) -> str:
    """All sites share one unknown member."""
    key = f"{mart.removeprefix('dim_')}_key"
    return f"{key} >= 0" if mart.startswith("dim_") and _mark(mart, key) else "true"


def _kind_of_name(mart: str, column: str) -> str | None:
    mark = _mark(mart, column)
    kind = "cluster" if mark and column == "cluster" else mark
    return kind if kind in _KINDS_OF_NAME else None


def _mark(mart: str, column: str) -> str | None:
    """None in a site's own models."""
    declared = declared_marts()[mart].columns.get(as_listed(column)) if mart in declared_marts() else None
    return None if declared is None else str(declared.meta.get("share"))
