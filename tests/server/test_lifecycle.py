"""Starting, stopping, replacing and losing the daemon."""

import json
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.server.daemons import blocked, is_alive, skip_unless_sockets_are_listed, wait_until
from tests.server.mcp_clients import GENERATIONS, over_stdio

pytestmark = pytest.mark.slow

APP = {"app.py": "def greet(): ...\n"}


def test_without_a_daemon_nothing_claims_there_is_one(unstarted, project):
    for words in (["status"], ["stats", "--no-start", "--repo", project.root]):
        done = unstarted.inline(*words)
        assert (done.returncode, "No daemon is running" in done.stderr) == (3, True)
    assert unstarted.envelope("stop")["result"] == {"stopped": False}


def test_commands_at_once_start_one_daemon_which_survives_a_kill_and_an_upgrade(unstarted, project):
    daemon = unstarted

    def ask(run):
        done = run("symbols", "greet", cwd=project.root)
        assert (done.stderr, done.stdout[:8]) == ("", "app.py:1")

    project.write(APP)
    with ThreadPoolExecutor() as threads:
        list(threads.map(ask, [daemon.cli] * 3))
    assert len(daemon.get("/api/jobs")["jobs"]) == 1
    assert daemon.query("stats")["repo"]["path"] == str(project.root)
    assert "already running" in daemon.inline("serve").stderr

    token, workers = daemon.token, daemon.process.children()
    daemon.kill()
    assert workers
    wait_until(lambda: not any(map(is_alive, workers)))
    ask(daemon.inline)
    assert daemon.token == token

    old, before = daemon.process, daemon.record
    (daemon.home / "daemon" / "daemon.json").write_text(json.dumps(before | {"version": "0.0.1"}))
    ask(daemon.inline)
    wait_until(lambda: not is_alive(old))
    status = daemon.envelope("status")["result"]
    assert (status["port"], status["pid"]) == (before["port"], daemon.record["pid"])


def test_a_stop_cuts_calls_off_quietly_and_only_those_that_read_are_repeated(unstarted, project):
    skip_unless_sockets_are_listed()
    daemon, root = unstarted, project.write(APP).root
    daemon.inline("start")
    first = daemon.process
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        agents = [stack.enter_context(over_stdio(daemon, mode=m, cwd=root)) for m in GENERATIONS]
        with blocked(daemon, root):
            calls = [threads.submit(agent.repository) for agent in agents]
            reading, writing = (threads.submit(daemon.cli, c, cwd=root) for c in ("files", "index"))
            query = threads.submit(daemon.query, "stats")
            wait_until(lambda: sum(c.status == "ESTABLISHED" for c in first.net_connections()) >= 5)
            assert daemon.envelope("stop")["result"] == {"stopped": True}
            wait_until(lambda: not is_alive(first))
        assert [call.result() for call in calls] == ["project"] * 2
    assert "new.py" in reading.result().stdout
    assert writing.result().returncode == 3
    assert "may or may not have been made" in writing.result().stderr
    with pytest.raises(ConnectionError):
        query.result()
    assert "ERROR" not in daemon.log


def test_a_port_that_is_taken_is_named_and_commands_work_without_the_daemon(unstarted, project):
    with socket.create_server(("127.0.0.1", 0)) as other_server:
        port = other_server.getsockname()[1]
        started = unstarted.inline("start", "--port", port)
        asked = unstarted.inline("symbols", "greet", "--port", port, cwd=project.write(APP).root)
    assert (started.returncode, asked.returncode, asked.stdout[:8]) == (3, 0, "app.py:1")
    for done in (started, asked):
        assert f"Cannot listen on port {port}: " in done.stderr


def test_an_idle_repository_leaves_memory_and_a_daemon_without_its_folder_stops(unstarted, project):
    # On a slow machine, a shorter wait would give an answer from part of the index.
    settings = {"SYMSCOUT_WARM_TTL_SECONDS": "0.2", "SYMSCOUT_INDEX_WAIT_SECONDS": "120"}
    unstarted.inline("start", env=settings)
    assert unstarted.query("stats", project.write(APP).root)["result"]["symbols"] == 1
    # A mistake in the settings does not end the daemon's maintenance.
    (file := unstarted.home / "config.toml").write_text("port = [")
    wait_until(lambda: not unstarted.get("/api/status")["open_repos"])
    wait_until(lambda: not unstarted.process.children())
    file.unlink()
    assert unstarted.log.count("Cannot read the settings") <= 1
    project.write({"more.py": "def wave(): ...\n"})
    assert unstarted.query("stats")["result"]["symbols"] == 2

    process = unstarted.process
    # Windows keeps the files that the daemon has open.
    shutil.rmtree(unstarted.home, ignore_errors=True)
    wait_until(lambda: not is_alive(process))


def test_one_commands_store_and_credentials_do_not_become_the_daemons(unstarted, project):
    project.write(APP)
    own = {"AWS_PROFILE": "client", "SYMSCOUT_HYBRID_ALPHA": "0.2"}
    assert unstarted.cli("files", cwd=project.root, env=own).returncode == 0
    assert not own.keys() & unstarted.process.environ().keys()


def test_the_dashboards_daemon_knows_that_downloads_are_ruled_out(unstarted, project, tmp_path):
    project.write(APP)
    choices = {"SYMSCOUT_MODEL_DOWNLOADS": "0", "SYMSCOUT_DEFAULT_MODEL_FOLDER": str(tmp_path)}
    assert unstarted.cli("dashboard", "--no-browser", cwd=project.root, env=choices).returncode == 0
    assert choices.items() <= unstarted.process.environ().items()


def test_stop_ends_a_daemon_that_hangs(unstarted):
    unstarted.inline("start")
    (process := unstarted.process).suspend()
    assert unstarted.envelope("stop")["result"] == {"stopped": True}
    wait_until(lambda: not is_alive(process))


def test_deleting_the_token_stops_the_daemon_and_the_next_has_another(unstarted):
    unstarted.inline("start")
    process, token = unstarted.process, unstarted.token
    (unstarted.home / "daemon" / "token").unlink()
    wait_until(lambda: not is_alive(process))
    assert unstarted.envelope("start")["ok"]
    assert unstarted.token != token
