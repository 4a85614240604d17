"""`jobmart fetch` against loopback servers that answer as the references describe."""

import base64
import json
import ssl
import sys
import threading
import time
from contextlib import suppress
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import duckdb
import pytest
import trustme
from click.testing import CliRunner

from jobmart.cli import main
from jobmart_loaders.remote import http
from jobmart_loaders.schedulers.hpcpack import fetch as hpcpack
from yarn_samples import MS, app, reply

TOKEN = "s3cr3t-token"


@pytest.fixture
def serve():
    """Starts a server from a function of the request, which gives a body or (status, headers, body)."""
    servers = []

    def start(answer, tls=None):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                url = urlsplit(self.path)
                request = SimpleNamespace(path=url.path, query=dict(parse_qsl(url.query)), headers=self.headers)
                server.requests.append(request)
                answered = answer(request)
                status, headers, body = (200, {}, answered) if isinstance(answered, str) else answered
                self.send_response(status)
                for name, value in ({"Content-Length": len(body.encode())} | headers).items():
                    self.send_header(name, str(value))
                self.end_headers()
                with suppress(BrokenPipeError):  # The client may refuse a reply unread.
                    self.wfile.write(body.encode())

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.requests, server.url = [], f"http{'s' * bool(tls)}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(http, "PAUSES", (0, 0))
    monkeypatch.setattr(hpcpack, "ROWS_PER_READ", 2)
    monkeypatch.setenv("NO_PROXY", "*")


def run(*arguments, status=0, **env):
    result = CliRunner().invoke(main, [*arguments, "--no-build"], env=env, catch_exceptions=False)
    assert result.exit_code == status, result.output
    assert TOKEN not in result.output
    return result.output


def stored(sql):
    with duckdb.connect("warehouse.duckdb") as connection:
        return [row[0] for row in connection.execute(sql).fetchall()]


def applications():
    return stored("select distinct job_number from raw.yarn_record order by 1")


def resource_manager(ends):
    """`ends` maps each application that it remembers to its end, or to 0 while it runs."""

    def answer(request):
        assert request.path == "/ws/v1/cluster/apps"
        wants_ended, begin = "FINISHED" in request.query["states"], int(request.query.get("finishedTimeBegin", 0))
        listed = [
            app(number, finishedTime=end, state="FINISHED" if end else "RUNNING")
            for number, end in ends.items()
            if bool(end) == wants_ended and end >= begin
        ]
        return reply(*listed) if listed else '{"apps":null}'

    return answer


def test_yarn_resumes_with_an_overlap_and_warns_of_forgotten_applications(serve):
    ends = {}
    server = serve(resource_manager(ends))
    run("fetch", "yarn", server.url)
    ends |= {1: MS, 2: MS + 10**7, 3: 0}
    run("fetch", "yarn", server.url)
    ends |= {3: MS + 2 * 10**7, 4: MS + 10**7 - 60_000}  # Published late.
    assert "warning" not in run("fetch", "yarn", server.url + "/ws/v1/cluster/apps/")
    assert int(server.requests[-1].query["finishedTimeBegin"]) == MS + 10**7 - 3_600_000
    assert applications() == [1, 2, 3, 4]
    ends.clear()
    ends[9] = MS + 9 * 10**7
    assert "may have forgotten" in run("fetch", "yarn", server.url)


@pytest.mark.parametrize("is_listed", [False, True])
@pytest.mark.parametrize("version", ["2.6", "3"])
def test_a_standby_leads_to_the_active_one_which_gets_the_login_only_if_listed(serve, version, is_listed):
    active = serve(resource_manager({1: MS}))

    def standby(request):
        target = active.url + request.path
        if version == "2.6":
            return 200, {"Refresh": f"3; url={target}", "Set-Cookie": "a=b"}, "This is standby RM. Redirecting"
        return 307, {"Location": target, "Set-Cookie": "a=b"}, "This is standby RM. The redirect url is: " + target

    run("fetch", "yarn", serve(standby).url + "?delegation=x", *[active.url] * is_listed, JOBMART_TOKEN=TOKEN)
    assert applications() == [1]
    assert {each.headers["Authorization"] for each in active.requests} == {f"Bearer {TOKEN}" if is_listed else None}
    assert not any("delegation" in each.query for each in active.requests)
    assert is_listed or not any(each.headers["Cookie"] for each in active.requests)


