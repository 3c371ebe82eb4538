"""The JSON API of a real daemon."""

import json

import jsonschema
import psutil
import pytest

from symscout import __version__
from symscout.operations.framework.registry import all_operations
from symscout.server.admin import ROUTES
from symscout.system.privacy import admits_others
from tests.server.daemons import skip_unless_sockets_are_listed, wait_until

EVERY_ROUTE = [
    *((method, path.format(id="shop")) for method, path, _ in ROUTES),
    ("POST", "/api/query/stats"),
    ("POST", "/api/command"),
    ("POST", "/mcp"),
    ("GET", "/api/openapi.json"),
    ("GET", "/nowhere"),
]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": None}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Authorization": "Bearer é"}, 401),
        ({"Host": "elsewhere.invalid"}, 421),
        ({"Origin": "http://elsewhere.invalid"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_every_route_is_guarded(daemon, headers, status):
    answers = {route: daemon.request(*route, **headers).status for route in EVERY_ROUTE}
    assert answers == dict.fromkeys(EVERY_ROUTE, status)


def test_its_own_origin_passes(daemon):
    answer = daemon.request("GET", "/api/version", Origin=daemon.url)
    assert answer.json["result"] == {"version": __version__}


def test_it_listens_on_loopback_only(daemon):
    skip_unless_sockets_are_listed()
    sockets = daemon.process.net_connections()
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_it_keeps_its_token_private(daemon):
    assert not admits_others(daemon.home / "daemon" / "token")
    assert daemon.inline("token").stdout == f"{daemon.token}\n"


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("/api/query/serch", {}, 404, "'search_code'"),
        ("/api/query/search", b"{", 400, "not JSON"),
        ("/api/query/search", [1], 400, "not a JSON object"),
        ("/api/query/search", {"qery": "x"}, 400, "'query'"),
        ("/api/query/search?timeout=soon", {"query": "x"}, 400, "timeout"),
        ("/api/query/stats?timeout=1e-9", {"repo": "shop"}, 408, "longer"),
        ("/api/query/definition", {"repo": "shop", "symbol": "total"}, 409, "Parcel.total"),
        ("/api/query/definition", {"repo": "shop", "symbol": "Parcle"}, 404, "Parcel"),
        ("/api/query/read", {"repo": "shop", "path": "../data/daemon/token"}, 400, "outside"),
        ("/api/query/stats", {"repo": "\ud800\0"}, 422, "not a registered"),
        ("/api/query/stats", {"repo": "/\ud800"}, 422, "not a registered"),
        ("/api/query/stats?repo=~no-such-user", {}, 422, "not a registered"),
        ("/api/query/stats?repo=~%00", {}, 422, "not a registered"),
        ("/api/query/files", {"repo": "shop", "path": "[z-a]"}, 400, "malformed"),
        ("/api/query/stats?repo=/nowhere", {}, 422, "/nowhere"),
        ("/api/query/search", b" " * (4 * 2**20 + 1), 413, "max_request_bytes"),
        ("/api/repos/nothing/reindex", {}, 404, "not a registered"),
        ("/api/status", {}, 405, "openapi.json"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_requests_name_their_cause(daemon, path, body, status, words):
    answer = daemon.request("POST", path, body)
    assert (answer.status, answer.json["ok"]) == (status, False)
    assert words in json.dumps(answer.json["error"])


def test_an_argument_names_only_what_is_registered_and_beats_the_url(daemon, project, shop_files):
    project.write({"app.py": "def only_here(): ...\n"})
    refused = daemon.query("stats", repo=str(project.root))
    assert refused["error"]["code"] == "workspace_unavailable"

    found = daemon.query("symbols", project.root, query="only_here")
    assert found["result"]["total"] == 1
    for name in (found["repo"]["id"], f"{project.root}/"):
        assert daemon.query("stats", shop_files.root, repo=name)["repo"] == found["repo"]
    assert "Name one" in daemon.query("stats")["error"]["hint"]


def test_a_job_rebuilds_a_repository_and_removing_it_leaves_its_files(daemon, project):
    stats = daemon.query("stats", project.write({"app.py": "def f(): ...\n"}).root)
    path = f"/api/repos/{stats['repo']['id']}"
    job_id = daemon.request("POST", f"{path}/reindex", {"full": True}).json["result"]["job_id"]
    wait_until(lambda: daemon.get(f"/api/jobs/{job_id}")["state"] == "done")
    assert daemon.get("/api/jobs")["jobs"][0]["files_done"] == 1
    assert (daemon.get(path)["state"], daemon.get(path)["symbols"]) == ("indexed", 1)

    assert daemon.request("DELETE", path).status == 200
    assert daemon.request("GET", path).status == 404
    assert not (daemon.home / "indexes" / stats["repo"]["id"]).exists()
    assert (project.root / "app.py").exists()


def test_clients_and_the_log_tell_of_a_request_but_not_of_its_query(daemon):
    with daemon.response("GET", "/api/logs/stream") as stream:
        body = {"repo": "shop", "query": "confidential"}
        daemon.request("POST", "/api/query/files", body, **{"User-Agent": "probe"})
        entries = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
        assert next(e for e in entries if "api files" in e["message"])["level"] == "info"
    latest = daemon.get("/api/clients")["clients"][0]
    assert (latest["name"], latest["way"], latest["last_operation"]) == ("probe", "api", "files")
    assert "confidential" not in (daemon.home / "daemon" / "daemon.log").read_text()


def test_replies_fit_the_openapi_document(daemon):
    document = daemon.request("GET", "/api/openapi.json").json
    assert {f"/api/query/{o.command}" for o in all_operations()} <= document["paths"].keys()
    for method, path, body, outcome in (
        ("post", "/api/query/search", {"repo": "shop", "query": "parcel"}, "200"),
        ("post", "/api/query/repos", {}, "200"),
        ("post", "/api/query/definition", {"repo": "shop", "symbol": "total"}, "default"),
        *(("get", f"/api/{name}", None, "200") for name in ("status", "jobs", "repos", "clients")),
    ):
        route = document["paths"][path][method]
        parts = [(daemon.request(method.upper(), path, body).json, route["responses"][outcome])]
        for value, part in parts + [(body, route.get("requestBody"))] * (body is not None):
            schema = part["content"]["application/json"]["schema"]
            jsonschema.validate(value, schema | {"components": document["components"]})
