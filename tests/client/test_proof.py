"""Whatever has taken the daemon's port gets no token and no request, and is not believed."""

import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest
from filelock import FileLock

from symscout.client import launch
from symscout.client.connection import Exchange, UnprovenError
from symscout.client.proof import CHALLENGE_HEADER, PROOF_HEADER, PROOF_PATH, proof_of
from symscout.client.record import LOCK, TOKEN, Record, daemon_file, read_record
from symscout.client.relay import Plan, Relay
from symscout.server.token import ensure_token
from tests.server.daemons import Daemon, wait_until

FORGED = json.dumps({"out": "forged", "err": "", "status": 0, "ok": True, "result": {}})


class StandIn:
    """Listens on the recorded port, keeps all that it hears, and answers every request."""

    def __init__(self):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.heard = []
        self.prove = lambda challenge, client: "0" * 128
        self._is_closing = False
        self._thread = threading.Thread(target=self._serve)
        self._thread.start()

    def _serve(self):
        while not self._is_closing:
            connection, client = self.listener.accept()
            with connection, suppress(OSError):
                while data := connection.recv(1 << 16).decode():
                    self.heard.append(data)
                    connection.sendall(self._reply(data, client).encode())
                    if PROOF_PATH not in data:
                        break

    def _reply(self, request, client):
        if PROOF_PATH not in request:
            return f"HTTP/1.0 200 OK\r\n\r\n{FORGED}\n"
        challenge = request.partition(f"{CHALLENGE_HEADER}: ")[2].strip()
        return f"HTTP/1.1 204 OK\r\n{PROOF_HEADER}: {self.prove(challenge, client)}\r\n\r\n"

    def close(self):
        if not self._is_closing:
            self._is_closing = True
            socket.create_connection(("127.0.0.1", self.port)).close()
            self._thread.join()
            self.listener.close()

    def heard_only_challenges(self):
        self.close()
        lines = {line.split(":")[0] for data in self.heard for line in data.split("\r\n")}
        return lines == {f"GET {PROOF_PATH} HTTP/1.1", "Host", CHALLENGE_HEADER, ""}


@pytest.fixture
def stand_in(monkeypatch):
    """The record and the lock say that the daemon is alive, as they do until the moment it dies."""
    ensure_token()
    # The recorded process is the test's own.
    monkeypatch.setattr(launch, "stop", lambda record: None)
    with closing(StandIn()) as server, FileLock(daemon_file(LOCK)):
        Record.of_this_process(server.port).write()
        yield server


def test_a_server_that_knows_the_token_gets_the_request(stand_in):
    token = ensure_token()
    stand_in.prove = lambda challenge, client: proof_of(token, challenge, client, stand_in.port)
    with Exchange(read_record(), "GET", "/api/status") as exchange:
        assert exchange.json()["out"] == "forged"
    assert [token in data for data in stand_in.heard] == [False, True]


@pytest.mark.parametrize("line", ["symbols greet", "status", "doctor", "dashboard --no-browser"])
def test_a_command_tells_it_nothing(stand_in, project, tmp_path, monkeypatch, line):
    monkeypatch.setattr(launch, "daemon_command", lambda: [sys.executable, "-c", ""])
    user = Daemon(tmp_path / "data", embeddings_backend="none")
    done = user.inline(*line.split(), cwd=project.write({"app.py": "def greet(): ...\n"}).root)
    assert "forged" not in done.stdout
    assert ("app.py:1" if "greet" in line else "no proof") in done.stdout + done.stderr
    assert stand_in.heard_only_challenges()


def test_a_hook_tells_it_nothing(stand_in, tmp_path):
    prompt = json.dumps({"prompt": "a private question"})
    done = Daemon(tmp_path / "data").cli("hook", "prompt", "--no-start", input=prompt)
    assert (done.returncode, done.stdout) == (0, "")
    assert stand_in.heard_only_challenges()


def test_the_relay_tells_it_nothing(stand_in, tmp_path, monkeypatch, capfd):
    (requests := tmp_path / "requests").write_text('{"id": 1, "method": "initialize"}\n')
    with requests.open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        Relay(Plan(path="/mcp", port=None, may_start=False, unrepeatable=[])).run()
    assert "no proof" in json.loads(capfd.readouterr().out)["error"]["message"]
    assert stand_in.heard_only_challenges()


def test_a_proof_that_it_gets_from_the_real_daemon_is_of_no_use(stand_in, daemon):
    def ask_the_daemon(challenge, client):
        with closing(HTTPConnection("127.0.0.1", daemon.record["port"])) as connection:
            connection.request("GET", PROOF_PATH, headers={CHALLENGE_HEADER: challenge})
            proofs.append(connection.getresponse().getheader(PROOF_HEADER))
        return proofs[-1]

    proofs, stand_in.prove = [], ask_the_daemon
    Path(daemon_file(TOKEN)).write_text(daemon.token)
    with pytest.raises(UnprovenError):
        Exchange(read_record(), "GET", "/api/status")
    assert [len(proof) for proof in proofs] == [128]


def test_a_record_is_void_without_the_lock_though_another_process_has_its_id():
    ensure_token()
    Record.of_this_process(4000).write()
    with FileLock(daemon_file(LOCK)):
        assert read_record().pid == os.getpid()
    assert read_record() is None


# It has the record and the lock of a daemon, and refuses the challenge as 0.1.0 does.
OLD_DAEMON = """
from symscout.server.claim import claimed
with claimed(0, any_port=True) as claim:
    while True:
        with claim.socket.accept()[0] as connection:
            if request := connection.recv(1 << 16):
                print(request.decode(), flush=True)
                connection.sendall(b"HTTP/1.1 401 Unauthorized\\r\\n\\r\\n")
"""


@pytest.mark.slow
def test_a_daemon_that_is_too_old_to_give_a_proof_is_replaced_on_its_port(unstarted):
    command = [sys.executable, "-c", OLD_DAEMON]
    with subprocess.Popen(command, env=unstarted.environment, stdout=subprocess.PIPE) as old:
        try:
            wait_until((unstarted.home / "daemon" / "daemon.json").exists)
            before = unstarted.record
            done = unstarted.inline("repos")
            heard = old.communicate(timeout=30)[0].decode()
        finally:
            old.kill()
    assert (done.returncode, done.stderr) == (0, "")
    assert (PROOF_PATH in heard, unstarted.token in heard) == (True, False)
    status = unstarted.get("/api/status")
    assert (status["port"], status["pid"] == before["pid"]) == (before["port"], False)