@pytest.mark.parametrize("is_listed", [False, True])
def test_user_name_follows_a_redirect_and_a_netrc_login_does_not(serve, tmp_path, is_listed):
    (tmp_path / "netrc").write_text(f"default login ann password {TOKEN}")
    active = serve(resource_manager({1: MS}))
    standby = serve(lambda request: (307, {"Location": active.url + request.path}, ""))
    run("fetch", "yarn", standby.url + "?user.name=ann", *[active.url] * is_listed, NETRC=str(tmp_path / "netrc"))
    basic = "Basic " + base64.b64encode(f"ann:{TOKEN}".encode()).decode()
    assert [each.headers["Authorization"] for each in standby.requests] == [basic]
    assert [(each.query.get("user.name"), each.headers["Authorization"]) for each in active.requests] == [
        ("ann", basic if is_listed else None)
    ] * 2


def test_the_next_url_is_tried_and_a_failure_is_retried(serve):
    failures = [(503, {}, "busy"), (200, {"Content-Length": 999}, '{"apps":{')]
    working = resource_manager({1: MS})
    flaky = serve(lambda request: failures.pop() if failures else working(request))
    run("fetch", "yarn", serve(lambda _: "This is standby RM. No active RM").url, flaky.url)
    assert applications() == [1]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((401, {}, ""), "refused the login (401). Set JOBMART_YARN_TOKEN"),
        ((500, {}, json.dumps({"RemoteException": {"message": f"bad {TOKEN}"}})), "answered 500: bad ***"),
        ("<html>Sign in</html>", "a web page"),
        ("", "not answer with a list"),
        ('{"apps":{"app":[{"id":', "JSON is not valid"),
        ((307, {"Location": "/ws/v1/cluster/apps"}, ""), "in a circle"),
        ((307, {"Refresh": "3; url=/ws"}, "Can not find any active RM. Will retry in next 3 seconds."), "is a standby"),
        ((307, {}, ""), "names no active ResourceManager"),
        ("There is no active RM right now.", "names no active ResourceManager"),
    ],
)
def test_a_failed_fetch_says_why_and_moves_no_bookmark(serve, answer, message):
    assert message in run("fetch", "yarn", serve(lambda _: answer).url, status=1, JOBMART_TOKEN=TOKEN)
    assert stored("select count(*) from raw.fetch") == [0]


def test_a_silent_server_times_out(serve):
    server = serve(lambda _: time.sleep(1) or "")
    assert "timed out" in run("fetch", "yarn", server.url, "--timeout", "0.1", status=1)


