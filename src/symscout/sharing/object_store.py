"""Named objects in a folder or an S3 bucket, with a bound on every wait.

A call that hangs in the S3 library or on a network share cannot be interrupted. So a process of
its own makes the calls, and is killed when they take too long.
"""

import os
import re
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote, urlsplit

from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError
from symscout.core.settings import Settings
from symscout.sharing import backends
from symscout.sharing.backends import S3_SCHEME, Failure, Listed
from symscout.sharing.errors import MissingObjectError, StoreError
from symscout.system.atomic import is_scratch
from symscout.system.paths import path_on_host
from symscout.system.worker_process import WorkerDiedError, WorkerProcess

_BUCKET = re.compile(r"s3://[A-Za-z0-9._-]+(?:/[^/?#]+)*")
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+://")
# What a request and a byte may take before they count against the timeout. A slower download
# would save little over building the index.
_REQUEST_SECONDS, _BYTES_PER_SECOND = 0.25, 500_000
# Nothing else can do a publisher's work, so it waits this many times as long.
_WRITER_PATIENCE = 10
_POLL_SECONDS, _STALL_SECONDS = 0.05, 2
_CREDENTIAL = re.compile(r"AWS_\w*(?:KEY|TOKEN)")


def store_location(url: str, folder: str | None = None) -> str:
    """An `s3://` address or an absolute path. A relative path needs the `folder` that it is in."""
    if _BUCKET.fullmatch(url.rstrip("/")):
        return url.rstrip("/")
    path: str | None = os.path.expanduser(url)
    if url.startswith("file://"):
        path = path_on_host(urlsplit(url).netloc, unquote(urlsplit(url).path))
    elif _SCHEME.match(url) or "\0" in url:
        path = None
    if path and (folder is not None or os.path.isabs(path)):
        return os.path.abspath(os.path.join(folder or "", path))
    # It is not quoted, for it may hold a password.
    raise StoreError(
        f"The store's address is neither {S3_SCHEME}bucket/prefix nor a folder's absolute path.",
        "Give credentials and an endpoint in the usual AWS variables or files.",
    )


class ObjectStore:
    """Names are relative, with `/` between their parts. Threads take turns."""

    def __init__(
        self,
        url: str,
        settings: Settings,
        deadline: Deadline,
        *,
        writes: bool = False,
        root: Path | None = None,
    ) -> None:
        """`root` is a repository that may be on this process's import path."""
        self._root = root or settings.home
        self.location = store_location(url)
        self.deadline = deadline
        self.bytes_read = self.bytes_written = 0
        # Whether a call has gone well past its allowance, and has not ended well since.
        self.is_stalled = False
        self._variables = settings.aws_variables
        self._factor = _WRITER_PATIENCE if writes else 1
        self._timeout = self._slack = settings.shared_index_timeout_seconds * self._factor
        self._worker: WorkerProcess | None = None
        self._mutex = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._worker:
            self._worker.stop()

    def read(self, name: str, most_bytes: int) -> bytes:
        """A longer object is cut short, which its checksum then shows."""
        (data,) = self.read_many({name: most_bytes})
        if data is None:
            raise MissingObjectError(f"The store {self.location} lacks {name}.")
        return data

    def read_many(self, most_bytes: Mapping[str, int]) -> list[bytes | None]:
        """Several at once, in order; None for one that is not there."""
        found = self._call("read", list(most_bytes.items()), sum(most_bytes.values()))
        self.bytes_read += sum(len(data) for data in found if data)
        return found

    def write(self, name: str, data: bytes) -> None:
        """A reader finds all of it, or none."""
        self._call("write", [(name, data)], len(data))
        self.bytes_written += len(data)

    def delete(self, names: Sequence[str]) -> None:
        self._call("delete", [(name,) for name in names])

    def has(self, folder: str) -> bool:
        return bool(self._call("has", [(folder,)])[0])

    def listing(self, folder: str, *, with_unfinished: bool = False) -> list[Listed]:
        """Every object below it, at any depth. A killed writer can leave an unfinished one."""
        (found,) = self._call("list", [(folder,)])
        return [each for each in found or () if with_unfinished or not is_scratch(each.name)]

    def _call(self, method: str, calls: Sequence[tuple[Any, ...]], size: int = 0) -> list[Any]:
        if not calls:
            return []
        with self._mutex:
            self.deadline.check()
            allowed = (len(calls) * _REQUEST_SECONDS + size / _BYTES_PER_SECOND) * self._factor
            try:
                worker = self._started()
                end = time.monotonic() + self._slack + allowed
                task = partial(backends.call_each, self.location, method, calls)
                result = self._in_time(worker, task, end)
            except WorkerDiedError as death:
                result = Failure(str(death))
            else:
                self.is_stalled = False
                # Delays add up, so a store that trickles runs out of time as one that hangs does.
                self._slack = min(max(end - time.monotonic(), 0), self._timeout)
        if isinstance(result, Failure):
            raise StoreError(f"Cannot {method} in the store {self.location}: {self._safe(result)}.")
        return result

    def _started(self) -> WorkerProcess:
        if self._worker is None or not self._worker.is_running:
            self._worker = WorkerProcess(self._root, {}, captures_output=True)
            self._worker.call(partial(backends.use_variables, self._variables))
        return self._worker

    def _in_time(
        self, worker: WorkerProcess, task: "partial[list[Any] | Failure]", end: float
    ) -> list[Any] | Failure:
        is_done = threading.Event()

        def watch() -> None:
            with suppress(SymscoutError):
                while (now := time.monotonic()) < end:
                    self.is_stalled = now > end - self._slack + _STALL_SECONDS
                    self.deadline.check()
                    if is_done.wait(_POLL_SECONDS):
                        return
            worker.stop()

        threading.Thread(target=watch, daemon=True).start()
        try:
            return worker.call(task)
        except WorkerDiedError:
            self.deadline.check()
            if time.monotonic() < end:
                raise
            self.is_stalled = True
            hint = "See shared_index_timeout_seconds."
            raise StoreError(f"The store {self.location} is too slow.", hint) from None
        finally:
            is_done.set()

    def _safe(self, failure: Failure) -> str:
        """A server may quote what it was sent."""
        cause = " ".join(failure.cause.split())
        for name, value in (*os.environ.items(), *self._variables.items()):
            if value and _CREDENTIAL.match(name):
                cause = cause.replace(value, f"[{name}]")
        return cause[:300].rstrip(".")
