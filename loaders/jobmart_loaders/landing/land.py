"""The one path by which files land in `raw`. Each lands whole, with one ledger row, or not at all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from itertools import chain, islice

import pyarrow as pa
from duckdb import DuckDBPyConnection

from jobmart_loaders.errors import LoadError, UnreadableError
from jobmart_loaders.landing.cut_lines import replace_cut_records
from jobmart_loaders.landing.parse_ahead import parse_ahead
from jobmart_loaders.landing.resuming import Opening, read, read_opening
from jobmart_loaders.landing.second_names import SecondNameError
from jobmart_loaders.landing.site_tables import FoundSiteFile, Vet, land_site_files, naming_jobs
from jobmart_loaders.landing.storing import RecordStore
from jobmart_loaders.raw.cluster_names import ClusterNames
from jobmart_loaders.raw.ledger import Ledger, Load, LoadResult
from jobmart_loaders.raw.schema import one_row, reporting_zone, transaction
from jobmart_loaders.schedulers.log_format import Format
from jobmart_loaders.schedulers.options import LoadOptions
from jobmart_loaders.schedulers.registry import FORMATS, SITE_LAYOUTS
from jobmart_loaders.site_files import header_of
from jobmart_loaders.text.files import Source, blamed_on
from jobmart_loaders.text.lines import LineBatch, in_batches, lines_of

Progress = Callable[[Source, int], None]
"""Told how many bytes of a file on disk have been read."""
# A few batches, so that one is parsed while another is stored.
_MOST_WAITING_BYTES = 160 << 20
_LINES_PER_CHUNK = 8192


def land(
    connection: DuckDBPyConnection,
    files: Iterable[tuple[Source, LoadOptions]],
    progress: Progress = lambda source, done: None,
    *,
    postponed: list[tuple[Source, LoadOptions]] | None = None,
    vet: Vet = lambda connection, load_id: None,
) -> list[LoadResult | LoadError]:
    """Land files through a connection whose raw schema is prepared. One that fails does not stop the others.

    Site files that name jobs go to `postponed`, if it is given, to be landed with a `vet` once the runs are built.
    """
    lander = _Lander(connection, progress)
    for source, options in files:
        progress(source, 0)
        try:
            with blamed_on(source):
                lander.add(source, options)
        except LoadError as error:
            lander.outcomes.append(error)
    lander.flush()
    site_files = lander.site_files
    if postponed is not None:
        later = naming_jobs(site_files)
        postponed += [(file.source, file.options) for file in later]
        site_files = [file for file in site_files if file not in later]
    return [*lander.outcomes, *land_site_files(connection, lander.ledger, site_files, vet)]


class _Lander:
    """Small files wait, already read to their end, and share a batch: a query costs more than a day's lines."""

    def __init__(self, connection: DuckDBPyConnection, progress: Progress) -> None:
        self.outcomes: list[LoadResult | LoadError] = []
        self.site_files: list[FoundSiteFile] = []
        self._connection = connection
        self._progress = progress
        self.ledger = Ledger(connection)
        self._names = ClusterNames(connection)
        self._reporting_zone = reporting_zone(connection)
        self._waiting: list[LoadResult] = []
        self._waiting_lines: list[pa.Table] = []
        self._waiting_bytes = 0
        self._waiting_openings: set[str | None] = set()

    def add(self, source: Source, options: LoadOptions) -> None:
        if options.cluster:
            options = replace(options, cluster=self._names.spelling(options.cluster))
        file_stamp = source.stamp()
        last = self.ledger.unchanged(source.name, file_stamp)
        # A site file that was replaced is in force again once it is named, but not by lying in a folder.
        if last and _asks_the_same(options, last) and (source.is_in_folder or not last.site_file):
            result = LoadResult(last, options, is_unchanged=True)
            if options.input_timezone not in (None, last.input_timezone):
                with transaction(self._connection):
                    self._correct_zone(result)
            self._finish(result)
            return
        header = header_of(source, options.input_format, SITE_LAYOUTS)
        try:
            opening = None if header and not header.missing else read_opening(source, options)
        except UnreadableError:
            if not header:
                raise
            opening = None  # No log either, so its faulty header is the better thing to report.
        if opening is None:
            assert header is not None
            self.site_files.append(FoundSiteFile(source, options, header, file_stamp))
            return
        scheduler = opening.format.name if opening.format else None
        load = Load(0, source.name, scheduler, options.cluster, options.input_timezone, file_stamp, opening.digest)
        if not self._can_wait_with(load):
            self.flush()
        load.load_id = self.ledger.next_load_id + len(self._waiting)
        result = LoadResult(load, options)
        try:
            self._read(source, opening, deepcopy(result))
        except SecondNameError as error:
            if not self._joins_stored_jobs(result, error):
                raise
            self._read(source, opening, result)

    def _read(self, source: Source, opening: Opening, result: LoadResult) -> None:
        load = result.load
        with read(source, opening, load, self.ledger) as reading:
            batches = reading.batches
            start = list(islice(batches, 2))
            if len(start) < 2 and not any(batch.is_cut for batch in start):
                self._waiting.append(result)
                self._waiting_lines += [batch.table for batch in start]
                self._waiting_bytes += sum(batch.table.get_total_buffer_size() for batch in start)
                if load.whole_bytes:
                    self._waiting_openings.add(load.opening_digest)
                return
            self.flush()
            self._store([result], _used_up(start, batches), lambda: self._progress(source, reading.position()))

    def flush(self) -> None:
        waiting, tables = self._waiting, self._waiting_lines
        self._waiting, self._waiting_lines, self._waiting_bytes, self._waiting_openings = [], [], 0, set()
        if waiting:
            self._store_small(waiting, pa.concat_tables(tables, promote_options="default") if tables else None)

    def _store_small(self, results: list[LoadResult], lines: pa.Table | None) -> None:
        fresh = deepcopy(results)
        try:
            self._store(fresh, in_batches(_in_large_chunks(lines) if lines else []), lambda: None)
        except UnreadableError as error:
            if len(results) > 1:
                for result in results:  # One of them is at fault, and the others must land.
                    self._store_small([result], lines_of(lines, result.load.load_id))
            elif isinstance(error, SecondNameError) and self._joins_stored_jobs(results[0], error):
                self._store_small(results, lines)
            else:
                self.outcomes.append(LoadError(results[0].load.path, error.cause, error.line_number))

    def _joins_stored_jobs(self, result: LoadResult, error: SecondNameError) -> bool:
        """Where just one of two exports names its cluster and the user named none, the later goes with the earlier."""
        load, earlier = result.load, self.ledger.by_id(error.load_id)
        log_format = FORMATS[str(load.scheduler)]
        if load.asked_cluster or load.named_clusters or earlier is None or not log_format.names_clusters:
            return False
        if error.cluster == log_format.name and error.stored_as in earlier.named_cluster_list:
            load.named_clusters = error.stored_as
        elif error.stored_as == log_format.name and not earlier.asked_cluster and not self._has_jobs(error.cluster):
            load.named_clusters = error.stored_as
            self._names.keep_unnamed(log_format, error.cluster)
        else:
            return False
        result.remarks.append(f"some exports name no cluster, so jobs went where load {error.load_id} had put them.")
        return True

    def _has_jobs(self, cluster: str) -> bool:
        return bool(self._connection.execute("from raw.cluster where cluster = ?", [cluster]).fetchall())

    def _can_wait_with(self, load: Load) -> bool:
        if not self._waiting:
            return True
        first = self._waiting[0].load
        return (
            (first.scheduler, first.asked_cluster, first.input_timezone)
            == (load.scheduler, load.asked_cluster, load.input_timezone)
            # It may continue one of them, which only the ledger can tell.
            and load.opening_digest not in self._waiting_openings
            and self._waiting_bytes < _MOST_WAITING_BYTES
        )

    def _store(self, results: Sequence[LoadResult], batches: Iterator[LineBatch], on_batch: Callable[[], None]) -> None:
        """One transaction for files of one format and cluster."""
        loads = [result.load for result in results]
        with transaction(self._connection):
            if loads[0].scheduler is None:
                for batch in batches:
                    for load in loads:
                        load.count(len(lines_of(batch.table, load.load_id)), batch.is_cut)
            else:
                log_format = FORMATS[loads[0].scheduler]
                store = RecordStore(
                    self._connection, log_format, [self.ledger.lineage(load) for load in loads], self._names
                )
                with closing(parse_ahead(self._connection, log_format, batches)) as parsed_batches:
                    for number, parsed in enumerate(parsed_batches):
                        store.land(parsed)
                        if number == 0:
                            self._describe(results[0], log_format)
                        on_batch()
                replace_cut_records(store)
            self.ledger.write(loads)
            for result in results:
                self._correct_zone(result)
        for result in results:
            self.ledger.remember(result.load)
            self._finish(result)

    def _describe(self, result: LoadResult, log_format: Format) -> None:
        """What the user should know, judged by the first batch."""
        zone = result.load.input_timezone or self._reporting_zone
        if one_row(self._connection, f"select bool_or({log_format.has_local_times}) from parsed")[0]:
            result.assumed_zone = zone
        if remark := log_format.remark(self._connection, zone):
            result.remarks.append(remark)

    def _correct_zone(self, result: LoadResult) -> None:
        """A file has one zone, the last one named. Local times are stored as written, so none is read again."""
        load, zone = result.load, result.options.input_timezone
        if zone and load.scheduler:
            table = FORMATS[load.scheduler].table
            overlapped = [] if result.is_unchanged else self.ledger.overlapped_by(load, table)
            if mistaken := [each for each in (*self.ledger.lineage(load), *overlapped) if each.input_timezone != zone]:
                self.ledger.change_zone(mistaken, zone, table)
                result.remarks.append(f"files that brought these records before are now read in the zone {zone}.")

    def _finish(self, result: LoadResult) -> None:
        lineage = self.ledger.lineage(result.load)
        result.rejected_before = sum(load.lines_rejected for load in lineage[0 if result.is_unchanged else 1 :])
        self.outcomes.append(result)


def _asks_the_same(options: LoadOptions, last: Load) -> bool:
    if last.scheduler is None:
        return True
    return options.input_format in (None, last.scheduler) and last.cluster_if_asked(options.cluster) == last.cluster


def _in_large_chunks(lines: pa.Table) -> Iterator[pa.Table]:
    """DuckDB's cost is by the chunk, and each file brings its own."""
    return (lines.slice(first, _LINES_PER_CHUNK).combine_chunks() for first in range(0, len(lines), _LINES_PER_CHUNK))


def _used_up(start: list[LineBatch], rest: Iterator[LineBatch]) -> Iterator[LineBatch]:
    """The batches in order, letting go of each."""
    return chain((start.pop(0) for _ in range(len(start))), rest)
