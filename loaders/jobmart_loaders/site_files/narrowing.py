"""Refuse an unread column that limits its rows, because without it each row would count for more than was meant."""

import json
import re
from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.site_files.kinds import KINDS
from jobmart_loaders.site_files.rows import EMPTY, Row
from jobmart_loaders.site_files.sheet import Header


def _any_of(words: str) -> re.Pattern[str]:
    """Matches one of the words, alone or run together as in `nodetypes`."""
    return re.compile(rf"(?:{'|'.join(words.split())})(?:name|id|type|list|class|model|code|level)?(?:e?s)?")


_REMARK = _any_of("note comment remark description desc reason memo explanation justification")
_PAPERWORK = _any_of(
    """detail info ticket reference ref source url link contact email mail phone by approved approver author created
    updated modified changed reviewed currency"""
)
_TIME = _any_of(
    """from to until till through since start end begin stop valid validfrom validto validuntil effective expire expiry
    expiration month year fy quarter period term semester weekday weekend day shift peak offpeak active enabled"""
)
_WORK = _any_of(
    "qos quality queue partition pool reservation project account acct wckey job application app scope only applies"
)
_PEOPLE = _any_of(
    "user login person group department dept pi lab faculty customer client organi[sz]ation org tenant funding"
)
_HARDWARE = _any_of(
    "host node machine server rack chassis gpu cpu gres accelerator hardware arch architecture feature constraint"
)
_TARIFF = _any_of(
    """tier class priority category type model level service sla plan tariff preemptible spot internal external
    affiliation grant allocation size min max minimum maximum above below over under threshold condition"""
)
# In membership a PI or a faculty describes the user, and does not choose among their jobs.
_NARROWING = {
    "capacity": (_TIME, _WORK, _PEOPLE, _HARDWARE),
    "outages": (_WORK, _PEOPLE, _HARDWARE),
    "membership": (_TIME, _WORK, _HARDWARE),
    "rates": (_TIME, _WORK, _PEOPLE, _HARDWARE, _TARIFF),
}
_ONE_NAME = re.compile(r"[^\W\d]\S*")


def check_unread_columns(header: Header, lines: Sequence[tuple[int, list[str]]], rows: Sequence[Row]) -> None:
    kind = header.kind
    for place, (heading, name) in enumerate(zip(header.headings, header.columns, strict=True)):
        words = _words(heading)
        if name or any(map(_REMARK.fullmatch, words)):
            continue
        filled = [
            (row, cells[place])
            for row, (_, cells) in zip(rows, lines, strict=True)
            if cells[place].lower() not in (*EMPTY, "all", "any")
        ]
        topics = {topic for topic in _NARROWING[kind.name] if any(map(topic.fullmatch, words))}
        if any(map(_PAPERWORK.fullmatch, words)) and topics <= {_TIME, _TARIFF}:
            continue  # Such as the month in which it was approved.
        if topics == {_HARDWARE}:
            filled = [(row, cell) for row, cell in filled if not _describes_hardware(kind.name, row, cell)]
        # Whatever the heading, a name on some rates and none on the rest is how an exception is written.
        marks_exceptions = (
            kind.name == "rates" and len(filled) < len(rows) and all(_ONE_NAME.fullmatch(cell) for _, cell in filled)
        )
        if filled and (topics or marks_exceptions):
            row, cell = filled[0]
            raise UnreadableError(
                f"the column {heading!r} seems to limit this row to {cell[:60]!r}, but it is not read, so the row "
                f"would count without that limit. The columns of {kind.name} are {', '.join(kind.columns)}. "
                "If it is only a remark, name it 'note'.",
                row.line_number,
            )


def check_stored_file(connection: DuckDBPyConnection, kind: str, load_id: int) -> None:
    """Version 0.1 stored such files, and one that lies untouched in its folder is never read again."""
    stored = connection.execute(
        "select line_number, cells, cores from raw.site_row where load_id = ? order by line_number", [load_id]
    ).fetchall()
    if stored:
        header = Header(KINDS[kind], ",", 1, list(json.loads(stored[0][1])))
        lines = [(number, list(json.loads(cells).values())) for number, cells, _ in stored]
        check_unread_columns(
            header, lines, [Row(number, cells, {"cores": cores}, ()) for number, cells, cores in stored]
        )


def _words(heading: str) -> list[str]:
    """Both ways, because capitals part the words of `gpuType` but not of `QoS`."""
    return re.findall("[a-z]+", f"{heading} {re.sub('(?<=[a-z])(?=[A-Z])', ' ', heading)}".lower())


def _describes_hardware(kind: str, row: Row, cell: str) -> bool:
    """An outage that counts its cores may say where they are, and a capacity may also count its nodes."""
    if kind == "outages":
        return row.values["cores"] is not None
    return kind == "capacity" and bool(re.fullmatch(r"[\d., ]+", cell))
