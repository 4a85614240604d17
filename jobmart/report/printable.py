"""Text from logs can hold characters that steer a terminal, or that no page or picture may contain."""

import re

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Each such character is spelt out, as in \\x1b."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
