"""Store a parsed batch: new records, the repeats of stored ones, rejects, and the log of changes."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa
import xxhash
from duckdb import DuckDBPyConnection

from jobmart_loaders.format import Format
from jobmart_loaders.ledger import Load
from jobmart_loaders.parsing import ParsedBatch
from jobmart_loaders.schema import next_change_id, one_row

_IS_RECORD = "content_hash is not null and reject_reason is null"


@dataclass(frozen=True)
class Tally:
    loaded: int
    duplicate: int
    skipped: int
    rejected: int


@dataclass
class _Slot:
    """Registered once for all batches. DuckDB keeps a replaced view or temporary table until the commit."""

    table: pa.Table

    def __arrow_c_schema__(self) -> object:
        return self.table.schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.table.__arrow_c_stream__(requested_schema)


class RecordStore:
    """Lands the batches of one file, inside its transaction.

    A record's id is the hash of its cluster and content, plus one for each identical line before it in
    the file. So any file that holds it gives it the same id, and a second copy is known as a repeat.
    """

    def __init__(self, connection: DuckDBPyConnection, log_format: Format, lineage: Sequence[Load]) -> None:
        self.connection = connection
        self.format = log_format
        self.load = lineage[0]
        self._slots: dict[str, _Slot] = {}
        self.change_id = next_change_id(connection)
        cluster_hash = xxhash.xxh3_64_intdigest(f"{log_format.name}:{self.load.cluster}".encode()) >> 2
        self._first_id = f"xor(content_hash, {cluster_hash})"
        # An earlier load's cut line is read again, so it does not count as read.
        lines_read = [2**62, *(earlier.whole_lines for earlier in lineage[1:])]
        connection.register(
            "lineage", pa.table({"load_id": [each.load_id for each in lineage], "last_line": lines_read})
        )

    def land(self, batch: ParsedBatch) -> Tally:
        self._show("lines", batch.lines.table)
        self._show("parsed", batch.rows)
        job_records, rejected, lowest, highest, has_others = one_row(
            self.connection,
            f"""select count(job_number) filter ({_IS_RECORD}), count(reject_reason),
                min(job_number), max(job_number), bool_or(job_number is null) filter ({_IS_RECORD})
            from parsed""",
        )
        self._find_repeats(lowest, highest, bool(has_others))
        loaded = self._store_records()
        if batch.lines.is_cut:
            self._store_cut_line()
            rejected = 0
        elif rejected:
            self.connection.execute(
                """insert into raw.reject
                select ?, line_number, reject_reason, lines.line from parsed inner join lines using (line_number)
                where reject_reason is not null order by line_number""",
                [self.load.load_id],
            )
        return Tally(loaded, job_records - loaded, len(batch.rows) - job_records - rejected, rejected)

    def _show(self, name: str, table: pa.Table) -> None:
        """Let SQL read the table under this name, in place of the last one."""
        if name in self._slots:
            self._slots[name].table = table
        else:
            self._slots[name] = _Slot(table)
            self.connection.register(name, self._slots[name])

    def _keep(self, name: str, query: str, parameters: object = None) -> None:
        self._show(name, self.connection.sql(query, params=parameters).to_arrow_table())

    def _find_repeats(self, lowest: int | None, highest: int | None, has_others: bool) -> None:
        """Fill `repeats` with the lines whose content is in this batch twice, or already stored."""
        # Records are stored roughly in order of job number, so the range lets DuckDB skip most of them.
        in_range = f"select * from raw.{self.format.table} where job_number between $lowest and $highest"
        if has_others:
            in_range += f" union all select * from raw.{self.format.table} where job_number is null"
        self._keep(
            "twins",
            f"""select record_id, record_id - occurrence + 1 as first_id, load_id, line_number from ({in_range})
            where record_id - occurrence + 1 in (select {self._first_id} from parsed)""",
            {"lowest": lowest, "highest": highest},
        )
        self._keep(
            "repeats",
            f"""with batch as (
                select line_number, {self._first_id} as first_id, {self.format.counts_repeats} as counts_repeats
                from parsed where {_IS_RECORD}
            ), sightings as (
                select record_id, load_id, line_number from twins
                union all
                select record_id, load_id, line_number from raw.repeat semi join twins using (record_id)
            ), earlier_in_file as (
                select first_id, count(*) as seen from twins
                where record_id in (
                    select record_id from sightings inner join lineage using (load_id)
                    where line_number <= last_line
                )
                group by first_id
            ), ranked as (
                select *, row_number() over (partition by first_id order by line_number) as nth
                from batch
                where first_id in (
                    select first_id from twins union all select first_id from batch group by 1 having count(*) > 1
                )
            )
            select line_number, if(counts_repeats, coalesce(seen, 0) + nth, 1) as occurrence,
                first_id + occurrence - 1 as repeat_id,
                repeat_id in (select record_id from twins) or (nth > 1 and not counts_repeats) as is_stored
            from ranked left join earlier_in_file using (first_id)"""
        )

    def _store_records(self) -> int:
        """Returns the number of job records that were new."""
        new = f"""
            select {self._first_id} + coalesce(occurrence, 1) - 1 as record_id,
                coalesce(occurrence, 1) as occurrence, {self.load.load_id} as load_id, $cluster as cluster,
                parsed.* exclude (content_hash, reject_reason)
            from parsed left join repeats using (line_number)
            where {_IS_RECORD} and is_stored is not true"""
        cluster = {"cluster": self.load.cluster}
        self.connection.execute(f"insert into raw.{self.format.table} by name {new}", cluster)
        self.connection.execute(
            "insert into raw.repeat select ?, line_number, repeat_id from repeats where is_stored",
            [self.load.load_id],
        )
        self.connection.execute(
            f"""insert into raw.change
            select {self.change_id}, '{self.format.name}', $cluster, job_number, count(*) from ({new})
            where job_number is not null group by job_number order by job_number""",
            cluster,
        )
        return int(one_row(self.connection, f"select count(job_number) from ({new})", cluster)[0])

    def _store_cut_line(self) -> None:
        self.connection.execute(
            f"""insert into raw.cut_line (load_id, line_number, line, job_number, record_id)
            select ?, line_number, lines.line, job_number,
                if({_IS_RECORD}, coalesce(repeat_id, {self._first_id}), null)
            from lines inner join parsed using (line_number) left join repeats using (line_number)""",
            [self.load.load_id],
        )
