"""What the specification asks and the SDK's client never tries: early pings, batches, silence."""

import json
import subprocess
from contextlib import contextmanager

import pytest

from tests.server.daemons import blocked

pytestmark = pytest.mark.slow

HEADERS = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}


def notice(method, **params):
    return {"jsonrpc": "2.0", "method": method, "params": params}


def request(number, method, **params):
    return notice(method, **params) | {"id": number}


def handshake(**capabilities):
    client = {"name": "by-hand", "version": "1"}
    facts = {"protocolVersion": "2025-03-26", "capabilities": capabilities, "clientInfo": client}
    return request(0, "initialize", **facts)


INITIALIZED, CANCEL = notice("notifications/initialized"), "notifications/cancelled"
STATS = request("stats", "tools/call", name="get_index_stats")
MIXED = [
    INITIALIZED,
    request(1, "ping"),
    request("a", "tools/list"),
    request(2, "tools/call", name="no_such_tool"),
    request("1", "ping"),
    handshake(),
    7,
]
# By id: the error's code, or 0 for a result.
MIXED_OUTCOMES = [("'a'", 0), ("0", -32600), ("1", 0), ("2", -32602), *[("None", -32600)] * 2]


def outcomes(answers):
    return sorted((repr(each["id"]), each.get("error", {}).get("code", 0)) for each in answers)


@pytest.fixture(params=[[], ["--no-daemon"]], ids=["relay", "alone"])
def ask(request, daemon):
    """Writes some lines to `symscout mcp`, and reads one."""

    def ask(*lines):
        server.stdin.writelines(f"{json.dumps(each)}\n" for each in lines)
        server.stdin.flush()
        return json.loads(server.stdout.readline())

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = daemon.command("mcp", *request.param)
    with subprocess.Popen(command, env=daemon.environment, cwd=daemon.home, **pipes) as server:
        yield ask
        # Nothing more is answered, though the server may withdraw a question of its own.
        assert '"id"' not in server.communicate(timeout=60)[0]
    assert server.returncode == 0


def test_stdio_takes_an_early_ping_and_batches(ask):
    assert ask(request(9, "ping")) == {"jsonrpc": "2.0", "id": 9, "result": {}}
    assert ask(handshake(roots={}))["result"]["protocolVersion"] == "2025-03-26"
    assert outcomes(ask(MIXED)) == MIXED_OUTCOMES
    assert outcomes(ask([7])) == [("None", -32600)]
    # Notifications alone get no answer, and a batch that is refused gets a single one.
    assert ask([INITIALIZED], [])["error"]["code"] == -32600
    assert "to 100 messages" in ask([INITIALIZED] * 101)["error"]["message"]

    # The call waits for our roots, and the batch for the call, until it is cancelled.
    assert ask([STATS, request(3, "ping")])["method"] == "roots/list"
    answer = ask(notice(CANCEL, requestId="stats"))
    while "method" in answer:
        answer = ask()
    assert outcomes(answer) == [("3", 0)]


@pytest.fixture
def post(daemon, project):
    """Posts within a session."""
    path = f"/mcp?repo={project.write({'a.py': 'A = 1'}).root}"
    with daemon.response("POST", path, handshake(), **HEADERS) as opened:
        session = {"Mcp-Session-Id": opened.headers["Mcp-Session-Id"]}
        opened.read()

    @contextmanager
    def post(body, **headers):
        with daemon.response("POST", path, body, **HEADERS | session | headers) as response:
            yield response

    return post


def events(response):
    return [json.loads(line[5:]) for line in response if line.startswith(b"data:")]


def test_http_takes_batches(post):
    with post(MIXED) as response:
        assert outcomes(events(response)) == MIXED_OUTCOMES
    for body, headers, status in [
        ([INITIALIZED], {}, 202),
        ([], {}, 400),
        ([7], {}, 400),
        (MIXED, {"Mcp-Session-Id": "ended"}, 404),
        (MIXED, {"MCP-Protocol-Version": "2026-07-28"}, 400),
    ]:
        with post(body, **headers) as response:
            assert response.status == status


@pytest.mark.parametrize(
    ("body", "answered"), [(STATS, []), ([STATS, request(3, "ping")], [("3", 0)])]
)
def test_http_does_not_answer_a_cancelled_call(post, daemon, project, body, answered):
    with blocked(daemon, project.root), post(body) as waiting:
        # Once a later request is answered, the server has the call.
        with post(request(4, "ping")) as later:
            assert outcomes(events(later)) == [("4", 0)]
        with post(notice(CANCEL, requestId="stats")) as accepted:
            assert accepted.status == 202
        assert outcomes(events(waiting)) == answered
