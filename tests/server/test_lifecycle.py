"""Starting, stopping, replacing and losing the daemon."""

import json
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

from tests.server.daemons import is_alive, wait_until

APP = {"app.py": "def greet(): ...\n"}


def test_without_a_daemon_nothing_claims_there_is_one(unstarted, project):
    for words in (["status"], ["stats", "--no-start", "--repo", project.root]):
        done = unstarted.cli(*words)
        assert (done.returncode, "No daemon is running" in done.stderr) == (3, True)
    assert unstarted.envelope("stop")["result"] == {"stopped": False}


def test_commands_at_once_start_one_daemon_which_outlasts_a_kill_and_an_upgrade(unstarted, project):
    daemon = unstarted

    def ask(_=None):
        done = daemon.cli("symbols", "greet", cwd=project.root)
        assert (done.stderr, done.stdout[:8]) == ("", "app.py:1")

    project.write(APP)
    with ThreadPoolExecutor() as threads:
        list(threads.map(ask, range(3)))
    assert len(daemon.get("/api/jobs")["jobs"]) == 1
    assert daemon.query("stats")["repo"]["path"] == str(project.root)
    assert "already running" in daemon.cli("serve").stderr

    token, workers = daemon.token, daemon.process.children()
    daemon.kill()
    assert workers
    wait_until(lambda: not any(map(is_alive, workers)))
    ask()
    assert daemon.token == token

    old, before = daemon.process, daemon.record
    (daemon.home / "daemon" / "daemon.json").write_text(json.dumps(before | {"version": "0.0.1"}))
    ask()
    wait_until(lambda: not is_alive(old))
    status = daemon.envelope("status")["result"]
    assert (status["port"], status["pid"]) == (before["port"], daemon.record["pid"])

    last = daemon.process
    assert daemon.envelope("stop")["result"] == {"stopped": True}
    wait_until(lambda: not is_alive(last))


def test_a_port_that_is_taken_is_named_and_commands_work_without_the_daemon(unstarted, project):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        started = unstarted.cli("start", "--port", port)
        asked = unstarted.cli("symbols", "greet", "--port", port, cwd=project.write(APP).root)
    assert (started.returncode, asked.returncode, asked.stdout[:8]) == (3, 0, "app.py:1")
    for done in (started, asked):
        assert f"port {port}: Address already in use" in done.stderr


def test_an_idle_repository_leaves_memory_and_a_daemon_without_its_folder_stops(unstarted, project):
    unstarted.cli("start", env={"SYMSCOUT_WARM_TTL_SECONDS": "0.2"})
    assert unstarted.query("stats", project.write(APP).root)["result"]["symbols"] == 1
    wait_until(lambda: not unstarted.get("/api/status")["open_repos"])
    wait_until(lambda: not unstarted.process.children())
    project.write({"more.py": "def wave(): ...\n"})
    assert unstarted.query("stats")["result"]["symbols"] == 2

    process = unstarted.process
    shutil.rmtree(unstarted.home)
    wait_until(lambda: not is_alive(process))
