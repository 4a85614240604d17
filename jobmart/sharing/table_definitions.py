"""An export's tables as Spark, Trino and dbt are told of them.

No definition lists the partitions, because an engine would then leave out new months and sites without a word.
"""

from collections.abc import Iterator, Sequence

import yaml

from jobmart.sharing.marts import Column, Mart
from jobmart.sharing.parquet import partitioning_day, portable_type
from jobmart.store.exports import Export
from jobmart.store.sql_text import literal, quoted

SCHEMA = "jobmart"
_FILES_SCHEMA = f"{SCHEMA}_files"
_CALENDAR = "dim_date"
_PARTITIONS = {"site": "The site whose warehouse the row is from.", "month": "Its month, such as 2024-03."}
_INSTANT = "TIMESTAMP WITH TIME ZONE"
_SPARK_TYPES = {"VARCHAR": "string", "BLOB": "binary", _INSTANT: "timestamp", "TIMESTAMP": "timestamp_ntz"}
_TRINO_TYPES = {"FLOAT": "real", "BLOB": "varbinary", _INSTANT: "timestamp"}


def definitions(marts: Sequence[Mart], export: Export) -> dict[str, str]:
    """Each file's text, by its name."""
    return {
        "spark.sql": "".join(f"{each};\n\n" for each in _spark(marts, export)),
        "trino.sql": "".join(f"{each};\n\n" for each in _trino(marts, export)),
        "sources.yml": _sources(marts, export),
    }


def _spark(marts: Sequence[Mart], export: Export) -> Iterator[str]:
    def name(text: str) -> str:
        return "`" + text.replace("`", "``") + "`"

    def text(words: object) -> str:
        return "'" + str(words or "").replace("\\", "\\\\").replace("'", "\\'").replace("\n", " ") + "'"

    yield from (f"create schema if not exists {each}" for each in (SCHEMA, _FILES_SCHEMA))
    for mart in marts:
        table = f"{_FILES_SCHEMA if _is_merged(mart, export) else SCHEMA}.{name(mart.name)}"
        columns = [(each.name, _type(each, _SPARK_TYPES, "array<{}>"), each.comment) for each in mart.columns]
        columns += [(each, "string", _PARTITIONS[each]) for each in _partitions(mart, export)]
        listed = ",\n".join(f"    {name(column)} {kind} comment {text(comment)}" for column, kind, comment in columns)
        yield f"drop table if exists {table}"
        yield (
            f"create table {table} (\n{listed}\n)\nusing parquet\ncomment {text(mart.comment)}\n"
            f"location {text('file:' + (export.folder / mart.name).as_posix())}"
        )
        if _is_merged(mart, export):
            calendar = _one_row_a_day([name(each.name) for each in mart.columns], name("date"), table)
            yield f"create or replace view {SCHEMA}.{mart.name} as\n{calendar}"


def _trino(marts: Sequence[Mart], export: Export) -> Iterator[str]:
    yield from (f"create schema if not exists {each}" for each in (SCHEMA, _FILES_SCHEMA))
    for mart in marts:
        table = f"{_FILES_SCHEMA}.{quoted(mart.name)}"
        listed = ",\n".join(f"    {quoted(x.name)} {_type(x, _TRINO_TYPES, 'array({})')}" for x in mart.columns)
        place = literal("file://" + (export.folder / mart.name).as_posix())
        yield f"drop table if exists {table}"
        yield f"create table {table} (\n{listed}\n)\nwith (format = 'PARQUET', external_location = {place})"
        names = [quoted(each.name) for each in mart.columns]
        values = [
            f"with_timezone({name}, 'UTC') as {name}" if each.type == _INSTANT else name
            for name, each in zip(names, mart.columns, strict=True)
        ]
        values += [
            f"""nullif(regexp_extract("$path", '.*/{each}=([^/]+)/', 1), '__HIVE_DEFAULT_PARTITION__') as {each}"""
            for each in _partitions(mart, export)
        ]
        query = "select\n    " + ",\n    ".join(values) + f"\nfrom {table}"
        if _is_merged(mart, export):
            query = _one_row_a_day(names, quoted("date"), table)
        yield f"create or replace view {SCHEMA}.{quoted(mart.name)} comment {literal(mart.comment or '')} as\n{query}"
    # Without that setting Trino finds no file in a subfolder, and every sum is empty.
    yield (
        "select if(count(*) = 0, fail('No runs were found. Set hive.recursive-directories=true.'), count(*)) as runs\n"
        f"from {SCHEMA}.fct_job_run"
    )


def _sources(marts: Sequence[Mart], export: Export) -> str:
    def columns(mart: Mart) -> list[dict[str, str]]:
        described = {each.name: each.comment or "" for each in mart.columns}
        described |= {each: _PARTITIONS[each] for each in _partitions(mart, export) if not _is_merged(mart, export)}
        return [{"name": name, "description": text} for name, text in described.items()]

    tables = [{"name": mart.name, "description": mart.comment or "", "columns": columns(mart)} for mart in marts]
    source = {"name": SCHEMA, "schema": SCHEMA, "description": "jobmart's marts, as exported.", "tables": tables}
    return yaml.dump({"version": 2, "sources": [source]}, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)


def _partitions(mart: Mart, export: Export) -> list[str]:
    return ["site"] * bool(export.site) + ["month"] * bool(partitioning_day(mart))


def _is_merged(mart: Mart, export: Export) -> bool:
    """Each site has the same days, so a join to their calendars would count a row once for each site."""
    return mart.name == _CALENDAR and export.site is not None


def _one_row_a_day(names: Sequence[str], day: str, table: str) -> str:
    """What the sites disagree on is NULL."""
    values = [
        name if name == day else f"case when min({name}) = max({name}) then min({name}) end as {name}" for name in names
    ]
    return "select\n    " + ",\n    ".join(values) + f"\nfrom {table}\ngroup by {day}"


def _type(column: Column, own_names: dict[str, str], array: str) -> str:
    element, *levels = portable_type(column).split("[]")
    kind = own_names.get(element, element.lower())
    for _ in levels:
        kind = array.format(kind)
    return kind
