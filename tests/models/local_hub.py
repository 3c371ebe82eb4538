"""A model hub on this machine, which serves the folders under its root."""

import hashlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

_COMMIT = "a" * 40


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        status, body = self._answer(self.path.partition("?")[0])
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha1(body).hexdigest())
        self.send_header("X-Repo-Commit", _COMMIT)
        self.end_headers()
        if self.command == "GET":
            is_cut = self.path.rpartition("/")[2] in self.server.cut
            self.wfile.write(body[: len(body) // 2] if is_cut else body)

    def do_HEAD(self):
        self.do_GET()

    def _answer(self, route):
        name = re.sub(r"^/api/models|/resolve/\w{40}", "", route)[1:]
        path = self.server.root / name
        if path.is_dir():
            files = [{"rfilename": file.name} for file in sorted(path.iterdir())]
            return 200, json.dumps({"id": name, "sha": _COMMIT, "siblings": files}).encode()
        if path.is_file() and path.name not in self.server.withheld:
            return 200, path.read_bytes()
        return 404, b""

    def log_message(self, *_):
        pass


@pytest.fixture
def local_hub(tmp_path, monkeypatch):
    from huggingface_hub import close_session, constants, hf_api

    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.root, server.requests, server.withheld = tmp_path / "hub", [], set()
        server.cut = set()
        address = f"http://127.0.0.1:{server.server_port}"
        # The library reads its environment once, when it is imported.
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 60)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(hf_api.api, "endpoint", address)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        close_session()
        server.shutdown()
