"""Where a cluster's servers are, and how to log in to them."""

import re
from dataclasses import dataclass
from pathlib import Path

from jobmart_loaders.declared_settings import setting
from jobmart_loaders.errors import SettingsError


def check_url(url: str) -> str:
    if "@" in url.partition("?")[0]:
        raise SettingsError("a URL must not hold a login, which others could see. Use the environment or a file.")
    if not re.fullmatch(r"https?://(\[[\da-f:]+\]|[\w.-]+)(:\d+)?([/?]\S*)?", url, re.IGNORECASE):
        raise SettingsError(f"{url!r} is not a URL such as https://head.example.org:8090.")
    return url


@dataclass(frozen=True)
class ServerSettings:
    name: str
    """The cluster's."""
    url: tuple[str, ...] = setting((), may_be_single=True, check=lambda urls: tuple(map(check_url, urls)))
    ca_file: Path | None = setting(None)
    credentials_file: Path | None = setting(None)
    kerberos: bool = setting(False)
    timeout_seconds: float | None = setting(None, gt=0, must_be="above 0")
