"""GET from a cluster's own servers, with a timeout, retries, verified TLS, and no credentials for anyone else."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, urljoin, urlsplit

import requests

from jobmart_loaders.errors import FetchError
from jobmart_loaders.remote.credentials import find_credentials, variable_prefix
from jobmart_loaders.remote.settings import ServerSettings
from jobmart_loaders.text.decoding import decode
from jobmart_loaders.text.error_pages import error_page

PAUSES = (1, 3)
"""Seconds before each further try."""
_TIMEOUT_SECONDS = 60
_MOST_REDIRECTS = 5
_WORTH_RETRYING = (408, 429, 500, 502, 503, 504)


class StatusError(FetchError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Reply:
    url: str
    """After any redirects, and without its query."""
    status: int
    headers: Mapping[str, str]
    start: str


class Server:
    public_parameters: tuple[str, ...] = ()
    """Those in a listed URL's query that are no secret, and so follow a redirect to any server."""

    def __init__(self, cluster: ServerSettings, is_only_server: bool, error_pages: Mapping[str, str]) -> None:
        self._error_pages = error_pages
        self._cluster = cluster
        self._credentials = find_credentials(cluster, is_only_server)
        self._own_origins = set(map(_origin, cluster.url))
        # A query in a listed URL can be a login too, such as a delegation token.
        self._queries = {_origin(url): dict(parse_qsl(urlsplit(url).query)) for url in cluster.url}
        self._session = requests.Session()
        if cluster.ca_file and not cluster.ca_file.exists():
            raise FetchError(f"the CA file {cluster.ca_file} does not exist.")

    def get(self, url: str, parameters: Mapping[str, str], into: Path, headers: Mapping[str, str]) -> Reply:
        """Save the body of a successful reply in a file, however large it is."""
        for _ in range(_MOST_REDIRECTS):
            reply = self._with_retries(url, parameters, into, headers)
            target = self._redirect(reply)
            if target is None:
                self._refuse_errors(reply)
                return reply
            target = without_query(urljoin(url, target))
            if urlsplit(target).scheme not in ("https", urlsplit(url).scheme):
                raise FetchError(f"{url} redirects to {target}, which is not followed because it has no TLS.")
            for name in self.public_parameters:
                if value := self._queries.get(_origin(url), {}).get(name):
                    self._queries.setdefault(_origin(target), {}).setdefault(name, value)
            url = target
        raise FetchError(f"{url} redirects in a circle. Perhaps no server is active.")

    def _redirect(self, reply: Reply) -> str | None:
        return reply.headers.get("Location") if reply.status // 100 == 3 else None

    def _with_retries(self, url: str, parameters: Mapping[str, str], into: Path, headers: Mapping[str, str]) -> Reply:
        pauses = iter(PAUSES)
        while True:
            pause = next(pauses, None)
            try:
                reply = self._once(url, parameters, into, headers)
                if reply.status not in _WORTH_RETRYING or pause is None:
                    return reply
            except requests.exceptions.SSLError as error:
                raise FetchError(
                    f"{url}: TLS failed ({_cause(error)}). If the site has its own authority, give --ca-file."
                ) from None
            except requests.RequestException as error:
                if pause is None:
                    cause = self._credentials.scrubbed(_cause(error))
                    raise FetchError(f"{url}: no whole answer in {len(PAUSES) + 1} tries ({cause}).") from None
            time.sleep(pause)

    def _once(self, url: str, parameters: Mapping[str, str], into: Path, headers: Mapping[str, str]) -> Reply:
        is_own = _origin(url) in self._own_origins
        if not is_own:
            self._session.cookies.clear()  # A cookie is a login too, and ignores the port.
        response = self._session.get(
            url,
            params={**self._queries.get(_origin(url), {}), **parameters},
            headers=headers,
            auth=self._credentials.auth if is_own else _anonymous,
            verify=str(self._cluster.ca_file) if self._cluster.ca_file else True,
            timeout=self._cluster.timeout_seconds or _TIMEOUT_SECONDS,
            allow_redirects=False,
            stream=True,
        )
        with response, into.open("w+b") as body:
            body.writelines(response.iter_content(1 << 20))
            body.seek(0)
            start = decode(body.read(4096)).strip()
        return Reply(url, response.status_code, response.headers, start)

    def _refuse_errors(self, reply: Reply) -> None:
        if reply.status in (401, 403):
            advice = (
                f"Set {variable_prefix(self._cluster)}TOKEN, or _USER and _PASSWORD, or give --credentials-file."
                if _origin(reply.url) in self._own_origins
                else "Credentials go only to the URLs that you list, so add this one if it is the cluster's."
            )
            raise StatusError(f"{reply.url} refused the login ({reply.status}). {advice}", reply.status)
        if reply.status // 100 != 2:
            message = re.search(r'"message"\s*:\s*"([^"]*)|<Message>([^<]*)', reply.start, re.IGNORECASE)
            said = f": {self._credentials.scrubbed(message[1] or message[2] or '')[:200]}" if message else ""
            raise StatusError(f"{reply.url} answered {reply.status}{said}.", reply.status)

    def refuse_error_page(self, reply: Reply) -> None:
        if kind := error_page(reply.start, self._error_pages):
            raise FetchError(f"{reply.url} answered with {kind}. Check the URL and the login.")


def _anonymous(request: requests.PreparedRequest) -> requests.PreparedRequest:
    """Given no `auth` at all, requests would take a login from .netrc."""
    return request


def without_query(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")


def _cause(error: BaseException) -> str:
    while inner := error.__cause__ or error.__context__:
        error = inner
    return str(error) or type(error).__name__
