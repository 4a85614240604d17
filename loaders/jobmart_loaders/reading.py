"""Open one file for landing: tell its format, and find where earlier loads left off."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import xxhash

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.format import Format
from jobmart_loaders.formats import detect
from jobmart_loaders.ledger import Ledger, Load
from jobmart_loaders.lines import LineBatch, LineReader, head_lines
from jobmart_loaders.sources import Content, Source, open_content


@dataclass(frozen=True)
class LoadOptions:
    cluster: str | None = None
    input_format: str | None = None
    input_timezone: str | None = None

    def are_met_by(self, load: Load) -> bool:
        if load.scheduler is None:
            return True
        return self.input_format in (None, load.scheduler) and (self.cluster or load.scheduler) == load.cluster


@dataclass(frozen=True)
class Opening:
    """What the start of a file tells. `format` is None if it has only comments and blank lines."""

    format: Format | None
    digest: str | None


@dataclass(frozen=True)
class Reading:
    load: Load
    content: Content
    reader: LineReader
    ledger: Ledger

    def batches(self) -> Iterator[LineBatch]:
        """The lines that no earlier load of this file has read. Their end completes the load's digests."""
        load, reader = self.load, self.reader
        yield from reader.batches()
        load.content_digest, load.whole_digest = reader.content_digest, reader.whole_digest
        load.whole_bytes, load.whole_lines = reader.whole_bytes, reader.whole_lines
        for earlier in self.ledger.opening_alike(load):
            if earlier.content_digest == load.content_digest:
                _refuse_second_cluster(earlier, load)


def read_opening(source: Source, options: LoadOptions) -> Opening:
    with open_content(source) as content:
        head = head_lines(content.stream)
    return Opening(detect(head, options.input_format), xxhash.xxh3_128_hexdigest(head[0].encode()) if head else None)


@contextmanager
def resume(source: Source, load: Load, ledger: Ledger) -> Iterator[Reading]:
    """Open the file just past the longest start of it that an earlier load has read."""
    with ExitStack() as stack:
        content = stack.enter_context(open_content(source))
        reader = LineReader(content.stream, load.load_id)
        continued = None
        for earlier in ledger.opening_alike(load):
            reader.pass_over(earlier.whole_bytes)
            if earlier.whole_digest == reader.whole_digest and earlier.whole_lines > earlier.whole_lines_skipped:
                continued = earlier
        if reader.whole_bytes != (continued.whole_bytes if continued else 0):
            # The search read too far, and a compressed stream cannot step back.
            content = stack.enter_context(open_content(source))
            reader = LineReader(content.stream, load.load_id)
            reader.pass_over(continued.whole_bytes if continued else 0)
        if continued:
            if reader.whole_digest != continued.whole_digest:
                raise UnreadableError("it was rewritten while it was read. Load it again.")
            _refuse_second_cluster(continued, load)
            load.continues_load_id = continued.load_id
            load.input_timezone = load.input_timezone or continued.input_timezone
            reader.whole_lines = continued.whole_lines
            load.count(continued.whole_lines, duplicate=continued.whole_lines - continued.whole_lines_skipped)
        yield Reading(load, content, reader, ledger)


def _refuse_second_cluster(earlier: Load, load: Load) -> None:
    if earlier.cluster != load.cluster:
        raise UnreadableError(
            f"load {earlier.load_id} already brought this log ({earlier.path}) as cluster {earlier.cluster!r}, "
            f"and as {load.cluster!r} its jobs would count twice. Load it with --cluster {earlier.cluster}."
        )
