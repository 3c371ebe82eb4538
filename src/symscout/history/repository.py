"""A folder's git repository as it stands at `HEAD`, and what has been worked out about it."""

import os
import threading
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from symscout.core.deadline import Deadline
from symscout.history.process import HistoryError, run_git

T = TypeVar("T")

_MOST_REMEMBERED = 2000
_MOST_REPOSITORIES = 32


@dataclass
class Memory:
    """Holds for as long as `HEAD` stays where it is."""

    head: str
    # The commits whose parents a shallow clone lacks.
    cut: frozenset[str]
    # The files that git rewrites when `HEAD` moves, and their state when it was read.
    watched: list[Path]
    stamp: list[object]
    answers: dict[Hashable, Any] = field(default_factory=dict)


_memories: dict[Path, Memory] = {}
_lock = threading.Lock()


class Repository:
    """For one request. The root may be any folder of a work tree, and paths are relative to it."""

    def __init__(self, root: Path, deadline: Deadline | None = None) -> None:
        """Raises `HistoryError` where there is no git, no repository or no commit."""
        self.root = root
        self.deadline = deadline or Deadline()
        memory = _memories.get(root)
        if memory is None or _stamp(memory.watched) != memory.stamp:
            memory = self._read_head(memory)
            _keep(_memories, root, memory, _MOST_REPOSITORIES)
        self.head, self.cut, self._answers = memory.head, memory.cut, memory.answers

    def run(
        self, *arguments: str, stdin: bytes = b"", settings: Mapping[str, str] | None = None
    ) -> bytes:
        return run_git(self.root, arguments, self.deadline, stdin, settings)

    def text(self, *arguments: str, settings: Mapping[str, str] | None = None) -> str:
        return self.run(*arguments, settings=settings).decode(errors="replace")

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Computed once for each `HEAD`."""
        with suppress(KeyError):
            known: T = self._answers[key]
            return known
        answer = compute()
        _keep(self._answers, key, answer, _MOST_REMEMBERED)
        return answer

    def _read_head(self, previous: Memory | None) -> Memory:
        try:
            own, common = map(self._path, ("--git-dir", "--git-common-dir"))
        except HistoryError as error:
            if "not a git repository" not in error.message:
                raise
            raise HistoryError(
                f"{self.root} is not in a git repository, so it has no history."
            ) from None
        watched = [own / "HEAD", common / "packed-refs", common / "shallow"]
        watched += [folder / "reftable" / "tables.list" for folder in (own, common)]
        with suppress(HistoryError):
            watched.append(common / os.fsdecode(self.run("symbolic-ref", "-q", "HEAD")).strip())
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
        return Memory(head, cut, watched, stamp, previous.answers if previous and is_same else {})

    def _path(self, flag: str) -> Path:
        return self.root / os.fsdecode(self.run("rev-parse", flag)).removesuffix("\n")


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
