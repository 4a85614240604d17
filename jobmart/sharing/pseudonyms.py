"""Keyed aliases for people, accounts and job names. Text that is not known to be harmless is left empty."""

import hashlib
import re
from collections.abc import Collection, Iterator, Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from jobmart.sharing.embedded_names import EmbeddedNames
from jobmart.sharing.marts import KEPT_AS_VIEWS, Column, Mart, literal, quoted, undisguised

# A name stands for that column of every mart, and `mart.name` for one. A group is often named after one person.
_ALIASED = {
    "user": "user_name user person fct_sge_event.owner",
    "group": "group_name group",
    "account": "account project project_name",
    "job": "job_name jobname step_name fct_hpcpack_job.name fct_hpcpack_task.name fct_yarn_application.name",
}
_KINDS = {name: kind for kind, names in _ALIASED.items() for name in names.split()}
# Queues, hosts and requests are often named after whoever bought or may use them.
_MAY_EMBED_NAMES = frozenset(
    """queue_name queue qname partition qos template fct_sge_event.department
    host_name hostname host_list node_list failed_start_host exec_host exec_vnode am_host fct_pbs_event.host
    allocated_nodes allocated_sockets allocated_cores allocated_core_ids pe_taskid
    fct_hpcpack_node_counters.name fct_hpcpack_node_counters.groups fct_hpcpack_cluster_counters.name
    gpu_type resource_name attribute_name granted_pe req_tres alloc_tres data_warning
    resource_seconds_map preempted_resource_seconds_map resource_list_slots resource_list_place""".split()  # noqa: SIM905
)
_HARMLESS = frozenset(
    """cluster scheduler department job_id task_id step_id application_id array_range index_ranges
    outcome end_reason state final_status status health record_type job_type task_type application_type
    unit_type runtime_unit priority route dialect version timestamp site_file timezone input_timezone
    bucket_set label size_bucket gpu_bucket wall_time_bucket wait_bucket memory_kind month_name weekday_name
    resource scope req_mem""".split()  # noqa: SIM905
)
_NUMBERS_OF_PEOPLE = ("uid", "gid", "user_id", "cancelled_by_uid")
# These are hashes of names or of whole records, which anyone could try guesses against.
_HASHES = re.compile(r".*_key|sge_event_id|pbs_event_id|lsf_job_id|reading_id|usage_report_id")
_SHORT_KEYS = ("user_key", "group_key", "queue_key", "host_key")
_NOT_TEXT = re.compile(r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\)|BOOLEAN|DATE|TIME[A-Z_ ]*")
_DIGITS = 16
USER_ALIAS = f"user-[0-9a-f]{{{_DIGITS}}}"


class Pseudonyms:
    def __init__(self, connection: DuckDBPyConnection, marts: Sequence[Mart], key: str, kept: Collection[str]) -> None:
        self._key = key
        self._kept = _HARMLESS | set(kept)
        self._embedding = self._find_embedded_names(
            connection, [each for each in marts if each.name not in KEPT_AS_VIEWS]
        )
        self.emptied: list[Column] = []

    def __call__(self, column: Column) -> str:
        value = column.value
        if kind := _kind_of(column):
            return f"'{kind}-' || left(sha256({literal(self._salt(kind))} || {value}), {_DIGITS})"
        if _may_embed_names(column):
            if column.name not in self._embedding:
                return value
            text = f"cast({value} as varchar)"
            return f"coalesce((select _hidden from jobmart_hidden where _written = {text}), {text})"
        if _HASHES.fullmatch(column.name) and column.type == "BIGINT":
            digest = f"md5_number({literal(self._salt('key'))} || {value})"
            return f"if({value} = -1, -1, cast({digest} >> {80 if column.name in _SHORT_KEYS else 65} as bigint))"
        if self._kept.intersection(_names_of(column)) or (
            _NOT_TEXT.fullmatch(column.type) and column.name not in _NUMBERS_OF_PEOPLE
        ):
            return value
        self.emptied.append(column)
        return f"cast(null as {column.type})"

    def _salt(self, kind: str) -> str:
        return f"{self._key} {kind} "

    def _find_embedded_names(self, connection: DuckDBPyConnection, marts: Sequence[Mart]) -> set[str]:
        """Lists each text that holds a name in `jobmart_hidden`, and returns the names of the columns that have one."""
        names = EmbeddedNames(
            (name, f"{kind}-{hashlib.sha256((self._salt(kind) + name).encode()).hexdigest()[:_DIGITS]}")
            for kind, name in _known_names(connection, marts)
        )
        hidden, columns = {}, set()
        for mart in marts:
            for column, text in _distinct_texts(connection, mart, list(filter(_may_embed_names, mart.columns))):
                if (without_names := names.hidden(text)) != text:
                    hidden[text] = without_names
                    columns.add(column.name)
        connection.register("jobmart_hidden", pa.table({"_written": list(hidden), "_hidden": list(hidden.values())}))
        return columns


def _names_of(column: Column) -> tuple[str, str]:
    return f"{column.mart}.{column.name}", column.name


def _kind_of(column: Column) -> str | None:
    return next((_KINDS[name] for name in _names_of(column) if name in _KINDS), None)


def _may_embed_names(column: Column) -> bool:
    return bool(_MAY_EMBED_NAMES.intersection(_names_of(column))) and not _NOT_TEXT.fullmatch(column.type)


def _known_names(connection: DuckDBPyConnection, marts: Sequence[Mart]) -> list[tuple[str, str]]:
    """Each login, group and account with its kind, logins first. The owner of a queue may never have run a job."""
    kinds = ["user", "group", "account"]
    listed = connection.execute(
        """select distinct unnest(?), unnest(["user", "group", account]) from raw.site_row""", [kinds]
    )
    names = {(kind, name) for kind, name in listed.fetchall() if name}
    for mart in marts:
        columns = [column for column in mart.columns if _kind_of(column) in kinds]
        names |= {(str(_kind_of(column)), text) for column, text in _distinct_texts(connection, mart, columns)}
    return sorted(names, key=lambda each: (kinds.index(each[0]), each[1]))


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
