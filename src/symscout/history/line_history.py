"""The commits that made a few lines of a file what they are."""

from typing import NamedTuple

from symscout.core.secret_shapes import without_secrets
from symscout.history.blame import blame_lines
from symscout.history.log import Commit, commit_of
from symscout.history.repository import Repository

_FORMAT = "--format=tformat:%H%x00%ct%x00%ad%x00%aN%x00%s%x00%b"
_FLAGS = "-z", "--no-patch", "--no-textconv", "--no-ext-diff", "--date=raw", _FORMAT
_FIELDS = 6


class LineCommit(NamedTuple):
    commit: Commit
    # The message after its subject.
    body: str
    # It wrote the first form of the key line.
    is_origin: bool


def line_history(
    repository: Repository, path: str, start: int, end: int, key_line: int
) -> list[LineCommit]:
    """The last commit of each line, and every commit of the key line, newest first.

    Lines are numbered as in the work tree. A shallow clone's oldest commit only seems to add them,
    so it is left out.
    """
    blamed = blame_lines(repository, path, start, end)
    found: dict[str, LineCommit] = {}
    if key := blamed.get(key_line):
        # Git takes this path from the current folder, which may lie below the top.
        top = repository.text("rev-parse", "--show-cdup").strip()
        where = f"-L{key.line},{key.line}:{top}{key.path}"
        earlier = _read(repository, where, key.commit.hash)
        earlier[-1:] = [each._replace(is_origin=True) for each in earlier[-1:]]
        found = {each.commit.hash: each for each in earlier}
    if others := sorted({each.commit.hash for each in blamed.values()} - found.keys()):
        found |= {each.commit.hash: each for each in _read(repository, "--no-walk", *others)}
    kept = [each for name, each in found.items() if name not in repository.cut]
    return sorted(kept, key=lambda each: -each.commit.time)


def _read(repository: Repository, *arguments: str) -> list[LineCommit]:
    words = repository.text("log", *_FLAGS, *arguments).split("\0")[:-1]
    found = []
    for start in range(0, len(words), _FIELDS):
        *fields, body = words[start : start + _FIELDS]
        found.append(LineCommit(commit_of(*fields), without_secrets(body), False))
    return found
