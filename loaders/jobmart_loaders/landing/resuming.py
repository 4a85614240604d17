"""Open one file for landing: tell its format, and find where earlier loads left off."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from typing import TextIO

import xxhash

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.raw.ledger import Ledger, Load
from jobmart_loaders.schedulers.detection import detect
from jobmart_loaders.schedulers.log_format import Format, Regrouper, Splitter
from jobmart_loaders.schedulers.options import LoadOptions
from jobmart_loaders.text.files import Content, Source, open_content
from jobmart_loaders.text.lines import LineBatch, LineReader, as_text, batches_of_pieces, head_lines


@dataclass(frozen=True)
class Opening:
    """What the start of a file tells. `format` is None if it has only comments and blank lines."""

    format: Format | None
    splitter: Splitter | None
    regrouper: Regrouper | None
    digest: str | None


@dataclass(frozen=True)
class Reading:
    batches: Iterator[LineBatch]
    """What no earlier load of this file has read. Their end completes the load's digests."""
    position: Callable[[], int]


def read_opening(source: Source, options: LoadOptions) -> Opening:
    with open_content(source) as content:
        head = head_lines(content.stream)
    log_format = detect(head, options)
    splitter = log_format.splitter(head, options) if log_format else None
    regrouper = log_format.regrouper(head, options) if log_format and not splitter else None
    return Opening(log_format, splitter, regrouper, xxhash.xxh3_128_hexdigest(head[0].encode()) if head else None)


def read(source: Source, opening: Opening, load: Load, ledger: Ledger) -> AbstractContextManager[Reading]:
    if opening.splitter:
        return _split(source, opening.splitter, load, ledger)
    return _regroup(source, opening.regrouper, load, ledger) if opening.regrouper else _resume(source, load, ledger)


@contextmanager
def _regroup(source: Source, regrouper: Regrouper, load: Load, ledger: Ledger) -> Iterator[Reading]:
    """Lines that depend on earlier ones are read whole each time too. Their spaces may line up columns."""
    with open_content(source) as content:
        reader = LineReader(content.stream, load.load_id, keeps_spaces=True)

        def batches() -> Iterator[LineBatch]:
            yield from regrouper(reader.batches())
            load.content_digest = reader.content_digest
            _refuse_copy(load, ledger)

        yield Reading(batches(), content.position)


@contextmanager
def _split(source: Source, splitter: Splitter, load: Load, ledger: Ledger) -> Iterator[Reading]:
    """A document is read whole each time, since its records mean nothing without its start."""
    opened: list[Content] = []

    @contextmanager
    def open_text() -> Iterator[TextIO]:
        with open_content(source) as content:
            opened.append(content)
            yield as_text(content.stream)
        opened.pop()

    def batches() -> Iterator[LineBatch]:
        yield from batches_of_pieces(splitter(open_text), load.load_id)
        # Only now, so that a file which is endless has been refused at its start.
        with open_content(source) as content:
            reader = LineReader(content.stream, load.load_id)
            reader.pass_over(sys.maxsize)
        load.content_digest = reader.content_digest
        _refuse_copy(load, ledger)

    yield Reading(batches(), lambda: opened[-1].position() if opened else source.size())


@contextmanager
def _resume(source: Source, load: Load, ledger: Ledger) -> Iterator[Reading]:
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
        yield Reading(_rest_of(reader, load, ledger), content.position)


def _rest_of(reader: LineReader, load: Load, ledger: Ledger) -> Iterator[LineBatch]:
    yield from reader.batches()
    load.content_digest, load.whole_digest = reader.content_digest, reader.whole_digest
    load.whole_bytes, load.whole_lines = reader.whole_bytes, reader.whole_lines
    _refuse_copy(load, ledger)


def _refuse_copy(load: Load, ledger: Ledger) -> None:
    if earlier := ledger.same_content(load):
        _refuse_second_cluster(earlier, load)


def _refuse_second_cluster(earlier: Load, load: Load) -> None:
    cluster = earlier.cluster_if_asked(load.asked_cluster)
    if earlier.cluster != cluster:
        raise UnreadableError(
            f"load {earlier.load_id} already brought this log ({earlier.path}) as cluster {earlier.cluster!r}, "
            f"and as {cluster!r} its jobs would count twice. Load it as it was loaded then."
        )
