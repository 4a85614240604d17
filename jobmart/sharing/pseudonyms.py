"""Keyed aliases for people, accounts and job names. Text that is not known to be harmless is left empty."""

import hashlib
from collections.abc import Collection, Iterator, Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from jobmart.sharing.embedded_names import EmbeddedNames
from jobmart.sharing.marks import Share
from jobmart.sharing.marts import Column, Mart, undisguised
from jobmart.store.sql_text import literal, quoted

# A group is often named after one person.
_OF_PEOPLE = (Share.USER, Share.GROUP, Share.ACCOUNT)
_KEY_BITS = {Share.KEY: 63, Share.SHORT_KEY: 48}
_DIGITS = 16
USER_ALIAS = f"user-[0-9a-f]{{{_DIGITS}}}"


class Pseudonyms:
    def __init__(self, connection: DuckDBPyConnection, marts: Sequence[Mart], key: str, kept: Collection[str]) -> None:
        self._key = key
        self._kept = set(kept)
        tables = [each for each in marts if not each.view_sql]
        in_units = _names_in_units(connection)
        names = {Share.SCRUBBED: _known_names(connection, tables, in_units), Share.UNIT: in_units}
        self.found: dict[Share, list[tuple[str, str]]] = {}
        """The names inside other texts. While they stay the same, so does the disguise of every text."""
        self._embedding = {share: self._find_embedded(connection, tables, share, each) for share, each in names.items()}
        self.emptied: list[Column] = []

    def __call__(self, column: Column) -> str:
        value, share = column.value, column.share
        if share in (*_OF_PEOPLE, Share.JOB):
            return f"'{share}-' || left(sha256({literal(self._salt(share))} || {value}), {_DIGITS})"
        if share in self._embedding:
            if column.name not in self._embedding[share]:
                return value
            text = f"cast({value} as varchar)"
            return f"coalesce((select _hidden from jobmart_{share} where _written = {text}), {text})"
        if share in _KEY_BITS:  # A hash of a name or of a whole record, which anyone could try guesses against.
            digest = f"md5_number({literal(self._salt('key'))} || {value})"
            return f"if({value} = -1, -1, cast({digest} >> {128 - _KEY_BITS[share]} as bigint))"
        if share is Share.PLAIN or self._kept & {column.name, f"{column.mart}.{column.name}"}:
            return value
        self.emptied.append(column)
        return f"cast(null as {column.type})"

    def _salt(self, kind: str) -> str:
        return f"{self._key} {kind} "

    def _find_embedded(
        self, connection: DuckDBPyConnection, marts: Sequence[Mart], share: Share, known: Sequence[tuple[str, str]]
    ) -> set[str]:
        """Lists each text with this mark that holds a name in `jobmart_MARK`. Returns the columns that have one."""
        names = EmbeddedNames(
            (name, f"{kind}-{hashlib.sha256((self._salt(kind) + name).encode()).hexdigest()[:_DIGITS]}")
            for kind, name in known
        )
        hidden, columns = {}, set()
        for mart in marts if known else ():
            scrubbed = [column for column in mart.columns if column.share is share]
            for column, text in _distinct_texts(connection, mart, scrubbed):
                if (without_names := names.hidden(text)) != text:
                    hidden[text] = without_names
                    columns.add(column.name)
        self.found[share] = sorted(names.found)
        connection.register(f"jobmart_{share}", pa.table({"_written": list(hidden), "_hidden": list(hidden.values())}))
        return columns


def _known_names(
    connection: DuckDBPyConnection, marts: Sequence[Mart], more: Collection[tuple[str, str]]
) -> list[tuple[str, str]]:
    """Each login, group and account with its kind, logins first. The owner of a queue may never have run a job."""
    kinds = list(map(str, _OF_PEOPLE))
    listed = connection.execute(
        """select distinct unnest(?), unnest(["user", "group", account]) from raw.site_row""", [kinds]
    )
    names = {(kind, name) for kind, name in listed.fetchall() if name} | set(more)
    for mart in marts:
        columns = [column for column in mart.columns if column.share in _OF_PEOPLE]
        names |= {(str(column.share), text) for column, text in _distinct_texts(connection, mart, columns)}
    return sorted(names, key=lambda each: (kinds.index(each[0]), each[1]))


def _names_in_units(connection: DuckDBPyConnection) -> list[tuple[str, str]]:
    """A unit may be called after a PI, or be an account. One called after a group, such as Physics, stays readable."""
    return connection.execute(
        """with pis as (select pi from raw.site_row where pi is not null)
        select $user, pi from pis
        union select $user, unnest([concat_ws(' ', first_name, last_name), last_name]) from raw.site_row
            where first_name is not null and lower(login_or_group) in (
                select lower(pi) from pis union select lower(pi_code) from marts.dim_pi
            )
        union select $account, unit from raw.site_row where layout = 'accounts'
        order by 1 desc, 2""",
        {"user": str(Share.USER), "account": str(Share.ACCOUNT)},
    ).fetchall()


def _distinct_texts(
    connection: DuckDBPyConnection, mart: Mart, columns: Sequence[Column]
) -> Iterator[tuple[Column, str]]:
    """In one pass over the mart, which may be a costly view."""
    if not columns:
        return
    texts = ", ".join(f"cast({quoted(column.name)} as varchar)" for column in columns)
    connection.execute(
        f"select distinct unnest(range({len(columns)})), unnest([{texts}]) from ({mart.query(undisguised)})"
    )
    while rows := connection.fetchmany(10_000):
        yield from ((columns[place], text) for place, text in rows if text)
