"""Both transports and both generations: the repository, progress, cancellation and restarts."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import psutil
import pytest
from mcp import MCPError
from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.applications import Starlette
from starlette.routing import Route
from starlette.testclient import TestClient

from symscout.cli.main import main
from symscout.client.record import START_LOG
from symscout.server.mcp.sessions import PersistentSessions
from tests.server.daemons import blocked, is_alive, wait_until
from tests.server.mcp_clients import GENERATIONS, over_http, over_stdio
from tests.support import Project

pytestmark = pytest.mark.slow

both_generations = pytest.mark.parametrize("mode", GENERATIONS)
both_transports = pytest.mark.parametrize("connect", [over_http, over_stdio])
PING = '{"jsonrpc": "2.0", "id": 2, "method": "ping"}'
INITIALIZE = json.dumps(
    {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "initialize",
        "params": {
            "protocolVersion": "2025-03-26",
            "capabilities": {},
            "clientInfo": {"name": "by-hand", "version": "1"},
        },
    }
)


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """Shared, since the daemon starts a parser process for each repository."""
    project = Project(tmp_path_factory.mktemp("tiny") / "project")
    return project.write({"a.py": "def é(): ...\n"}).root


@both_transports
@both_generations
def test_roots_give_the_repository_and_may_change(daemon, shop_files, connect, mode):
    roots = [shop_files.root.parent / "gone", shop_files.root]
    with connect(daemon, mode=mode, roots=roots) as agent:
        assert (agent.client.protocol_version >= "2026") == (mode == "auto")
        assert agent.repository() == "shop"
        assert "Parcel" in agent.read_resource("symscout://symbol/Parcel").contents[0].text
        roots.clear()
        roots.append(shop_files.root / "billing")
        assert agent.repository() == "billing"


def test_the_argument_outranks_the_address_which_outranks_the_roots(daemon, shop_files, tiny):
    with over_http(daemon, roots=[shop_files.root], repo=tiny) as agent:
        assert agent.repository(repo=str(tiny)) == agent.repository() == "project"
        assert agent.repository(repo="shop") == "shop"
        other = str(shop_files.root / "web")
        assert "not a registered repository" in agent.error("search_code", query="x", repo=other)
    with over_http(daemon) as agent:
        assert "Name one with the `repo` argument" in agent.error("search_code", query="x")
    client = next(each for each in daemon.get("/api/clients")["clients"] if each["way"] == "mcp")
    assert (client["name"], client["last_operation"]) == ("mcp", "search")


def test_the_relay_brings_its_folder_and_its_settings(daemon, project, shop_files):
    project.write({"src/a.py": "def é(): ...\n"}).git("init")
    inside, short = project.root / "src", {"SYMSCOUT_MAX_QUERY_CHARS": "5"}
    with over_stdio(daemon, "--tools", "graph", cwd=inside, env=short) as agent:
        assert agent.repository() == "project"
        assert "search_code" not in agent.tool_names()
        assert "the limit is 5" in agent.error("search_code", query="too long")
        assert "def é" in agent.read_resource("symscout://symbol/é").contents[0].text
    with over_stdio(daemon, cwd=inside, env={"CLAUDE_PROJECT_DIR": str(shop_files.root)}) as agent:
        assert agent.repository() == "shop"
    with over_stdio(daemon, "--repo", ".", cwd=inside, roots=[shop_files.root]) as agent:
        assert agent.repository() == "src"


@both_generations
def test_a_first_index_reports_its_progress(daemon, project, mode):
    project.write({f"m{n}.py": f"def f{n}(x):\n    return g(x)\n" * 10 for n in range(200)})
    reports = []

    async def note(done, total, message):
        reports.append((done, total))

    with over_stdio(daemon, "--repo", project.root, mode=mode) as agent:
        assert not agent.call_tool("get_index_stats", {}, progress_callback=note).is_error
    assert {total for _, total in reports} == {200}
    assert reports == sorted(set(reports))


@both_transports
@both_generations
def test_a_waiting_call_holds_up_no_other_and_can_be_cancelled(daemon, tiny, connect, mode):
    before = daemon.log.count("cancelled")
    with connect(daemon, mode=mode, roots=[tiny]) as agent, blocked(daemon, tiny):
        waiting = agent.portal.start_task_soon(agent.client.call_tool, "get_index_stats", {})
        assert agent.repository(repo="shop") == "shop"
        assert not waiting.done()
        waiting.cancel()
        wait_until(lambda: daemon.log.count("cancelled") > before)


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere a name must be Unicode.")
def test_a_folder_may_have_any_name(daemon, tmp_path):
    (folder := tmp_path / os.fsdecode(b"a b&c=%41#\n\xff")).mkdir()
    with over_stdio(daemon, "--repo", ".", cwd=folder) as agent:
        assert agent.repository() == folder.name
    assert daemon.inline("repos", "remove", folder).returncode == 0


def test_timeout_bounds_each_call(daemon, tiny):
    with over_stdio(daemon, "--timeout", "0.1", cwd=tiny) as agent, blocked(daemon, tiny):
        assert "No answer within 0.1 seconds" in agent.error("get_index_stats")


def test_clients_carry_on_when_the_daemon_is_killed(unstarted, tiny, shop_files):
    with ExitStack() as stack:
        without_repo = stack.enter_context(over_stdio(unstarted, cwd="/"))
        assert "`symscout repos add DIR`" in without_repo.error("get_index_stats")
        port = str(unstarted.record["port"])
        agents = [
            stack.enter_context(each)
            for mode in GENERATIONS
            for each in (
                over_stdio(unstarted, "--port", port, mode=mode, roots=[tiny]),
                over_http(unstarted, mode=mode, roots=[tiny]),
            )
        ]
        never_starts = stack.enter_context(over_stdio(unstarted, "--no-start"))
        assert agents[0].repository() == without_repo.repository() == "project"
        # Now only their roots can say which is meant.
        assert unstarted.cli("repos", "add", shop_files.root).returncode == 0

        with blocked(unstarted, tiny):
            first = agents[0]
            cut_off = first.portal.start_task_soon(first.client.call_tool, "get_index_stats", {})
            assert first.envelope("list_repos")["ok"]
            unstarted.kill()
            with pytest.raises(MCPError, match="--no-start"):
                never_starts.call_tool("list_repos")
        assert not cut_off.result().is_error
        assert [agent.repository() for agent in agents] == ["project"] * 4
        assert never_starts.envelope("list_repos")["ok"]


def test_if_the_daemon_cannot_start_it_serves_by_itself(unstarted, daemon, tiny):
    with over_stdio(unstarted, "--port", daemon.record["port"], roots=[tiny]) as agent:
        assert "def é" in agent.text("hydrate_symbols", ids=["é"])
    assert not (unstarted.home / "daemon" / "daemon.json").exists()


def test_a_session_that_has_expired_is_opened_again():
    manager = StreamableHTTPSessionManager(Server("idle"), session_idle_timeout=0.05)
    routes = [Route("/", PersistentSessions(manager.handle_request))]
    headers = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json"}
    app = Starlette(routes=routes, lifespan=lambda _: manager.run())
    with TestClient(app, headers=headers) as client:
        session = {"Mcp-Session-Id": client.post("/", content=INITIALIZE).headers["Mcp-Session-Id"]}
        wait_until(lambda: not manager._server_instances)
        manager.session_idle_timeout = None
        assert '"result":{}' in client.post("/", content=PING, headers=session).text
        assert client.post("/", content=PING, headers={"Mcp-Session-Id": "x.y"}).status_code == 404


def test_the_relay_is_light_answers_bad_lines_and_ends_with_its_input(daemon):
    lines = "\n".join(["{", "[]", "", INITIALIZE, PING])
    done = daemon.cli("mcp", input=lines, env={"PYTHONPROFILEIMPORTTIME": "1"})
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [each["error"]["code"] for each in answers[:2]] == [-32700, -32600]
    assert answers[2]["result"]["serverInfo"]["name"] == "symscout"
    assert (answers[3], done.returncode) == ({"jsonrpc": "2.0", "id": 2, "result": {}}, 0)
    assert "symscout.client.relay" in done.stderr
    assert "pydantic" not in done.stderr


def test_a_relay_that_starts_the_daemon_imports_no_command(unstarted):
    done = unstarted.cli("mcp", "--tools=all", input="", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert (done.returncode, unstarted.process.is_running()) == (0, True)
    assert "symscout.client.relay" in done.stderr
    assert "symscout.cli.commands" not in done.stderr
    # The daemon inherits the variable, and so shows that it loads the SDK without being asked.
    imports = unstarted.home / "daemon" / START_LOG
    wait_until(lambda: "mcp.server.streamable_http_manager" in imports.read_text())


# Its model prints, and is still loading when the parent dies.
NOISY_SERVER = """
import os, time
from symscout.cli.main import main
from symscout.models import loading
from symscout.system.parent import watch_parent
def slowly(*_, is_parent_alive=watch_parent()):
    print("noise", flush=True), os.write(1, b"noise")
    open("loading", "w").close()
    while is_parent_alive():
        time.sleep(0.02)
    raise OSError("it never loaded")
