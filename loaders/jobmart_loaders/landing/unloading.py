"""Take loads back out of `raw`, leaving what the other loads brought."""

from collections.abc import Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from jobmart_loaders.errors import JobmartError
from jobmart_loaders.raw.cluster_names import known_spelling
from jobmart_loaders.raw.ledger import Ledger, Load
from jobmart_loaders.raw.schema import next_change_id, note_change, one_row
from jobmart_loaders.schedulers.registry import FORMATS
from jobmart_loaders.site_files.declaration import Kind
from jobmart_loaders.site_files.kinds import KINDS

_LEAVES = "load_id in (from leaving)"


@dataclass(frozen=True)
class Unloading:
    removed: int
    """Job records, or a site file's rows."""
    kept: int
    """Those that now belong to another load."""


def loads_of(connection: DuckDBPyConnection, load_id: int | None, cluster: str | None) -> list[Load]:
    """One load by its id, or else all that brought a cluster's logs."""
    loads = Ledger(connection).loads
    if load_id is not None:
        if chosen := [load for load in loads if load.load_id == load_id]:
            return chosen
        raise JobmartError(f"there is no load {load_id}. `jobmart status --loads` lists them.")
    cluster = known_spelling(cluster or "", [load.cluster for load in loads if load.cluster]) or cluster
    chosen = [load for load in loads if load.cluster == cluster]
    for load in loads:
        if not load.asked_cluster and load.cluster != cluster and cluster in (load.cluster or "").split(", "):
            raise JobmartError(
                f"load {load.load_id} ({load.path}) holds the clusters {load.cluster}. Take it back first, with --load."
            )
    if not chosen:
        known = ", ".join(sorted({load.cluster for load in loads if load.cluster})) or "none"
        raise JobmartError(f"no load is of the cluster {cluster!r}. The clusters are: {known}.")
    return chosen


def unload(connection: DuckDBPyConnection, loads: Sequence[Load]) -> Unloading:
    """Call it in a transaction, which can be rolled back once the user has seen the counts."""
    leaving = {load.load_id for load in loads}
    connection.execute("create or replace temp table leaving as select unnest(?) as load_id", [list(leaving)])
    ledger, removed, kept = Ledger(connection), 0, 0
    for load in ledger.loads:
        if load.load_id not in leaving and load.continues_load_id in leaving:
            if load.site_file:
                kept += _inherit_site_file(connection, load)
            else:
                _inherit_start(connection, load, ledger.lineage(load)[1:], leaving)
    for scheduler in {load.scheduler for load in loads if load.scheduler}:
        _note_changed_jobs(connection, scheduler)
        kept += _hand_over_records(connection, scheduler)
        removed += _remove_records(connection, scheduler)
    for kind in KINDS.values():
        if (in_force := ledger.in_force(kind.name)) and in_force.load_id in leaving:
            _refuse_loss(connection, kind, in_force.load_id)
    removed += one_row(connection, f"delete from raw.site_row where {_LEAVES}")[0]
    connection.execute(
        f"insert into raw.unload select load_id, path, cluster, loaded_at, now() from raw.load where {_LEAVES}"
    )
    for table in ("repeat", "reject", "cut_line", "load"):
        connection.execute(f"delete from raw.{table} where {_LEAVES}")
    note_change(connection)
    return Unloading(removed, kept)


def _refuse_loss(connection: DuckDBPyConnection, kind: Kind, load_id: int) -> None:
    (successor,) = one_row(
        connection,
        f"""select coalesce(max(load_id), 0) from raw.load
        where site_file = ? and continues_load_id is null and not {_LEAVES}""",
        [kind.name],
    )
    if lost := kind.loss(connection, successor, load_id):
        raise JobmartError(f"without load {load_id} there is {lost.what}. Load a corrected {kind.name} file instead.")


