"""Collect applications from the active ResourceManager."""

import re
import time
from pathlib import Path

from jobmart_loaders.errors import FetchError, UnreadableError
from jobmart_loaders.remote.http import Reply, Server, without_query
from jobmart_loaders.schedulers.fetching import OVERLAP_SECONDS, Bookmark, Fetched, utc_text
from jobmart_loaders.schedulers.options import CommonSettings
from jobmart_loaders.schedulers.yarn import YARN
from jobmart_loaders.schedulers.yarn.reports import applications
from jobmart_loaders.text.files import Source
from jobmart_loaders.text.lines import as_text

_PATH = "/ws/v1/cluster/apps"
_STANDBY = "This is standby RM"
_NO_ACTIVE = re.compile(f"{_STANDBY}|Can not find any active RM|There is no active RM")


class _ResourceManager(Server):
    public_parameters = ("user.name",)  # Without it, the active server hides other people's applications.

    def _redirect(self, reply: Reply) -> str | None:
        # A standby of Hadoop 2.6 answers 200, with the active one in a Refresh header.
        refresh = re.search(r"url=(\S+)", reply.headers.get("Refresh", "")) if _STANDBY in reply.start else None
        return refresh[1] if refresh else super()._redirect(reply)

    def _refuse_errors(self, reply: Reply) -> None:
        # A standby that knows of no active partner answers with a redirect that leads nowhere.
        if _NO_ACTIVE.search(reply.start[:100]) or (reply.status == 307 and "/ws/v1/" in reply.url):
            raise FetchError(
                f"{reply.url} is a standby, and names no active ResourceManager. "
                "Try again later, or see `yarn rmadmin -getAllServiceState`."
            )
        super()._refuse_errors(reply)


def collect(cluster: CommonSettings, last: Bookmark, folder: Path, is_only_server: bool) -> Fetched:
    server, failures = _ResourceManager(cluster, is_only_server, YARN.error_pages), []
    for url in cluster.url:
        try:
            return _collect_from(server, url, cluster, last, folder)
        except FetchError as error:
            failures.append(str(error))
    raise FetchError("\n".join(failures))


def _collect_from(server: Server, given: str, cluster: CommonSettings, last: Bookmark, folder: Path) -> Fetched:
    url = re.sub(r"(/ws/v1/cluster.*|/cluster)?/*$", "", without_query(given), count=1) + _PATH
    ended = {"states": "FINISHED,FAILED,KILLED"}
    if last.watermark is not None:
        ended["finishedTimeBegin"] = str(round((last.watermark - OVERLAP_SECONDS) * 1000))
    fetched_at = time.time()
    # Running ones first, so that one which ends in between is in both replies, not in neither.
    # The API has no paging, and its `limit` drops applications at random, so each reply is read whole.
    files = []
    for name, parameters in {
        "running": {"states": "NEW,NEW_SAVING,SUBMITTED,ACCEPTED,RUNNING"},
        "ended": ended,
    }.items():
        reply = server.get(url, parameters, folder / name, {"Accept": "application/json"})
        server.refuse_error_page(reply)
        if not re.match(r'\{\s*"apps"', reply.start):
            raise FetchError(f"{reply.url} did not answer with a list of applications. Is it a ResourceManager?")
        url = reply.url
        files.append((Source(url, folder / name, is_stream=True), cluster.load_options()))

    # An end far in the future is damage, and as a watermark it would hide every later application.
    ends = [end for end in _ends(folder / "ended", url) if 0 < end < fetched_at + 86400]
    fetched = Fetched(files, Bookmark(fetched_at, max(ends, default=last.watermark)))
    # The overlap asks again for the last application that was seen. If it is gone, later ones may be too.
    if last.watermark is not None and not any(end <= last.watermark + 0.0005 for end in ends):
        fetched.warnings.append(
            f"the ResourceManager no longer lists the application that ended at {utc_text(last.watermark)}, so it may "
            "have forgotten later ones too. Load its log to fill the gap, and fetch more often."
        )
    return fetched


def _ends(reply: Path, url: str) -> list[float]:
    with reply.open("rb") as body:
        try:
            times = (each.get("finishedTime") for each, _ in applications(as_text(body)) if isinstance(each, dict))
            return [end / 1000 for end in times if isinstance(end, int)]
        except UnreadableError as error:
            raise FetchError(f"{url}: {error.cause}") from None
