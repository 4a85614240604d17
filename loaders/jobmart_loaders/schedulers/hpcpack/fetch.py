"""Collect jobs, their tasks and the nodes from HPC Pack's REST service, old or new."""

import json
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from jobmart_loaders.errors import FetchError, UnreadableError
from jobmart_loaders.remote.http import Server, StatusError, without_query
from jobmart_loaders.schedulers.fetching import OVERLAP_SECONDS, Bookmark, Fetched, utc_text
from jobmart_loaders.schedulers.hpcpack import HPCPACK, rows, rows_reader
from jobmart_loaders.schedulers.hpcpack.records import date_order_of
from jobmart_loaders.schedulers.hpcpack.values import moment
from jobmart_loaders.schedulers.options import CommonSettings
from jobmart_loaders.text.files import Source
from jobmart_loaders.text.lines import as_text

ROWS_PER_READ = 500
_DAYS_KEPT = 5  # The default of TTLCompletedJobs.
_TIMES = "CreateTime,SubmitTime,StartTime,EndTime,ChangeTime"
_SHARED = f"Name,State,{_TIMES},RequeueCount,MinCores,MaxCores,AllocatedNodes"
_MORE = "MinSockets,MaxSockets,MinNodes,MaxNodes,RuntimeSeconds,HasRuntime,IsExclusive,ErrorMessage"
_JOB = f"Id,Owner,Project,JobTemplate,UnitType,{_SHARED}"
_TASK = f"TaskId,ParentJobId,JobTaskId,InstanceId,ExitCode,{_SHARED}"
# A name that a version lacks is an error, so each list has a shorter one to fall back on.
_JOB_PROPERTIES = (
    f"{_JOB},{_MORE},UserName,Pool,NodeGroups,Priority,RunUntilCanceled,Preemptable,SoftwareLicense,ServiceName",
    f"{_JOB},{_MORE}",
    _JOB,
)
_TASK_PROPERTIES = (f"{_TASK},{_MORE},Type,CommandLine,AllocatedCoreIds", _TASK)


class _Service:
    """The API at /hpc (2016 onward) or at /WindowsHpc."""

    def __init__(self, server: Server, base: str, scratch: Path) -> None:
        self._server = server
        self._scratch = scratch
        self._accepted: dict[tuple[str, ...], int] = {}
        self.base = base
        self.is_new = base.lower().endswith("/hpc")
        self._headers = (
            {"Accept": "application/json", "api-version": "2016-11-01.5.0"}
            if self.is_new
            else {"Accept": "application/xml", "api-version": "2012-11-01.4.0"}
        )

    def date_order(self) -> str | None:
        path = "/cluster/info/dateTimeFormat" if self.is_new else "/Info/DateTimeFormat"
        try:
            reply = self._server.get(self.base + path, {}, self._scratch, self._headers)
        except StatusError:
            return None  # Older versions do not say.
        first = re.match(r"[\s\"]*([dM])+\W", re.sub(r"<[^>]*>", "", reply.start))
        return {"d": "day-first", "M": "month-first"}[first[1]] if first else None

    def jobs(self, since: float | None) -> Iterator[dict[str, Any]]:
        parameters = {"sortJobsBy": "Id", "asc": "true"} if self.is_new else {"Render": "RestPropRender"}
        if since is not None:
            # Every culture reads ISO alike. With a Z, .NET would move the time into the server's zone.
            parameters["$filter"] = f"ChangeTimeFrom eq {utc_text(since, '%Y-%m-%dT%H:%M:%S')}"
        return self._listed("/jobs" if self.is_new else "/Jobs", parameters, _JOB_PROPERTIES)

    def tasks(self, job_id: int) -> Iterator[dict[str, Any]]:
        try:
            yield from self._listed(
                f"/jobs/{job_id}/tasks" if self.is_new else f"/Job/{job_id}/Tasks", {}, _TASK_PROPERTIES
            )
        except StatusError as error:
            if error.status not in (403, 404):  # Another user's, or purged since it was listed.
                raise

    def nodes(self) -> list[dict[str, Any]]:
        for path in ("/cluster/nodes", "/nodes") if self.is_new else ("/Nodes",):
            with suppress(StatusError):  # They differ by version, and need an administrator.
                return list(self._pages(path, {}))
        return []

    def _listed(self, path: str, parameters: Mapping[str, str], choices: tuple[str, ...]) -> Iterator[dict[str, Any]]:
        while True:
            choice = self._accepted.get(choices, 0)
            try:
                yield from self._pages(path, {**parameters, "properties": choices[choice]})
                return
            except StatusError as error:
                is_unknown_name = error.status == 400 or (error.status == 500 and "propert" in str(error).lower())
                if not is_unknown_name or choice + 1 == len(choices):
                    raise
                self._accepted[choices] = choice + 1

    def _pages(self, path: str, parameters: Mapping[str, str]) -> Iterator[dict[str, Any]]:
        paging = {"startRow": "0"} if self.is_new else {}
        start, last_total, last_page = 0, 0, None
        while True:
            asked = {**parameters, "rowsPerRead": str(ROWS_PER_READ), **paging}
            reply = self._server.get(self.base + path, asked, self._scratch, self._headers)
            self._server.refuse_error_page(reply)
            if not reply.start.startswith(("[", "<")) and reply.start:
                raise FetchError(f"{reply.url} did not answer with a list. Is it HPC Pack's REST service?")
            with self._scratch.open("rb") as body:
                found = rows_reader(reply.start)(as_text(body))
                page = [dict(zip(row.names, row.values, strict=True)) for row in found if row.names and not row.fault]
            query_id, total = reply.headers.get("x-ms-continuation-queryId"), reply.headers.get("x-ms-row-count", "")
            if page == last_page:
                raise FetchError(f"{reply.url} answered twice with the same page.")
            yield from page
            last_page = page
            if query_id:
                paging = {"queryId": query_id}
                continue
            # A job that is purged meanwhile moves later rows up, so pages overlap, and step back if the total falls.
            rows_in_all = int(total) if total.isdigit() else 0
            if 0 < rows_in_all < last_total and start:
                start, last_page = max(0, start - (last_total - rows_in_all)), None
            elif page and start + len(page) < rows_in_all:
                start += len(page) - len(page) // 10
            else:
                return
            paging, last_total = {"startRow": str(start)}, rows_in_all