loading._weights = slowly
main(["mcp"])
"""


@contextmanager
def orphaned_at_the_end(command, **options):
    """Gives a function that asks the server, which must write only messages."""

    def ask(line):
        print(line, file=parent.stdin, flush=True)
        return json.loads(parent.stdout.readline())["result"]

    starter = [sys.executable, "-c", "import subprocess, sys; subprocess.run(sys.argv[1:])"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(starter + command, **pipes, **options) as parent:
        try:
            ask(INITIALIZE)
            yield ask
            # On Windows each Python is a launcher and its child.
            processes = psutil.Process(parent.pid).children(recursive=True)
        finally:
            parent.kill()
        wait_until(lambda: not any(map(is_alive, processes)))


def test_the_relay_ends_with_its_parent(daemon):
    with orphaned_at_the_end(daemon.command("mcp"), env=daemon.environment) as ask:
        assert ask(PING) == {}


def test_with_the_daemon_off_it_serves_by_itself_and_waits_for_no_model(unstarted, tiny):
    chosen = f'embeddings_backend = "static"\nembeddings_model = "{unstarted.home.as_posix()}"\n'
    (unstarted.home / "config.toml").write_text(f"daemon = false\n{chosen}")
    params = {"name": "search_code", "arguments": {"query": "é", "repo": str(tiny)}}
    search = json.dumps(json.loads(PING) | {"method": "tools/call", "params": params})
    command, folder = [sys.executable, "-P", "-c", NOISY_SERVER], unstarted.home
    environment = unstarted.environment | {"CLAUDE_PROJECT_DIR": str(tiny)}
    del environment["SYMSCOUT_EMBEDDINGS_BACKEND"]
    with orphaned_at_the_end(command, env=environment, cwd=folder) as ask:
        ask(search)
        wait_until((folder / "loading").exists)
        text = ask(search)["content"][0]["text"]
    assert ("a.py:1" in text, "still loading" in text) == (True, True)
    assert not (unstarted.home / "daemon").exists()


def test_a_mistake_on_the_command_line_is_reported_at_once(capsys):
    assert main(["mcp", "--tools", "serch"]) == 2
    assert "Did you mean 'search'?" in capsys.readouterr().err
    assert main(["mcp", "--no-start", "--repo", "~"]) == 4


def test_the_route_is_guarded(daemon):
    assert daemon.request("POST", "/mcp", PING.encode(), Authorization=None).status == 401
    assert daemon.request("GET", "/mcp").status == 405
