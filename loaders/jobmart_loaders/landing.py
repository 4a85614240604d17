"""The one path by which a file lands in `raw`: one transaction and one ledger row for each."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

import duckdb
import xxhash
from duckdb import DuckDBPyConnection

from jobmart_loaders.cut_lines import replace_cut_records
from jobmart_loaders.errors import LoadError, UnreadableError
from jobmart_loaders.format import Format
from jobmart_loaders.formats import FORMATS, detect
from jobmart_loaders.ledger import Ledger, Load
from jobmart_loaders.lines import LineBatch, LineReader, head_lines
from jobmart_loaders.parsing import parse_ahead
from jobmart_loaders.records import RecordStore, Tally
from jobmart_loaders.schema import reporting_zone, transaction
from jobmart_loaders.sources import READ_ERRORS, Content, Source, open_content

Progress = Callable[[int], None]
"""Told how many bytes of the file on disk have been read."""


@dataclass(frozen=True)
class LoadOptions:
    cluster: str | None = None
    input_format: str | None = None
    input_timezone: str | None = None


@dataclass
class LoadResult:
    load: Load
    is_unchanged: bool = False
    """True if the file was not opened. `load` is then the earlier load that read it."""
    rejected_before: int = 0
    """Lines of this file that earlier loads rejected."""
    remarks: list[str] = field(default_factory=list)


class Lander:
    """Lands files through a connection whose raw schema is prepared."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        self._ledger = Ledger(connection)
        self._reporting_zone = reporting_zone(connection)

    def land(self, source: Source, options: LoadOptions, progress: Progress = lambda done: None) -> LoadResult:
        """Land a file whole, or raise `LoadError` and store nothing of it."""
        try:
            file_stamp = source.stamp()
            last = self._ledger.unchanged(source.name, file_stamp)
            if last and _asks_the_same(options, last):
                result = LoadResult(last, is_unchanged=True)
            else:
                result = self._land_anew(source, file_stamp, options, progress)
        except UnreadableError as error:
            raise LoadError(source.name, error.cause, error.line_number) from error
        except READ_ERRORS as error:
            raise LoadError(source.name, _why_unreadable(error)) from error
        except duckdb.DataError as error:
            raise LoadError(source.name, f"its content cannot be stored ({error}).") from error

        earlier = self._ledger.lineage(result.load)[0 if result.is_unchanged else 1 :]
        result.rejected_before = sum(each.lines_rejected for each in earlier)
        if options.input_timezone and result.load.scheduler:
            result.remarks += self._correct_zone(result.load, options.input_timezone)
        return result

    def _correct_zone(self, load: Load, zone: str) -> list[str]:
        """A file has one zone, the last one named. Local times are stored as written, so none is reread."""
        mistaken = [each for each in self._ledger.lineage(load) if each.input_timezone != zone]
        if not mistaken:
            return []
        with transaction(self._connection):
            self._ledger.change_zone(mistaken, zone, FORMATS[str(load.scheduler)].table)
        return [f"lines that were loaded before are now read in the zone {zone}."]

    def _land_anew(
        self, source: Source, file_stamp: str | None, options: LoadOptions, progress: Progress
    ) -> LoadResult:
        with open_content(source) as content:
            head = head_lines(content.stream)
        log_format = detect(head, options.input_format)
        scheduler = log_format.name if log_format else None
        load = Load(
            load_id=self._ledger.next_load_id,
            path=source.name,
            scheduler=scheduler,
            cluster=options.cluster or scheduler,
            input_timezone=options.input_timezone,
            file_stamp=file_stamp,
            opening_digest=xxhash.xxh3_128_hexdigest(head[0].encode()) if head else None,
        )
        result = LoadResult(load)
        with ExitStack() as stack, transaction(self._connection):
            content, reader = self._resume(stack, source, load)
            if log_format is None:
                for batch in reader.batches():
                    _count(load, Tally(0, 0, len(batch.table), 0), batch)
            else:
                result.remarks += self._read(reader, log_format, load, lambda: progress(content.on_disk.tell()))
            load.content_digest, load.whole_digest = reader.content_digest, reader.whole_digest
            load.whole_bytes, load.whole_lines = reader.whole_bytes, reader.whole_lines
            for earlier in self._ledger.opening_alike(load):
                if earlier.content_digest == load.content_digest:
                    _refuse_second_cluster(earlier, load)
            self._ledger.write(load)
        self._ledger.remember(load)
        return result

    def _resume(self, stack: ExitStack, source: Source, load: Load) -> tuple[Content, LineReader]:
        """Open the file just past the longest start of it that an earlier load has read."""
        content = stack.enter_context(open_content(source))
        reader = LineReader(content.stream)
        continued = None
        for earlier in self._ledger.opening_alike(load):
            reader.pass_over(earlier.whole_bytes)
            if earlier.whole_digest == reader.whole_digest and earlier.whole_lines > earlier.whole_lines_skipped:
                continued = earlier
        if continued is None or reader.whole_digest != continued.whole_digest:
            # The search read too far, and a compressed stream cannot step back.
            content = stack.enter_context(open_content(source))
            reader = LineReader(content.stream)
            reader.pass_over(continued.whole_bytes if continued else 0)
            if continued and reader.whole_digest != continued.whole_digest:
                raise UnreadableError("it was rewritten while it was read. Load it again.")
        if continued:
            _refuse_second_cluster(continued, load)
            load.continues_load_id = continued.load_id
            load.input_timezone = load.input_timezone or continued.input_timezone
            load.lines_read = reader.whole_lines = continued.whole_lines
            load.lines_skipped = load.whole_lines_skipped = continued.whole_lines_skipped
            load.lines_duplicate = load.lines_read - load.lines_skipped
        return content, reader

    def _read(
        self, reader: LineReader, log_format: Format, load: Load, on_batch: Callable[[], None]
    ) -> list[str]:
        """Store the rest of the file. Returns the format's remarks on it."""
        store = RecordStore(self._connection, log_format, self._ledger.lineage(load))
        remark = None
        with closing(parse_ahead(self._connection, log_format, reader.batches())) as batches:
            for number, batch in enumerate(batches):
                _count(load, store.land(batch), batch.lines)
                if number == 0:
                    remark = log_format.remark(self._connection, load.input_timezone or self._reporting_zone)
                on_batch()
        already_whole = replace_cut_records(store)
        load.lines_loaded -= already_whole
        load.lines_duplicate += already_whole
        return [remark] if remark else []


def _count(load: Load, tally: Tally, batch: LineBatch) -> None:
    load.lines_read += len(batch.table)
    load.lines_loaded += tally.loaded
    load.lines_duplicate += tally.duplicate
    load.lines_skipped += tally.skipped
    load.lines_rejected += tally.rejected
    if not batch.is_cut:
        load.whole_lines_skipped += tally.skipped


def _asks_the_same(options: LoadOptions, last: Load) -> bool:
    if last.scheduler is None:
        return True
    same_format = options.input_format in (None, last.scheduler)
    return same_format and (options.cluster or last.scheduler) == last.cluster


def _refuse_second_cluster(earlier: Load, load: Load) -> None:
    if earlier.cluster != load.cluster:
        raise UnreadableError(
            f"load {earlier.load_id} already brought this log ({earlier.path}) as cluster {earlier.cluster!r}, "
            f"and as {load.cluster!r} its jobs would count twice. Load it with --cluster {earlier.cluster}."
        )


def _why_unreadable(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}. Check the path and its permissions."
    return f"it is damaged or cut off ({error}). Load a whole copy, or unpack what can be saved and load that."
