"""A real daemon with a data folder of its own, and the ways to reach it."""

import io
import json
import os
import socket
import subprocess
import sys
import time
from contextlib import chdir, closing, contextmanager, redirect_stderr, redirect_stdout, suppress
from http.client import HTTPConnection
from itertools import count
from typing import NamedTuple
from unittest.mock import patch
from urllib.parse import quote

import psutil
import pytest
from filelock import FileLock

from symscout.cli.main import main
from tests.support import MEASURES_COVERAGE

_edits = count()


class Answer(NamedTuple):
    status: int
    json: dict


class Daemon:
    def __init__(self, home, **settings):
        self.home = home
        settings = {"model_downloads": 0, **settings}
        foreign = ("SYMSCOUT_", "GIT_", "XDG_")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(foreign)}
        self.environment |= dict.fromkeys(("HOME", "USERPROFILE"), str(home.parent / "user"))
        self.environment["GIT_CONFIG_NOSYSTEM"] = "1"
        for name, value in ({"home": home, "port": 0} | settings).items():
            self.environment[f"SYMSCOUT_{name.upper()}"] = str(value)

    @property
    def record(self):
        return json.loads((self.home / "daemon" / "daemon.json").read_text())

    @property
    def token(self):
        return (self.home / "daemon" / "token").read_text()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.record['port']}"

    @property
    def log(self):
        return (self.home / "daemon" / "daemon.log").read_text("utf-8")

    @property
    def process(self):
        return psutil.Process(self.record["pid"])

    def command(self, *words):
        return [sys.executable, "-P", "-m", "symscout", *map(str, words)]

    def cli(self, *words, env=None, **options):
        options = {"cwd": self.home.parent, "capture_output": True, "encoding": "utf-8"} | options
        environment = self.environment | (env or {})
        return subprocess.run(self.command(*words), env=environment, timeout=120, **options)

    def inline(self, *words, env=None, cwd=None):
        """As `cli`, in the test's own process, which has imported everything. Not for threads."""
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
        with (
            patch.dict(os.environ, self.environment | (env or {}), clear=True),
            chdir(cwd or self.home.parent),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            try:
                status = main(list(map(str, words)))
            except SystemExit as stop:
                status = stop.code
        texts = (stream.buffer.getvalue().decode() for stream in (out, err))
        return subprocess.CompletedProcess(words, status, *texts)

    def envelope(self, *words, **options):
        return json.loads(self.inline("--json", *words, **options).stdout)

    @contextmanager
    def response(self, method, path, body=None, **headers):
        """A header that is None is left out."""
        headers = {"Authorization": f"Bearer {self.token}"} | headers
        body = body if isinstance(body, bytes | None) else json.dumps(body)
        with closing(HTTPConnection("127.0.0.1", self.record["port"], timeout=60)) as connection:
            connection.request(method, path, body, {k: v for k, v in headers.items() if v})
            with connection.getresponse() as response:
                yield response

    def request(self, method, path, body=None, **headers):
        with self.response(method, path, body, **headers) as response:
            return Answer(response.status, json.load(response))

    def get(self, path):
        return self.request("GET", path).json["result"]

    def query(self, command, folder=None, **arguments):
        """`folder` goes as `?repo=`, which registers it."""
        path = f"/api/query/{command}" + (f"?repo={quote(str(folder))}" if folder else "")
        return self.request("POST", path, arguments).json

    def kill(self):
        with suppress(OSError, psutil.Error):
            process = self.process
            process.kill()
            wait_until(lambda: not is_alive(process))


@contextmanager
def running_daemon(home, **settings):
    daemon = Daemon(home, **settings)
    try:
        started = daemon.inline("start")
        assert started.returncode == 0, started.stderr
        yield daemon
        if MEASURES_COVERAGE:
            process = daemon.process
            daemon.inline("stop")
            wait_until(lambda: not is_alive(process))
    finally:
        daemon.kill()


@contextmanager
def blocked(daemon, folder):
    """Calls to this repository wait, for it has changed and another writer seems to have it."""
    repository = daemon.query("stats", folder)["repo"]["id"]
    with FileLock(daemon.home / "indexes" / repository / "writer.lock"):
        (folder / "new.py").write_text(f"def new(): return {next(_edits)}\n")
        yield


def skip_unless_sockets_are_listed():
    with socket.create_server(("127.0.0.1", 0)):
        if not psutil.Process().net_connections():
            pytest.skip("This system, like Wine, does not list a process's sockets.")


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_until(condition, seconds=30):
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, "the condition never held"
        time.sleep(0.02)
    return value
