"""Cloning with the real git, from folders and from a server on loopback that wants a password."""

import base64
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from symscout import SymscoutError
from symscout.multirepo.fleet.cloning import clone, remote_commit
from symscout.multirepo.fleet.sources import read_sources
from tests.support import Project, not_on_windows


class WantsPassword(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.headers["Authorization"] == f"Basic {base64.b64encode(b'me:hunter22').decode()}":
            return super().do_GET()
        self.send_response(401)
        self.send_header("WWW-Authenticate", "Basic")
        return self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def origin(project):
    return project.write({"cart.py": "def total(): ...", ".gitattributes": "* filter=x"}).commit()


@pytest.fixture
def address(origin, monkeypatch):
    if not any(Path(origin.git("--exec-path").decode().strip()).glob("git-remote-http*")):
        pytest.skip("This git comes without HTTP.")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    origin.git("update-server-info")
    handler = partial(WantsPassword, directory=origin.root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"127.0.0.1:{server.server_port}/.git"
        server.shutdown()


def source(line):
    return read_sources(str(line).encode(), str(Path.home()))[0]


def head_of(folder):
    return Project(folder).git("rev-parse", "HEAD").decode().strip()


def program(path, marker):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\ntouch {marker}\n")
    path.chmod(0o755)
    return path


def test_a_password_in_the_address_is_used_and_not_kept(origin, address, tmp_path):
    listed = source(f"http://me:hunter22@{address}")
    clone(listed, target := tmp_path / "clone.git")
    assert remote_commit(listed) == head_of(target) == head_of(origin.root)
    assert not any(b"hunter22" in file.read_bytes() for file in target.rglob("*") if file.is_file())


def test_a_wrong_password_is_not_repeated(address):
    with pytest.raises(SymscoutError, match="Authentication failed") as failure:
        remote_commit(source(f"http://me:letmein@{address}"))
    assert "letmein" not in str(failure.value)


@not_on_windows("The programs are shell scripts.")
def test_nobody_is_asked_for_a_missing_password(address, tmp_path, monkeypatch):
    for variable in ("GIT_ASKPASS", "SSH_ASKPASS"):
        monkeypatch.setenv(variable, str(program(tmp_path / "ask", tmp_path / "asked")))
    with pytest.raises(SymscoutError, match=r"wants a password.*credential helper"):
        remote_commit(source(f"http://{address}"))
    assert not (tmp_path / "asked").exists()


@not_on_windows("The programs are shell scripts.")
@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="OpenSSH is not installed.")
def test_openssh_is_not_left_waiting_for_a_passphrase(tmp_path, monkeypatch):
    # In place of `ssh`, a program that asks in the same way and needs no server.
    key = tmp_path / "key"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-a1", "-N", "secret", "-f", key])
    monkeypatch.setenv("GIT_SSH_COMMAND", f"ssh-keygen -y -f {key} #")
    monkeypatch.setenv("SSH_ASKPASS", str(program(tmp_path / "ask", tmp_path / "asked")))
    with pytest.raises(SymscoutError, match="incorrect passphrase"):
        remote_commit(source("git@localhost:shop"))
    assert not (tmp_path / "asked").exists()


@not_on_windows("The programs are shell scripts.")
def test_a_clone_runs_no_hook_or_filter(origin, tmp_path):
    for name in ("post-checkout", "reference-transaction"):
        run = program(tmp_path / "hooks" / name, tmp_path / "ran")
    settings = f'[core]\nhooksPath = {run.parent}\n[filter "x"]\nsmudge = {run}\n'
    (Path.home() / ".gitconfig").write_text(settings)
    clone(source(origin.root), tmp_path / "clone.git")
    assert head_of(tmp_path / "clone.git") == head_of(origin.root)
    assert not (tmp_path / "ran").exists()


def test_what_cannot_be_cloned_says_why(origin, tmp_path):
    Project(tmp_path / "empty").git("init", "-q")
    # This skips the test if git lacks the shell that it needs for another repository.
    origin.git("ls-remote", ".")
    (origin.root / "inner").mkdir()
    for line, why in [
        (tmp_path / "missing", "no such folder"),
        (tmp_path / "empty", "has no commit"),
        (origin.root / "inner", "does not appear to be a git repository"),
        ("helper://localhost/shop", "transport 'helper' not allowed"),
    ]:
        with pytest.raises(SymscoutError, match=why):
            remote_commit(source(line))
