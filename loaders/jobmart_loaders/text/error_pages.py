"""Know a server's error from an export, so that a saved error never reads as a day with no jobs."""

import re
from collections.abc import Mapping

_PAGES = {
    r"<!doctype html|<html|<\?xml[^>]*>\s*(<!doctype html|<html)": "a web page",
    r"HTTP/[\d.]+ \d{3}": "a reply with its HTTP headers",
    r"(<\?xml[^>]*>)?\s*<(string|Error)[ >]": "an error from the server",
    r'\{\s*"(Message|Code|error|exception)"\s*:': "an error from the server",
}


def error_page(start: str, own_pages: Mapping[str, str]) -> str | None:
    """What kind of error the text is, if it is one. `own_pages` has the patterns of particular servers."""
    pages = {**own_pages, **_PAGES}
    return next((kind for pattern, kind in pages.items() if re.match(pattern, start.lstrip(), re.IGNORECASE)), None)
