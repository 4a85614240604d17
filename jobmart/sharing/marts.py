"""What a copy holds of each mart: never raw lines, rejects or command lines."""

from collections.abc import Callable
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

_LEFT_OUT_MARTS = ("fct_reject",)
# YARN's diagnostics quote the command that failed.
_LEFT_OUT_COLUMNS = ("submit_cmd", "command", "command_line", "diagnostics")
# PBS's other attributes include the submit arguments and the environment.
_ROWS = {"fct_pbs_attribute": r"regexp_matches(attribute_name, '^(Resource_List|resources?_[a-z]+)\.')"}
# LSF names a job after its command line if the user does not.
_VALUES = {
    ("fct_lsf_job", "job_name"): "nullif(job_name, command)",
    ("fct_job_run", "job_name"): (
        "if(run_key in (select run_key from marts.fct_lsf_job where job_name = command), null, job_name)"
    ),
}


@dataclass(frozen=True)
class Column:
    mart: str
    name: str
    type: str
    comment: str | None

    @property
    def value(self) -> str:
        return _VALUES.get((self.mart, self.name), quoted(self.name))


Disguise = Callable[[Column], str]
"""SQL for what a copy holds in place of a column."""


@dataclass(frozen=True)
class Mart:
    name: str
    comment: str | None
    view_sql: str | None
    columns: list[Column]

    def query(self, disguise: Disguise) -> str:
        values = ", ".join(f"{disguise(column)} as {quoted(column.name)}" for column in self.columns)
        return f"select {values} from marts.{quoted(self.name)} where {_ROWS.get(self.name, 'true')}"


def undisguised(column: Column) -> str:
    return column.value


def shared_marts(connection: DuckDBPyConnection) -> list[Mart]:
    """Everything in the schema `marts`, a site's own models included."""
    in_marts = "database_name = current_database() and schema_name = 'marts'"
    columns = [
        Column(*row)
        for row in connection.execute(
            f"select table_name, column_name, data_type, comment from duckdb_columns() where {in_marts} "
            "order by column_index"
        ).fetchall()
    ]
    relations = connection.execute(
        f"""select table_name, comment, null from duckdb_tables() where {in_marts}
        union all select view_name, comment, sql from duckdb_views() where {in_marts} order by 1"""
    )
    return [
        Mart(name, comment, sql, [each for each in columns if each.mart == name and each.name not in _LEFT_OUT_COLUMNS])
        for name, comment, sql in relations.fetchall()
        if name not in _LEFT_OUT_MARTS
    ]


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"
