"""Keyed aliases for people, accounts and job names. Text that is not known to be harmless is left empty."""

import hashlib
import re
import secrets
from collections.abc import Collection

from duckdb import DuckDBPyConnection

from jobmart.sharing.marts import Column, literal
from jobmart_loaders.schema import one_row

# A name stands for that column of every mart, and `mart.name` for one. A group is often named after one person.
_ALIASED = {
    "user": "user_name user person fct_sge_event.owner",
    "group": "group_name group",
    "account": "account project project_name",
    "job": "job_name jobname step_name fct_hpcpack_job.name fct_hpcpack_task.name fct_yarn_application.name",
}
_KINDS = {name: kind for kind, names in _ALIASED.items() for name in names.split()}
_QUEUES = frozenset(("queue_name", "queue", "qname", "partition", "qos", "template"))
_HARMLESS = frozenset(
    """cluster scheduler department job_id task_id step_id application_id array_range index_ranges pe_taskid
    outcome end_reason data_warning state final_status status health record_type job_type task_type application_type
    unit_type runtime_unit priority route dialect version timestamp site_file timezone input_timezone
    bucket_set label size_bucket gpu_bucket wall_time_bucket wait_bucket memory_kind month_name weekday_name
    host_name hostname host_list node_list failed_start_host exec_host exec_vnode am_host fct_pbs_event.host
    allocated_nodes allocated_sockets allocated_cores allocated_core_ids
    fct_hpcpack_node_counters.name fct_hpcpack_node_counters.groups fct_hpcpack_cluster_counters.name
    gpu_type resource resource_name attribute_name scope granted_pe req_mem req_tres alloc_tres
    resource_seconds_map preempted_resource_seconds_map resource_list_slots resource_list_place""".split()  # noqa: SIM905
)
_NUMBERS_OF_PEOPLE = ("uid", "gid", "user_id", "cancelled_by_uid")
# These are hashes of names or of whole records, which anyone could try guesses against.
_HASHES = re.compile(r"(?!host_key).*_key|sge_event_id|pbs_event_id|lsf_job_id|reading_id|usage_report_id")
_SHORT_KEYS = ("user_key", "group_key", "queue_key")
_NOT_TEXT = re.compile(r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\)|BOOLEAN|DATE|TIME[A-Z_ ]*")
_DIGITS = 16


class Pseudonyms:
    """The key is made once and stays in `raw`, so aliases hold from night to night, and after a rebuild."""

    def __init__(self, connection: DuckDBPyConnection, kept: Collection[str]) -> None:
        connection.execute("insert into raw.secret select ? where not exists (from raw.secret)", [secrets.token_hex()])
        (self._key,) = one_row(connection, "select pseudonym_key from raw.secret")
        self._kept = _HARMLESS | set(kept)
        self._queues = self._queues_named_after_people(connection)
        self.emptied: list[Column] = []

    def __call__(self, column: Column) -> str:
        names, value = (f"{column.mart}.{column.name}", column.name), column.value
        if kind := next((_KINDS[name] for name in names if name in _KINDS), None):
            return f"'{kind}-' || left(sha256({literal(f'{self._key} {kind} ')} || {value}), {_DIGITS})"
        if column.name in _QUEUES:
            return f"coalesce(map {{{self._queues}}}[lower({value})], {value})" if self._queues else value
        if _HASHES.fullmatch(column.name) and column.type == "BIGINT":
            digest = f"md5_number({literal(f'{self._key} key ')} || {value})"
            return f"if({value} = -1, -1, cast({digest} >> {80 if column.name in _SHORT_KEYS else 65} as bigint))"
        if self._kept.intersection(names) or (
            _NOT_TEXT.fullmatch(column.type) and column.name not in _NUMBERS_OF_PEOPLE
        ):
            return value
        self.emptied.append(column)
        return f"cast(null as {column.type})"

    def _queues_named_after_people(self, connection: DuckDBPyConnection) -> str:
        """YARN often puts each user in a queue such as root.users.ann, and an owner's nodes may be in ann_gpu."""
        logins = {
            spelling: name
            for (name,) in connection.execute("select user_name from marts.dim_user where user_key <> -1").fetchall()
            for spelling in (name.lower(), name.lower().replace(".", "_dot_"))
        }
        queues = connection.execute(
            """select distinct lower(name) from (
                select queue_name from marts.dim_queue union select queue_name from marts.dim_rate
                union select queue_name from marts.fct_charge_daily union select queue from marts.fct_yarn_application
                union select qos from marts.fct_slurm_job
            ) as queues (name) where name is not null"""
        )

        logins.pop("root", None)
        longest_first = "|".join(map(re.escape, sorted(logins, key=len, reverse=True)))
        any_login = re.compile(rf"(?<![^\W_])(?:{longest_first or '(?!)'})(?![^\W_])")

        def hidden(login: re.Match[str]) -> str:
            return "user-" + hashlib.sha256(f"{self._key} user {logins[login[0]]}".encode()).hexdigest()[:_DIGITS]

        aliases = {name: any_login.sub(hidden, name) for (name,) in queues.fetchall()}
        return ", ".join(f"{literal(name)}: {literal(alias)}" for name, alias in aliases.items() if alias != name)