def test_tls_is_verified(serve, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path("ca.pem")
    server = serve(resource_manager({1: MS}), context)
    assert "--ca-file" in run("fetch", "yarn", server.url, status=1)
    run("fetch", "yarn", server.url, "--ca-file", "ca.pem")
    assert applications() == [1]
    plain = serve(resource_manager({}))
    downgrade = serve(lambda _: (307, {"Location": plain.url}, ""), context)
    assert "no TLS" in run("fetch", "yarn", downgrade.url, "--ca-file", "ca.pem", status=1)


def test_a_bare_load_gives_each_cluster_its_own_login_and_stores_none(serve, tmp_path):
    servers = {name: serve(resource_manager({number: MS})) for number, name in enumerate("abc")}
    (tmp_path / "b.toml").write_text(f'user = "ann"\npassword = "{TOKEN}"')
    (tmp_path / "jobmart.toml").write_text(
        "".join(
            f'[clusters.{name}]\nfetch = "yarn"\nurl = "{server.url}"\n'
            + 'credentials_file = "b.toml"\n' * (name == "b")
            for name, server in servers.items()
        )
    )
    run("load", JOBMART_A_TOKEN=TOKEN, JOBMART_TOKEN="for one server only")
    basic = base64.b64encode(f"ann:{TOKEN}".encode()).decode()
    assert [each.requests[0].headers["Authorization"] for each in servers.values()] == [
        f"Bearer {TOKEN}",
        f"Basic {basic}",
        None,
    ]
    assert stored("select cluster from raw.yarn_record order by job_number") == list("abc")
    assert TOKEN not in str(stored("select load::varchar from raw.load"))
    assert "must not hold a login" in run("fetch", "yarn", f"http://ann:{TOKEN}@127.0.0.1", status=2)


def test_kerberos_is_an_extra(serve, monkeypatch):
    server = serve(resource_manager({}))
    monkeypatch.setitem(sys.modules, "requests_kerberos", None)
    assert "[kerberos]" in run("fetch", "yarn", server.url, "--kerberos", status=1)

    def negotiate(request):
        request.headers["Authorization"] = "Negotiate ticket"
        return request

    monkeypatch.setitem(
        sys.modules, "requests_kerberos", SimpleNamespace(OPTIONAL=2, HTTPKerberosAuth=lambda **_: negotiate)
    )
    run("fetch", "yarn", server.url, "--kerberos")
    assert server.requests[0].headers["Authorization"] == "Negotiate ticket"


def head_node(changes, is_new):
    """`changes` maps each job to its last change. The server writes dates day first, and is too old to know `Pool`."""
    base = "/hpc" if is_new else "/WindowsHpc"

    def listing(request, rows):
        names = request.query.get("properties", "Name,Cores").split(",")
        if "Pool" in names:
            return 400, {}, "<HpcWebServiceFault><Message>Unknown property</Message></HpcWebServiceFault>"
        first = int(request.query.get("startRow" if is_new else "queryId", 0))
        last = first + int(request.query.get("rowsPerRead", 10))
        page = [[{"Name": name, "Value": str(row.get(name, ""))} for name in names] for row in rows[first:last]]
        if is_new:
            return 200, {"x-ms-row-count": len(rows)}, json.dumps([{"Properties": each} for each in page])
        pair = "<Property><Name>{Name}</Name><Value>{Value}</Value></Property>"
        body = "".join(
            f"<Object><Properties>{''.join(map(pair.format_map, each))}</Properties></Object>" for each in page
        )
        return (
            200,
            {"X-MS-CONTINUATION-QUERYID": last} if last < len(rows) else {},
            f"<ArrayOfObject>{body}</ArrayOfObject>",
        )

    def answer(request):
        path = request.path.removeprefix(base).lower()
        if not request.path.startswith(base) or path == "/cluster/nodes" or path.endswith("/2/tasks"):
            return 404, {}, ""
        assert request.headers["api-version"]
        if path.endswith("datetimeformat"):
            return '"dd/MM/yyyy HH:mm:ss"' if is_new else "<string>dd/MM/yyyy HH:mm:ss</string>"
        if path == "/jobs":
            since = request.query.get("$filter", "2000-01-01").removeprefix("ChangeTimeFrom eq ")
            rows = [
                {"Id": job, "State": "Finished", "Owner": "CORP\\ann", "ChangeTime": f"{change:%d/%m/%Y %H:%M:%S}"}
                for job, change in changes.items()
                if change >= datetime.fromisoformat(since)
            ]
        elif path == "/nodes":
            rows = [{"Name": "CN01", "Cores": 8}]
        else:
            rows = [{"ParentJobId": path.split("/")[2], "JobTaskId": task, "State": "Finished"} for task in (1, 2, 3)]
        return listing(request, rows)

    return answer


@pytest.mark.parametrize("is_new", [True, False])
def test_hpcpack_pages_resumes_and_warns_of_a_gap(serve, is_new):
    changes = {job: datetime(2024, 3, 4, 2 * job) for job in range(1, 6)}
    server = serve(head_node(changes, is_new))
    run("fetch", "hpcpack", server.url)
    assert stored("select count(*) from raw.hpcpack_record group by kind order by kind") == [5, 1, 12]
    assert stored("select max(properties ->> 'change_time') from raw.hpcpack_record") == ["2024-03-04T10:00:00Z"]

    changes[6] = datetime(2024, 3, 4, 9, 30)
    server.requests.clear()
    assert "warning" not in run("fetch", "hpcpack", server.url)
    assert {each.query["$filter"] for each in server.requests if "$filter" in each.query} == {
        "ChangeTimeFrom eq 2024-03-04T09:00:00"
    }
    assert stored("select count(*) from raw.hpcpack_record where kind = 'job'") == [6]

    changes[10] = datetime(2024, 3, 20)
    assert "does not list jobs 7 to 9" in run("fetch", "hpcpack", server.url)


@pytest.mark.parametrize("is_new", [True, False])
def test_an_empty_head_node_is_no_error_but_a_long_silence_is_a_warning(serve, is_new):
    server = serve(head_node({}, is_new))
    run("fetch", "hpcpack", server.url)
    stored("update raw.fetch set fetched_at = fetched_at - interval 6 day")
    assert "may have forgotten" in run("fetch", "hpcpack", server.url)


def test_a_job_purged_between_pages_hides_no_other(serve):
    changes = {job: datetime(2024, 3, 4) for job in range(1, 6)}
    answer = head_node(changes, is_new=True)

    def purging(request):
        if request.path == "/hpc/jobs" and request.query["startRow"] == "2":
            changes.pop(1, None)
        return answer(request)

    run("fetch", "hpcpack", serve(purging).url)
    assert stored("select job_number from raw.hpcpack_record where kind = 'job' order by 1") == [1, 2, 3, 4, 5]
