"""Find jobs that a file would bring under one cluster's name while another's already has them."""

from collections.abc import Collection

import xxhash
from duckdb import DuckDBPyConnection

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.schedulers.log_format import Format


class SecondNameError(UnreadableError):
    def __init__(self, cluster: str, stored_as: str, load_id: int, path: str | None, job_number: int) -> None:
        earlier = f"load {load_id} ({path})" if path else "another of its records"
        super().__init__(
            f"{earlier} already brought its job {job_number} as cluster {stored_as!r}, and as {cluster!r} it would "
            f"count twice. Load it with --cluster {stored_as}, or first take back the load whose cluster is wrong."
        )
        self.cluster, self.stored_as, self.load_id = cluster, stored_as, load_id


def cluster_hash(log_format: Format, cluster: str) -> int:
    """What a record's id mixes into the hash of its content."""
    return xxhash.xxh3_64_intdigest(f"{log_format.name}:{cluster}".encode()) >> 2


def refuse_second_name(connection: DuckDBPyConnection, log_format: Format, load_ids: Collection[int]) -> None:
    """Call it once the batch `parsed` is stored for these loads. Jobs that counted twice before them are let be."""
    clusters = connection.execute("select cluster from raw.cluster where scheduler = ?", [log_format.name]).fetchall()
    if len(clusters) < 2:
        return
    ((lowest, highest),) = connection.execute("select min(job_number), max(job_number) from parsed").fetchall()
    found = connection.execute(
        f"""with clusters as (
            select unnest($names) as cluster, unnest($hashes) as cluster_hash
        ), nearby as not materialized (
            select *, load_id in (select unnest($loads)) as is_new,
                xor(record_id - occurrence + 1, cluster_hash) as content_hash
            from raw.{log_format.table} inner join clusters using (cluster)
            where job_number between $lowest and $highest
        ), shared_numbers as (
            select job_number from nearby group by 1 having bool_or(is_new) and min(cluster_hash) <> max(cluster_hash)
        ), marked as (
            select cluster, job_number, load_id, is_new, {log_format.job_mark} as mark,
                {"nullif(lower(trim(named_cluster)), '')" if log_format.names_clusters else "null"} as named
            from nearby semi join shared_numbers using (job_number)
        )
        select new.cluster, other.cluster, other.load_id,
            (select path from raw.load where load.load_id = other.load_id), job_number
        from marked as new
        inner join marked as other using (job_number, mark)
        anti join (from marked where not is_new) as known
            on known.cluster = new.cluster and known.job_number = new.job_number and known.mark = new.mark
        where new.is_new and other.cluster <> new.cluster and coalesce(new.named = other.named, true)
        order by job_number, other.load_id limit 1""",
        {
            "names": [name for (name,) in clusters],
            "hashes": [cluster_hash(log_format, name) for (name,) in clusters],
            "loads": list(load_ids),
            "lowest": lowest,
            "highest": highest,
        },
    ).fetchall()
    if found:
        raise SecondNameError(*found[0])
