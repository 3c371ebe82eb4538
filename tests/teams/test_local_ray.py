"""`symscout fleet index` without an address, which starts a Ray of its own."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.sharing.team import head_of
from tests.teams.stores import PATIENCE_SECONDS, contents, finished, run, started, wait_for

_JOIN = """
import sys, ray._raylet
try:
    ray._raylet.GcsClient(sys.argv[1]).internal_kv_keys(b"", None)
except Exception as error:
    sys.exit(f"refused: {error!r}")
"""


@pytest.fixture
def words(project, tmp_path, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "static")
    monkeypatch.setenv("RAY_worker_niceness", "0")
    return "fleet", "index", "--repos", "-", "--to", tmp_path / "store"


def test_it_publishes_and_runs_no_code_of_the_current_folder(project, words, tmp_path):
    modules = {f"{name}.py": "raise SystemExit" for name in ("numpy", "pydantic", "symscout")}
    project.write(modules).commit()
    (tmp_path / "list").write_text(".")
    with (tmp_path / "list").open() as listed:
        done = run(*words, cwd=project.root, stdin=listed)
    assert done.returncode == 0, done
    assert list(contents(tmp_path / "store")) == [head_of(project)]


def test_it_is_private_and_is_gone_after_an_interrupt(words, tmp_path, monkeypatch):
    # In place of SSH, a program that never answers.
    monkeypatch.setenv("GIT_SSH_COMMAND", f"touch {tmp_path}/asked; sleep 3600; :")
    (tmp_path / "list").write_text("git@localhost:shop")
    with (
        (tmp_path / "list").open() as listed,
        started(*words, stdin=listed, start_new_session=True) as command,
    ):
        wait_for((tmp_path / "asked").exists, command)
        processes = (top := psutil.Process(command.pid)).children(recursive=True)
        lines = {process: " ".join(asking(process.cmdline)) for process in processes}
        (server,) = (process for process, line in lines.items() if "/gcs_server " in line)
        folder = Path(lines[server].partition("--log_dir=")[2].partition("/ray/")[0])

        assert not any("dashboard.py" in line for line in lines.values())
        assert {ip for each in [top, *processes] for ip, _ in listening(each)} == {"127.0.0.1"}
        assert folder.stat().st_mode & 0o077 == 0
        joining = [sys.executable, "-c", _JOIN, "{}:{}".format(*listening(server)[0])]
        stranger = subprocess.run(joining, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
        assert "Authentication" in stranger.stderr

        os.killpg(command.pid, signal.SIGINT)
        done = finished(command)
    assert (done.returncode, "Traceback" in done.stderr) == (130, False), done
    wait_for(lambda: not any(asking(each.cmdline) for each in processes), seconds=20)
    assert not folder.exists()
    assert [path for path in (tmp_path / "store").rglob("*") if path.is_file()] == []


def test_an_address_where_nothing_listens_is_refused(words):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        with started(*words, "--ray", address, stdin=subprocess.PIPE) as command:
            _, printed = command.communicate("shop", PATIENCE_SECONDS)
    assert command.returncode == 4
    assert printed.startswith(f"error: Cannot join the Ray cluster at {address}: ")


def asking(method):
    """Empty for a process that has ended."""
    with suppress(psutil.NoSuchProcess):
        return method()
    return []


def listening(process):
    open_ports = (each for each in asking(process.net_connections) if each.status == "LISTEN")
    return [(each.laddr.ip.removeprefix("::ffff:"), each.laddr.port) for each in open_ports]
