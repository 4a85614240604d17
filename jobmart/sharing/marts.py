"""What a copy holds of each mart: never raw lines, rejects, command lines or the text of queries."""

from collections.abc import Callable
from dataclasses import dataclass

from duckdb import DuckDBPyConnection


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


# Each is at least as large as fct_job_run, reads only marts, and uses nothing that DuckDB 1.2 cannot read back,
# such as if(), try() or a lambda. Parents come first.
KEPT_AS_VIEWS = ("fct_run_daily", "fct_run_measure", "fct_run_charge", "fct_host_occupancy")
_LEFT_OUT_MARTS = ("fct_reject",)
# YARN's diagnostics quote the command that failed.
_LEFT_OUT_COLUMNS = ("submit_cmd", "command", "command_line", "diagnostics")
# PBS's other attributes include the submit arguments and the environment.
_ROWS = {"fct_pbs_attribute": r"regexp_matches(attribute_name, '^(Resource_List|resources?_[a-z]+)\.')"}
# Hive on MapReduce names an application after its query, shortened in the middle and followed by the stage.
# Other tools put the query after a label of their own. A name like "update daily index" is no query.
_STATEMENTS = (
    r"select[\s*(]",
    r"from\s+[\w.`(]",
    r"with\s+\S+\s+as\b",
    r"(explain|describe|desc)\s+(extended|formatted|select|insert|with)\b",
    r"set\s+\S+\s*=",
    r"(grant|revoke|show|use|call|values|msck|cache|optimize|vacuum)\s.*[;'=(*]",
    r"--\s|/\*",
)
_CLAUSES = (
    r"select[\s*(].*[\s*)](from|where)\b",
    r"select\s+(\*|distinct\s|\w+\()",
    r"(insert|upsert|replace|merge)\s+(into|overwrite)\b",
    r"(create|alter|drop|truncate|analyze|refresh|repair)\s+(\w+\s+){0,3}(table|view|database|schema|function)\b",
    r"update\s+\S+(\s+\w+){0,2}\s+set\s",
    r"delete\s+from\s",
    r"load\s+data\s+(local\s+)?inpath\b",
    r"where\s.*(['=<>]|\sin\s*\()",
)
_QUERY = rf"(?is)\(Stage-\d+[^)]*\)\s*$|^[\s('\x22]*({'|'.join(_STATEMENTS)})|\b({'|'.join(_CLAUSES)})"


def _is_query(column: str) -> str:
    return f"regexp_matches({column}, {literal(_QUERY)})"


# LSF names a job after its command line if the user does not.
_VALUES = {
    ("fct_lsf_job", "job_name"): "nullif(job_name, command)",
    ("fct_yarn_application", "name"): f"if({_is_query('name')}, null, name)",
    ("fct_job_run", "job_name"): f"""case
        when scheduler = 'yarn' then if({_is_query("job_name")}, null, job_name)
        when run_key not in (select run_key from marts.fct_lsf_job where job_name = command and run_key is not null)
            then job_name
    end""",
}


@dataclass(frozen=True)
class Column:
    mart: str
    name: str
    type: str
    comment: str | None
    is_ours: bool
    """False in a site's own models."""

    @property
    def value(self) -> str:
        if not self.is_ours and (self.name, self.type) == ("job_name", "VARCHAR"):
            return f"if({_is_query('job_name')}, null, job_name)"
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
            f"""select table_name, column_name, data_type, comment, table_name in (select name from build.model)
            from duckdb_columns() where {in_marts} order by column_index"""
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
