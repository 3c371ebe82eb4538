"""A publisher is killed in the middle of a request to S3, which a proxy holds up for that."""

import os
import re
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

import psutil
import pytest

from tests.sharing.team import head_of
from tests.teams.stores import contents, run, started, wait_for

_BYTES_OF_BODY = 10


class HoldingProxy(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(self.server.target) as s3, suppress(OSError):
            threading.Thread(target=self.pass_replies, args=[s3], daemon=True).start()
            while data := self.request.recv(65536):
                if self.server.request.match(data):
                    return self.hold(s3, data)
                s3.sendall(data)
        return None

    def hold(self, s3, data):
        """The server gets the heading and the start of the body, until the client has gone."""
        heading, _, body = data.partition(b"\r\n\r\n")
        s3.sendall(heading + b"\r\n\r\n")
        s3.sendall((body or self.request.recv(65536))[:_BYTES_OF_BODY])
        self.server.is_holding.set()
        while self.request.recv(65536):
            pass
        s3.shutdown(socket.SHUT_RDWR)

    def pass_replies(self, s3):
        with suppress(OSError):
            while data := s3.recv(65536):
                self.request.sendall(data)


@contextmanager
def holding(request, port):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), HoldingProxy) as proxy:
        proxy.target, proxy.request = ("127.0.0.1", port), re.compile(request)
        proxy.is_holding, proxy.daemon_threads = threading.Event(), True
        threading.Thread(target=proxy.serve_forever, args=[0.05]).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()


@pytest.fixture
def publish(project, s3, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "static")
    return "publish", "--repo", project.root, "--to", s3


def test_a_killed_publisher_shows_nothing_and_loses_nothing(project, publish, s3, s3_server):
    project.write({"cart.py": "def total(): ..."}).commit()
    assert run(*publish).returncode == 0
    before = contents(s3)
    project.write({"tax.py": "def rate(): ..."}).commit()

    for request in (rb"PUT \S*/packs/", rb"PUT \S*/commits/"):
        with holding(request, s3_server.port) as proxy:
            endpoint = {"AWS_ENDPOINT_URL": f"http://127.0.0.1:{proxy.server_address[1]}"}
            with started(*publish, env=os.environ | endpoint) as publisher:
                wait_for(proxy.is_holding.is_set, publisher)
                for process in [publisher, *psutil.Process(publisher.pid).children()]:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
        assert contents(s3) == before

    assert run(*publish).returncode == 0
    after = contents(s3)
    assert len(after.pop(head_of(project))["source"]) == 2
    assert after == before