def _inherit_site_file(connection: DuckDBPyConnection, heir: Load) -> int:
    """A file that was loaded again, unchanged, has no rows of its own."""
    ids = {"heir": heir.load_id, "earlier": heir.continues_load_id}
    (rows,) = one_row(connection, "update raw.site_row set load_id = $heir where load_id = $earlier", ids)
    connection.execute(
        "update raw.load set continues_load_id = nullif($heir, load_id) where continues_load_id = $earlier", ids
    )
    _recount(connection, heir.load_id, "lines_loaded", rows)
    return int(rows)


def _inherit_start(connection: DuckDBPyConnection, heir: Load, earlier: Sequence[Load], leaving: set[int]) -> None:
    """A load of a grown file only points to the loads that read its start. Now it must list those lines itself."""
    assert heir.scheduler is not None
    continued = None
    for load in earlier:
        if load.load_id not in leaving:
            continued = load.load_id
            break
        lines = f"load_id = {load.load_id} and line_number <= {load.whole_lines}"
        for table in ("repeat", FORMATS[heir.scheduler].table):
            connection.execute(
                f"insert into raw.repeat select {heir.load_id}, line_number, record_id from raw.{table} where {lines}"
            )
        (rejects,) = one_row(connection, f"update raw.reject set load_id = {heir.load_id} where {lines}")
        _recount(connection, heir.load_id, "lines_rejected", rejects)
    connection.execute("update raw.load set continues_load_id = ? where load_id = ?", [continued, heir.load_id])


def _note_changed_jobs(connection: DuckDBPyConnection, scheduler: str) -> None:
    connection.execute(
        f"""insert into raw.change
        select ?, ?, cluster, job_number, count(*) from raw.{FORMATS[scheduler].table}
        where {_LEAVES} and job_number is not null group by cluster, job_number order by job_number""",
        [next_change_id(connection), scheduler],
    )


def _hand_over_records(connection: DuckDBPyConnection, scheduler: str) -> int:
    """Each record goes to the first other load that brought it, be it only as a line that was cut short."""
    table = f"raw.{FORMATS[scheduler].table}"
    connection.execute(
        f"""create or replace temp table heirs as
        select record_id, job_number, others.load_id, others.line_number, is_cut
        from (select record_id, job_number from {table} where {_LEAVES})
        inner join (
            select record_id, load_id, line_number, false as is_cut from raw.repeat
            union all
            select replaced_by_record_id, load_id, line_number, true from raw.cut_line
        ) as others using (record_id)
        where others.load_id not in (from leaving)
        qualify row_number() over (partition by record_id order by is_cut, others.load_id, others.line_number) = 1;

        update {table} as records set load_id = heirs.load_id, line_number = heirs.line_number
        from heirs where records.record_id = heirs.record_id;

        delete from raw.repeat where (record_id, load_id, line_number) in (
            select (record_id, load_id, line_number) from heirs
        )"""
    )
    counts = connection.execute(
        f"""select load_id, count(*) filter (job_number is not null), greatest(
            (select count(job_number) from {table} as records where records.load_id = heirs.load_id)
            - any_value(lines_loaded), 0
        ) from heirs inner join raw.load using (load_id) group by heirs.load_id"""
    ).fetchall()
    for load_id, _, uncounted in counts:
        _recount(connection, load_id, "lines_loaded", uncounted)
    return sum(records for _, records, _ in counts)


def _remove_records(connection: DuckDBPyConnection, scheduler: str) -> int:
    table = f"raw.{FORMATS[scheduler].table}"
    (removed,) = one_row(connection, f"select count(job_number) from {table} where {_LEAVES}")
    connection.execute(f"delete from {table} where {_LEAVES}")
    # A cluster with no records leaves dim_cluster, and its next fetch starts anew.
    for listing in ("cluster", "fetch"):
        connection.execute(
            f"""delete from raw.{listing} where scheduler = ?
            and cluster not in (select cluster from {table} where job_number is not null)""",
            [scheduler],
        )
    return int(removed)


def _recount(connection: DuckDBPyConnection, load_id: int, fate: str, lines: int) -> None:
    """These lines were duplicates of the load that leaves."""
    connection.execute(
        f"update raw.load set {fate} = {fate} + $lines, lines_duplicate = lines_duplicate - $lines where load_id = $id",
        {"lines": lines, "id": load_id},
    )
