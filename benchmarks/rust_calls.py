"""Label a crate's calls into libraries with rust-analyzer, for `benchmarks.libraries`.

    python -m benchmarks.rust_calls CRATE > labels.jsonl

Calls of functions, methods and macros under `src` count, but not variants such as `Some(x)`. For a
trait's method, both its declaration and the implementation that runs are wanted.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlparse
from urllib.request import url2pathname

_CALL = re.compile(r"\b([a-z_]\w*)(?:!\s*[(\[{]|(?:::<[^()]*>)?\()")
# Nothing is compiled.
_OPTIONS = {
    "cargo": {"buildScripts": {"enable": False}},
    "procMacro": {"enable": False},
    "cachePriming": {"enable": False},
    "checkOnSave": False,
}


class Server:
    def __init__(self, root: Path) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(["rust-analyzer"], stdin=pipe, stdout=pipe, cwd=root)
        capabilities = {"experimental": {"serverStatusNotification": True}}
        self.ask(
            "initialize",
            rootUri=root.as_uri(),
            capabilities=capabilities,
            initializationOptions=_OPTIONS,
        )
        self._send(method="initialized", params={})
        while not self._receive().get("params", {}).get("quiescent"):
            pass

    def ask(self, method: str, **params: object) -> Any:
        self._send(id=1, method=method, params=params)
        while "method" in (reply := self._receive()):
            pass
        return reply.get("result")

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

    def _send(self, **message: object) -> None:
        assert self._process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._process.stdin.flush()

    def _receive(self) -> Any:
        assert self._process.stdout
        length = int(self._process.stdout.readline().split()[1])
        self._process.stdout.readline()
        return json.loads(self._process.stdout.read(length))


def targets(server: Server, file: Path, line: int, column: int) -> Iterator[tuple[str, int]]:
    place = {
        "textDocument": {"uri": file.as_uri()},
        "position": {"line": line, "character": column},
    }
    for question in ("definition", "declaration"):
        for found in server.ask(f"textDocument/{question}", **place) or []:
            yield url2pathname(urlparse(found["uri"]).path), found["range"]["start"]["line"] + 1


def labels(server: Server, root: Path, file: Path) -> Iterator[dict[str, object]]:
    for line, text in enumerate(file.read_text(encoding="utf-8").split("\n")):
        for call in () if text.lstrip().startswith(("//", "#")) else _CALL.finditer(text):
            wanted = list(dict.fromkeys(targets(server, file, line, call.start())))
            if wanted and not any(Path(path).is_relative_to(root) for path, _ in wanted):
                is_standard = "rustlib" in Path(wanted[0][0]).parts
                yield {
                    "path": file.relative_to(root).as_posix(),
                    "line": line + 1,
                    "column": call.start() + 1,
                    "name": call[1],
                    "group": "standard library" if is_standard else "third party",
                    "wanted": wanted,
                }


def main() -> None:
    root = Path(sys.argv[1]).resolve()
    server = Server(root)
    try:
        for file in sorted(root.glob("src/**/*.rs")):
            for label in labels(server, root, file):
                print(json.dumps(label))
    finally:
        server.close()


if __name__ == "__main__":
    main()
