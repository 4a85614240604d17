"""Know a server's error from an export, so that a saved error never reads as a day with no jobs."""

import re

_PAGES = {
    r"<!doctype html|<html|<\?xml[^>]*>\s*(<!doctype html|<html)": "a web page",
    r"HTTP/[\d.]+ \d{3}": "a reply with its HTTP headers",
    r"This is standby RM": "the answer of a standby ResourceManager",
    r'\{\s*"RemoteException"|(<\?xml[^>]*>)?\s*<RemoteException': "an error from the ResourceManager",
    r"(<\?xml[^>]*>)?\s*<(HpcWebServiceFault|string|Error)[ >]": "an error from the server",
    r'\{\s*"(Message|Code|error|exception)"\s*:': "an error from the server",
}


def error_page(start: str) -> str | None:
    """What kind of error the text is, if it is one."""
    return next((kind for pattern, kind in _PAGES.items() if re.match(pattern, start.lstrip(), re.IGNORECASE)), None)