def collect(cluster: CommonSettings, last: Bookmark, folder: Path, is_only_server: bool) -> Fetched:
    server, failures = Server(cluster, is_only_server, HPCPACK.error_pages), []
    for url in cluster.url:
        base = without_query(url).rstrip("/")
        for candidate in [base] if urlsplit(base).path else [f"{base}/hpc", f"{base}/WindowsHpc"]:
            try:
                return _collect_from(_Service(server, candidate, folder / "page"), cluster, last, folder / "rows")
            except UnreadableError as error:
                raise FetchError(f"{candidate}: {error.cause}") from None
            except FetchError as error:
                failures.append(str(error))
                if not isinstance(error, StatusError) or error.status != 404:
                    break
    raise FetchError("\n".join(failures))


def _collect_from(service: _Service, cluster: CommonSettings, last: Bookmark, path: Path) -> Fetched:
    fetched_at = time.time()
    date_order = cluster.date_order or service.date_order()
    changes: dict[int, Any] = {}
    with path.open("w", encoding="utf-8") as saved:

        def save(row: Mapping[str, Any]) -> None:
            print(json.dumps({"Properties": [{"Name": name, "Value": row[name]} for name in row]}), file=saved)

        for job in service.jobs(None if last.watermark is None else last.watermark - OVERLAP_SECONDS):
            save(job)
            if str(job.get("Id")).isdigit():
                changes[int(job["Id"])] = job.get("ChangeTime")
        for job_id in changes:
            for task in service.tasks(job_id):
                save({"ParentJobId": job_id} | task)
        for node in service.nodes():
            save(node | {"RowTime": utc_text(fetched_at, "%Y-%m-%dT%H:%M:%SZ")})
    if date_order is None:
        with path.open(encoding="utf-8") as saved:
            date_order = date_order_of(rows.from_json(saved))

    times = [last.watermark] if last.watermark else []
    for change in changes.values():
        with suppress(ValueError):  # The row is rejected when it lands.
            changed = moment(change, date_order, is_utc=True) if change else None
            times += [datetime.fromisoformat(changed).timestamp()] if changed else []
    watermark = max((each for each in times if each < fetched_at + 86400), default=None)
    options = replace(cluster.load_options(), date_order=date_order)
    return Fetched(
        [(Source(service.base, path, is_stream=True), options)],
        Bookmark(fetched_at, watermark, max([*changes, last.highest_job_number or 0]) or None),
        _gaps(last, fetched_at, changes),
    )


def _gaps(last: Bookmark, now: float, job_ids: Mapping[int, object]) -> list[str]:
    first_new = min((job_id for job_id in job_ids if job_id > (last.highest_job_number or 0)), default=None)
    if last.highest_job_number and first_new and first_new > last.highest_job_number + 1:
        why = f"the server does not list jobs {last.highest_job_number + 1} to {first_new - 1}"
    elif last.fetched_at and now - last.fetched_at > _DAYS_KEPT * 86400:
        why = f"the last fetch was at {utc_text(last.fetched_at)}, and ended jobs are kept for {_DAYS_KEPT} days"
    else:
        return []
    return [f"{why}, so it may have forgotten some. Load the job history to fill the gap."]
