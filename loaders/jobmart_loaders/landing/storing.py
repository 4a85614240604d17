"""Store a parsed batch: new records, the repeats of stored ones, rejects, and the log of changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.landing.parse_ahead import ParsedBatch
from jobmart_loaders.landing.second_names import cluster_hash, refuse_second_name
from jobmart_loaders.raw.cluster_names import ClusterNames
from jobmart_loaders.raw.ledger import Load
from jobmart_loaders.raw.schema import next_change_id, one_row
from jobmart_loaders.schedulers.log_format import Format
from jobmart_loaders.text.lines import LINE_BITS

_IS_RECORD = "content_hash is not null and reject_reason is null"
_FIRST_ID = "xor(content_hash, cluster_hash)"
_LOAD_ID = f"(place >> {LINE_BITS})"
_LINE_NUMBER = f"(place & {2**LINE_BITS - 1})"


def _looked_up(keys: pa.ChunkedArray, texts: Mapping[Any, str | None]) -> pa.ChunkedArray:
    return pa.array(texts.values(), pa.string()).take(pc.index_in(keys, pa.array(texts.keys(), keys.type)))


@dataclass
class _Slot:
    """Registered once for all batches. DuckDB keeps a replaced view or temporary table until the commit."""

    table: pa.Table

    def __arrow_c_schema__(self) -> object:
        return self.table.schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.table.__arrow_c_stream__(requested_schema)


class RecordStore:
    """Lands batches inside one transaction, and counts their lines in the loads that they come from.

    A record's id is the hash of its cluster and content, plus one for each identical line before it in
    the file. So any file that holds it gives it the same id, and a second copy is known as a repeat.
    """

    def __init__(
        self,
        connection: DuckDBPyConnection,
        log_format: Format,
        lineages: Sequence[Sequence[Load]],
        names: ClusterNames,
    ) -> None:
        self._names = names
        self.connection = connection
        self.format = log_format
        self.loads = {lineage[0].load_id: lineage[0] for lineage in lineages}
        self._asked_cluster = lineages[0][0].asked_cluster
        self.change_id = next_change_id(connection)
        self._slots: dict[str, _Slot] = {}
        # An earlier load's cut line is read again, so it does not count as read.
        read_so_far = [
            {
                "reader_id": load.load_id,
                "load_id": each.load_id,
                "last_line": 2**62 if each is load else each.whole_lines,
            }
            for load, *earlier in lineages
            for each in (load, *earlier)
        ]
        self._show("lineage", pa.Table.from_pylist(read_so_far))

    def land(self, batch: ParsedBatch) -> None:
        self._show("lines", batch.lines.table)
        self._show("parsed", self._with_clusters(batch.rows))
        self._find_repeats()
        self._store_records()
        refuse_second_name(self.connection, self.format, self.loads)
        if batch.lines.is_cut:
            self._store_cut_line()
        elif batch.rows["reject_reason"].null_count < len(batch.rows):
            layout = "lines.layout" if "layout" in batch.lines.table.column_names else "null"
            self.connection.execute(
                f"""insert into raw.reject
                select {_LOAD_ID}, {_LINE_NUMBER}, reject_reason, lines.line, lines.is_json, {layout}
                from parsed inner join lines using (place)
                where reject_reason is not null order by place"""
            )
        self._count_lines(batch.lines.is_cut)

    def _with_clusters(self, rows: pa.Table) -> pa.Table:
        clusters = self._named_clusters(rows) if self.format.names_clusters else None
        if self._asked_cluster or clusters is None:
            clusters = pa.repeat(self._asked_cluster or self.format.name, len(rows))
        encoded = clusters.dictionary_encode()
        hashes = [cluster_hash(self.format, name) for name in encoded.dictionary.to_pylist()]
        return rows.append_column("cluster", clusters).append_column(
            "cluster_hash", pa.array(hashes, pa.int64()).take(encoded.indices)
        )

    def _named_clusters(self, rows: pa.Table) -> pa.Array:
        """The cluster that each row names. One that names none goes with the rest of its file, if they all agree."""
        self._show("parsed", rows)
        named = self.connection.execute(
            f"select distinct {_LOAD_ID}, named_cluster from parsed where {_IS_RECORD} and trim(named_cluster) <> '' "
            "order by all"
        )
        meant: dict[str, str] = {}
        for load_id, written in named.fetchall():
            load = self.loads[load_id]
            meant[written] = (
                self._names.spelling(written) if load.asked_cluster else self._names.of_record(self.format, written)
            )
            load.named_clusters = ", ".join(sorted({meant[written], *load.named_cluster_list}))
            if load.asked_cluster and len(load.named_cluster_list) > 1:
                raise UnreadableError(
                    f"its records name several clusters ({load.named_clusters}), which would be merged into "
                    f"{load.asked_cluster!r}. Load it without --cluster, and outside any cluster's paths."
                )
        of_file = {
            load_id: load.named_clusters if len(load.named_cluster_list) == 1 else None
            for load_id, load in self.loads.items()
        }
        return pc.coalesce(
            _looked_up(rows["named_cluster"], meant),
            _looked_up(pc.shift_right(rows["place"], LINE_BITS), of_file),
            self.format.name,
        ).combine_chunks()

    def _show(self, name: str, table: pa.Table) -> None:
        """Let SQL read the table under this name, in place of the last one."""
        if name in self._slots:
            self._slots[name].table = table
        else:
            self._slots[name] = _Slot(table)
            self.connection.register(name, self._slots[name])

    def _keep(self, name: str, query: str, parameters: object = None) -> None:
        self._show(name, self.connection.sql(query, params=parameters).to_arrow_table())

    def _find_repeats(self) -> None:
        """Fill `repeats` with the lines whose content is in this batch twice, or already stored."""
        lowest, highest, has_others = one_row(
            self.connection,
            f"select min(job_number), max(job_number), bool_or(job_number is null) from parsed where {_IS_RECORD}",
        )
        # Records are stored roughly in order of job number, so the range lets DuckDB skip most of them.
        in_range = f"select * from raw.{self.format.table} where job_number between $lowest and $highest"
        if has_others:
            in_range += f" union all select * from raw.{self.format.table} where job_number is null"
        self._keep(
            "twins",
            f"""select record_id, record_id - occurrence + 1 as first_id, load_id, line_number from ({in_range})
            where record_id - occurrence + 1 in (select {_FIRST_ID} from parsed)""",
            {"lowest": lowest, "highest": highest},
        )
        self._keep(
            "repeats",
            f"""with batch as (
                select place, {_LOAD_ID} as reader_id, {_FIRST_ID} as first_id,
                    {self.format.counts_repeats} as counts_repeats
                from parsed where {_IS_RECORD}
            ), sightings as (
                select first_id, record_id, load_id, line_number from twins
                union all
                select first_id, record_id, repeat.load_id, repeat.line_number
                from raw.repeat inner join twins using (record_id)
            ), earlier_in_file as (
                select reader_id, first_id, count(distinct record_id) as seen
                from sightings inner join lineage using (load_id)
                where line_number <= last_line
                group by reader_id, first_id
            ), numbered as (
                select place, first_id, if(
                    counts_repeats,
                    coalesce(seen, 0) + row_number() over (partition by reader_id, first_id order by place),
                    1
                ) as occurrence, first_id + occurrence - 1 as repeat_id
                from batch left join earlier_in_file using (reader_id, first_id)
                where first_id in (
                    select first_id from twins union all select first_id from batch group by 1 having count(*) > 1
                )
            )
            select place, occurrence, repeat_id,
                repeat_id in (select record_id from twins)
                or place > min(place) over (partition by repeat_id) as is_stored
            from numbered""",
        )

    def _store_records(self) -> None:
        new = f"""
            select {_FIRST_ID} + coalesce(occurrence, 1) - 1 as record_id, coalesce(occurrence, 1) as occurrence,
                {_LOAD_ID} as load_id, {_LINE_NUMBER} as line_number,
                parsed.* exclude (place, content_hash, cluster_hash, reject_reason)
            from parsed left join repeats using (place)
            where {_IS_RECORD} and is_stored is not true"""
        self.connection.execute(f"insert into raw.{self.format.table} by name {new}")
        self.connection.execute(
            f"insert into raw.repeat select {_LOAD_ID}, {_LINE_NUMBER}, repeat_id from repeats where is_stored"
        )
        self._keep(
            "changes",
            f"""select {self.change_id}, '{self.format.name}' as scheduler, cluster, job_number,
                least(sum({self.format.weight}), 1e9)::integer
            from ({new}) where job_number is not null group by cluster, job_number order by job_number""",
        )
        self.connection.execute(
            """insert into raw.change from changes;
            insert into raw.cluster select scheduler, cluster from changes except from raw.cluster"""
        )

    def _store_cut_line(self) -> None:
        self.connection.execute(
            f"""insert into raw.cut_line (load_id, line_number, line, job_number, record_id)
            select {_LOAD_ID}, {_LINE_NUMBER}, lines.line, job_number,
                if({_IS_RECORD}, coalesce(repeat_id, {_FIRST_ID}), null)
            from lines inner join parsed using (place) left join repeats using (place)"""
        )

    def _count_lines(self, is_cut: bool) -> None:
        counts = self.connection.execute(
            f"""select {_LOAD_ID}, count(*), count(job_number) filter ({_IS_RECORD}),
                count(job_number) filter (is_stored), count(reject_reason)
            from parsed left join repeats using (place) group by 1"""
        )
        for load_id, lines, job_records, duplicate, rejected in counts.fetchall():
            self.loads[load_id].count(
                lines, is_cut, loaded=job_records - duplicate, duplicate=duplicate, rejected=0 if is_cut else rejected
            )
