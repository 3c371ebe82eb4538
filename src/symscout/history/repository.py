"""A folder's git repository at its current `HEAD`, with a cache of results."""

import io
import os
import threading
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from symscout.core.deadline import Deadline
from symscout.history.process import HistoryError, run_git
from symscout.system.git import decode_output

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

_MOST_REMEMBERED = 5000
_MOST_REPOSITORIES = 32


@dataclass
class HeadCache:
    """Results that are valid until `HEAD` moves."""

    head: str
    # The commits whose parents a shallow clone lacks.
    cut: frozenset[str]
    # The files that git rewrites when `HEAD` moves, and their state when it was read.
    watched: list[Path]
    stamp: list[object]
    answers: dict[Hashable, Any] = field(default_factory=dict)


_head_caches: dict[Path, HeadCache] = {}
_lock = threading.Lock()


class Repository:
    """For one request. The root may be any folder of a work tree, and paths are relative to it."""

    def __init__(self, root: Path, deadline: Deadline | None = None) -> None:
        """Raises `HistoryError` where there is no git, no repository or no commit."""
        self.root = root
        self.deadline = deadline or Deadline()
        head_cache = _head_caches.get(root)
        if head_cache is None or _stamp(head_cache.watched) != head_cache.stamp:
            head_cache = self._read_head(head_cache)
            _keep(_head_caches, root, head_cache, _MOST_REPOSITORIES)
        self.head, self.cut, self._answers = head_cache.head, head_cache.cut, head_cache.answers

    def run(
        self, *arguments: str, stdin: bytes = b"", settings: Mapping[str, str] | None = None
    ) -> bytes:
        return run_git(self.root, arguments, self.deadline, stdin, settings)

    def text(self, *arguments: str, settings: Mapping[str, str] | None = None) -> str:
        return self.run(*arguments, settings=settings).decode(errors="replace")

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Computed once for each `HEAD`."""
        return self.remember_all([key], lambda _: [compute()])[0]

    def remember_all(self, keys: Sequence[K], compute: Callable[[list[K]], Iterable[T]]) -> list[T]:
        """`compute` is given the keys that have no answer yet, all at once."""
        with _lock:
            known = {key: self._answers[key] for key in keys if key in self._answers}
        if missing := [key for key in dict.fromkeys(keys) if key not in known]:
            for key, answer in zip(missing, compute(missing), strict=True):
                known[key] = answer
                _keep(self._answers, key, answer, _MOST_REMEMBERED)
        return [known[key] for key in keys]

    def without_filters(self) -> dict[str, str]:
        """Settings for a command that reads the work tree, which would run each clean filter."""
        keys = decode_output(self.run("config", "-z", "--list", "--name-only")).split("\0")
        drivers = {key.rpartition(".")[0] for key in keys if key.startswith("filter.")}
        off = {"clean": "", "smudge": "", "process": "", "required": "false"}
        return {f"{driver}.{name}": value for driver in drivers for name, value in off.items()}

    def blobs(self, names: Iterable[str], limit: int) -> dict[str, bytes]:
        """Their contents. Those over the limit, or missing from a partial clone, are left out."""
        if not (asked := "".join(f"{name}\n" for name in names)):
            return {}
        found = self.run("cat-file", "--batch-check", stdin=asked.encode()).decode().splitlines()
        rows = [row for row in map(str.split, found) if row[1] == "blob" and int(row[2]) <= limit]
        asked = "".join(f"{name}\n" for name, *_ in rows)
        printed = io.BytesIO(self.run("cat-file", "--batch", stdin=asked.encode()))
        contents = {}
        for name, _, size in rows:
            printed.readline()
            contents[name] = printed.read(int(size) + 1)[:-1]
        return contents

    def _read_head(self, previous: HeadCache | None) -> HeadCache:
        outside = HistoryError(f"{self.root} is not in a git repository, so it has no history.")
        # Every symbol card asks, and starting git to find this out would take longer than the card.
        if not any(os.path.lexists(f"{each}/.git") for each in (self.root, *self.root.parents)):
            raise outside
        try:
            own, common = map(self._path, ("--git-dir", "--git-common-dir"))
        except HistoryError as error:
            if "not a git repository" not in error.message:
                raise
            raise outside from None
        watched = [own / "HEAD", common / "packed-refs", common / "shallow"]
        watched += [folder / "reftable" / "tables.list" for folder in (own, common)]
        with suppress(HistoryError):
            watched.append(common / decode_output(self.run("symbolic-ref", "-q", "HEAD")).strip())
        # Stamped first, so that a commit made meanwhile is seen next time.
        stamp = _stamp(watched)
        try:
            head = self.text("rev-parse", "--verify", "-q", "HEAD^{commit}").strip()
        except HistoryError:
            raise HistoryError(
                "This git repository has no commits yet.", "Commit once, and ask again."
            ) from None
        cut: frozenset[str] = frozenset()
        with suppress(OSError):
            cut = frozenset((common / "shallow").read_text(errors="replace").split())
        is_same = previous is not None and (previous.head, previous.cut) == (head, cut)
        return HeadCache(
            head, cut, watched, stamp, previous.answers if previous and is_same else {}
        )

    def _path(self, flag: str) -> Path:
        return self.root / decode_output(self.run("rev-parse", flag)).removesuffix("\n")


def locate(root: Path, path: str) -> tuple[Path, str]:
    """The folder whose repository holds a file, which may be a submodule, and its path there."""
    folder = path
    while folder := folder.rpartition("/")[0]:
        if os.path.lexists(f"{root}/{folder}/.git"):
            return root / folder, path[len(folder) + 1 :]
    return root, path


def _stamp(files: list[Path]) -> list[object]:
    stamp: list[object] = []
    for file in files:
        try:
            with file.open("rb", buffering=0) as opened:
                status = os.fstat(opened.fileno())
                # A ref is short, and may be rewritten twice in one tick of the clock.
                stamp.append((status.st_mtime_ns, status.st_size, opened.read(256)))
        except OSError:
            stamp.append(None)
    return stamp


def _keep(cache: dict[Any, T], key: Hashable, value: T, most: int) -> None:
    with _lock:
        cache[key] = value
        if len(cache) > most:
            del cache[next(iter(cache))]
