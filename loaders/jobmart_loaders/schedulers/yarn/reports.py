"""Cut YARN's replies and reports into one JSON object for each application, under the names that they use."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO
from xml.etree.ElementTree import Element

from jobmart_loaders.errors import UnreadableError
from jobmart_loaders.schedulers.log_format import OpenText, Pieces
from jobmart_loaders.text.documents import json_records, xml_records

STATUS_HEADING = re.compile(r"^\s*Application Report :", re.MULTILINE)
_STATUS_FIELD = re.compile(r"\s*([A-Z][\w -]{0,40}?) :(?: (.*))?")
# Diagnostics can hold any text, and these are all that may follow it.
_AFTER_DIAGNOSTICS = (
    *("Unmanaged Application", "Application Node Label Expression", "AM container Node Label Expression"),
    "TimeoutType",
)
_ENVELOPE = re.compile(r'\{\s*"apps?"\s*:')


def applications(text: TextIO) -> Iterator[tuple[Any, str]]:
    """Those of a JSON reply, each as a value and as written."""
    return json_records(text, envelope=_ENVELOPE, keys=("apps", "app"))


def from_json(open_text: OpenText) -> Pieces:
    with open_text() as text:
        for number, (value, written) in enumerate(applications(text), 1):
            if isinstance(value, dict) and "RemoteException" in value:
                raise UnreadableError("it holds an error from the ResourceManager among its replies. Export it again.")
            # As written, because the resource maps repeat their key.
            yield number, written


def from_xml(open_text: OpenText) -> Pieces:
    with open_text() as text:
        for number, element in enumerate(xml_records(text, lambda tag: tag == "app"), 1):
            yield number, json.dumps(_as_json(element))


def _as_json(element: Element) -> Any:
    if not len(element):
        return element.text or ""
    members: dict[str, list[Any]] = {}
    for child in element:
        members.setdefault(child.tag, []).append(_as_json(child))
    return {name: values if len(values) > 1 else values[0] for name, values in members.items()}


def from_status(open_text: OpenText) -> Pieces:
    """A report stands at the line of its heading, and its other lines count as skipped."""
    fields: dict[str, str] = {}
    heading, last = 0, ""
    with open_text() as text:
        for number, line in enumerate((line.rstrip("\r\n") for line in text), 1):
            if STATUS_HEADING.match(line):
                if heading:
                    yield heading, _report(fields)
                fields, heading, last = {}, number, ""
                continue
            field = _STATUS_FIELD.fullmatch(line) if heading else None
            if field and (last != "Diagnostics" or field[1] in _AFTER_DIAGNOSTICS):
                last = field[1]
                fields.setdefault(last, (field[2] or "").strip())
            elif last == "Diagnostics":
                fields[last] += f"\n{line}"
            yield number, ""
    if heading:
        yield heading, _report(fields)


def _report(fields: dict[str, str]) -> str:
    if "Diagnostics" not in fields:
        raise UnreadableError("a report stops before its Diagnostics line. It may be cut off: export it again.")
    return json.dumps(fields)
