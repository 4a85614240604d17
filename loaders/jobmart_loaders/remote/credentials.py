"""Find the login for a cluster's server. It is never stored, printed or taken from the command line."""

import base64
import os
import re
import tomllib
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from requests import PreparedRequest

from jobmart_loaders.errors import FetchError
from jobmart_loaders.remote.settings import ServerSettings

_KEYS = ("user", "password", "token")


@dataclass(frozen=True)
class Credentials:
    auth: Any = field(default=None, repr=False)
    """For requests, or None."""
    secrets: tuple[str, ...] = field(default=(), repr=False)

    def scrubbed(self, text: str) -> str:
        """A server may echo what it was sent."""
        for secret in self.secrets:
            text = text.replace(secret, "***")
        return text


def variable_prefix(cluster: ServerSettings) -> str:
    return f"JOBMART_{re.sub(r'[^A-Z0-9]', '_', cluster.name.upper())}_"


def find_credentials(cluster: ServerSettings, is_only_server: bool) -> Credentials:
    if cluster.kerberos:
        try:
            kerberos = import_module("requests_kerberos")
        except ImportError:
            raise FetchError("Kerberos needs the extra: pip install '.[kerberos]' in jobmart's folder.") from None
        return Credentials(kerberos.HTTPKerberosAuth(mutual_authentication=kerberos.OPTIONAL))
    values = _from_file(cluster) if cluster.credentials_file else _from_environment(variable_prefix(cluster))
    # With several servers, a general login would be sent to all of them.
    if not values and is_only_server:
        values = _from_environment("JOBMART_")
    if token := values.get("token", "").strip():
        if not re.fullmatch(r"[!-~]+", token):
            raise FetchError("the token holds spaces or characters that a header cannot.")
        return _header(f"Bearer {token}", token)
    if "user" in values and "password" in values:
        encoded = base64.b64encode(f"{values['user']}:{values['password']}".encode()).decode()
        return _header(f"Basic {encoded}", encoded, values["password"])
    if values:
        raise FetchError("the credentials need a token, or both a user and a password.")
    return Credentials()


def _header(authorization: str, *secrets: str) -> Credentials:
    def sign(request: PreparedRequest) -> PreparedRequest:
        request.headers["Authorization"] = authorization
        return request

    return Credentials(sign, tuple(filter(None, secrets)))


def _from_environment(prefix: str) -> dict[str, str]:
    return {key: value for key in _KEYS if (value := os.environ.get(prefix + key.upper()))}


def _from_file(cluster: ServerSettings) -> dict[str, str]:
    path = cluster.credentials_file
    assert path is not None
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise FetchError(f"{path}: {error.strerror}.") from None
    except ValueError:
        values = {}  # The parser's message could quote a secret.
    if not values or any(key not in _KEYS or not isinstance(value, str) for key, value in values.items()):
        raise FetchError(f"{path} must be TOML with token = '...', or user = '...' and password = '...'.")
    return values
