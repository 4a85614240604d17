"""Find the stored spellings of a name that a user typed, or else the nearest ones. Typed text is always bound."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from duckdb import DuckDBPyConnection

from jobmart.errors import UnknownNameWarning, one_of
from jobmart.settings import OUTCOMES
from jobmart.store.catalogue import catalogue, is_payer, level_of
from jobmart.store.lookups import require_payers, stored_cluster
from jobmart.store.support import located
from jobmart_loaders import FORMATS
from jobmart_loaders.site_files.kinds.allocations import UNITS
from jobmart_loaders.site_files.kinds.rates import PRICES

STATUSES = ("missing", "thin", "outage", "quiet", "ok")
"""Of a day's logs, the worst first."""
FINDINGS = ("excess_memory", "excess_time", "serial_code", "low_cpu", "repeated_failure")
# That no run has one of these is an answer, not a slip of the finger.
_VOCABULARIES = {
    "outcome": OUTCOMES,
    "scheduler": tuple(FORMATS),
    "status": STATUSES,
    "resource": (*PRICES, "adjustment"),
    "unit": UNITS,
    "finding": FINDINGS,
}
_NEAREST_SHOWN = 3
_LONGEST_COMPARED = 200

Source = tuple[str, str]
"""A table, and its column."""


@dataclass
class StoredNames:
    connection: DuckDBPyConnection
    own_mart: str | None = None
    """The helper's own, if its rows are not runs."""
    unknown: list[UnknownNameWarning] = field(default_factory=list)
    """One for each name so far that has no spelling."""

    def spellings(self, name: str, typed: list[str]) -> list[str] | None:
        """None if the values of this name are not text. A very spelling beats those in another letter case."""
        if name == "cluster":
            return [stored_cluster(self.connection, each) for each in typed]
        if vocabulary := _VOCABULARIES.get(name) or self.buckets(name):
            return [one_of(each.strip(), vocabulary, name) for each in typed]
        if not (sources := self._of_text(self._sources(name))):
            return None
        typed = [each.encode(errors="replace").decode() for each in typed]
        found = [pair for source in sources for pair in self._matches(source, typed)]
        for unmatched in sorted(set(typed) - {written for written, _ in found}):
            # Someone whom a site file names, and who has run nothing, is rightly answered with no rows.
            if not any(self._matches(source, [unmatched]) for source in self._of_text(self._listed(name))):
                self.unknown.append(self._unknown(name, unmatched, sources))
        return list(dict.fromkeys(stored for _, stored in found))

    def buckets(self, name: str) -> list[str]:
        """The labels in their order, if the name is that of a set of buckets."""
        if not name.endswith("_bucket"):
            return []
        query = "select label from marts.dim_bucket where bucket_set || '_bucket' = ? group by all order by min(lowest)"
        return [label for (label,) in self.connection.execute(query, [name]).fetchall()]

    def _sources(self, name: str) -> Iterator[Source]:
        models = catalogue().models
        of_run = models["runs"].groupings.get(name)
        column = of_run.column if of_run else name
        daily = (f"marts.{models['usage'].meta['summed_in']}", column)
        yield daily if daily in self._text_columns else (f"marts.{models['runs'].mart}", column)
        if member := models["memberships"].groupings.get(name):
            yield located(self.connection, models["memberships"].mart), member.column
        if level_of(name):
            level = (f"marts.{models['departments'].mart}", name)
            yield level if level in self._text_columns else (level[0], "department")
        if name == "host":
            yield from (("marts.dim_host", "host_name"), (f"marts.{models['runs'].mart}", "failed_start_host"))
        if self.own_mart:
            yield located(self.connection, self.own_mart), column

    def _listed(self, name: str) -> list[Source]:
        return [(table, name) for table in ("raw.site_row", "marts.dim_department", "marts.dim_pi")]

    def _of_text(self, sources: Iterator[Source] | list[Source]) -> list[str]:
        """A query for each that holds text, which gives its values as `name`."""
        return [
            f'select distinct "{column}" as name from {table}{self._without_unknown(table)}'
            for table, column in sources
            if (table, column) in self._text_columns
        ]

    def _without_unknown(self, table: str) -> str:
        """A dimension's unknown member is NULL in an answer."""
        kind = table.removeprefix("marts.dim_")
        return f" where {kind}_key <> -1" if kind in ("department", "pi", "host") else ""

    @cached_property
    def _text_columns(self) -> set[Source]:
        query = """select schema_name || '.' || table_name, column_name from duckdb_columns()
            where database_name = current_database() and data_type = 'VARCHAR'"""
        return set(self.connection.execute(query).fetchall())

    def _matches(self, source: str, typed: list[str]) -> list[tuple[str, str]]:
        query = f"""select typed, name from (select unnest(?::varchar[]) as typed)
            inner join ({source}) on lower(trim(typed)) = lower(trim(name))
            qualify typed = name or not bool_or(typed = name) over (partition by typed) order by all"""
        return self.connection.execute(query, [typed]).fetchall()

    def _unknown(self, name: str, typed: str, sources: list[str]) -> UnknownNameWarning:
        if is_payer(name) and not self.own_mart:
            require_payers(self.connection)
        query = f"""select name from ({" union ".join(sources)}) where name is not null
            order by not starts_with(lower(name), lower($typed) || ' ('),  -- As a lake tells namesakes apart.
                damerau_levenshtein(lower(left(name, $longest)), lower($typed)),
                jaro_winkler_similarity(lower(left(name, $longest)), lower($typed)) desc, name
            limit $shown"""
        given = {"typed": typed[:_LONGEST_COMPARED], "longest": _LONGEST_COMPARED, "shown": _NEAREST_SHOWN}
        nearest = [each[:_LONGEST_COMPARED] for (each,) in self.connection.execute(query, given).fetchall()]
        advice = f"The nearest: {', '.join(nearest)}." if nearest else "The warehouse has none at all."
        return UnknownNameWarning(f"no {name} is called {typed[:_LONGEST_COMPARED]!r}. {advice}")
