"""The commit that last changed each line of a file in the work tree."""

from contextlib import suppress
from typing import NamedTuple

from symscout.history.changes import changed_files
from symscout.history.log import Commit, commit_of
from symscout.history.process import HistoryError
from symscout.history.repository import Repository
from symscout.history.spans import Span
from symscout.system.git import decode_output

# By convention, it lists the commits that only reformat.
_IGNORED = ".git-blame-ignore-revs"


class BlamedLine(NamedTuple):
    commit: Commit
    # Where the line was in that commit, with the path from the top of the work tree.
    path: str
    line: int


def blame_lines(repository: Repository, path: str, start: int, end: int) -> dict[int, BlamedLine]:
    """For a few lines, which is far quicker than for their file. Changes of spacing are passed."""
    return _blame(repository, path, "-w", f"-L{start},{end}")


def blame(repository: Repository, path: str, digest: str) -> dict[int, Commit]:
    """By line; one that is not committed is left out. `digest` stands for the file's content."""
    lines = repository.remember(("blame", path, digest), lambda: _parse(_run(repository, path)))
    # Nothing is kept of a new file, since staging or deleting may show it to be a renamed one.
    return {number: line.commit for number, line in (lines or _blame(repository, path)).items()}


def _blame(repository: Repository, path: str, *flags: str) -> dict[int, BlamedLine]:
    lines = _parse(_run(repository, path, *flags))
    if not lines and (source := _moved_from(repository, path)):
        return _parse(_run(repository, source, *flags, f"--contents={repository.root / path}"))
    return lines


def _moved_from(repository: Repository, path: str) -> str | None:
    """Git itself follows a move only once it is staged."""

    def read(untracked: str) -> bytes | None:
        with suppress(OSError):
            return (repository.root / path).read_bytes() if untracked == path else None
        return None

    changes = changed_files(repository, Span(repository.head, None), read)
    return next((c.old_path for c in changes if c.path == path and c.status == "renamed"), None)


def _run(repository: Repository, path: str, *flags: str) -> str:
    # It prints no source. The path follows `--`, which `blame` does not take with --end-of-options.
    command = "blame", "--incremental", "--no-textconv", "--no-ignore-revs-file", *flags
    settings = repository.without_filters()
    if (ignored := repository.root / _IGNORED).is_file():
        with suppress(HistoryError):
            flag = f"--ignore-revs-file={ignored}"
            return repository.text(*command, flag, "--", path, settings=settings)
    try:
        return repository.text(*command, "--", path, settings=settings)
    except HistoryError as error:
        if "no such path" not in error.message:
            raise
        return ""


def _parse(printed: str) -> dict[int, BlamedLine]:
    """Each run of lines is a header, the commit's facts if it is new, and `filename`."""
    known: dict[str, Commit] = {}
    blamed: dict[int, BlamedLine] = {}
    lines = iter(printed.split("\n")[:-1])
    for header in lines:
        name, *numbers = header.split()
        origin, start, count = map(int, numbers)
        facts: dict[str, str] = {}
        while "filename" not in facts:
            key, _, facts[key] = next(lines).partition(" ")
        if name.strip("0"):
            commit = known.get(name) or known.setdefault(name, _commit(name, facts))
            path = _unquoted(facts["filename"])
            blamed |= {start + n: BlamedLine(commit, path, origin + n) for n in range(count)}
    return blamed


def _unquoted(path: str) -> str:
    """Git writes a path with unusual characters as a C string."""
    if not path.startswith('"'):
        return path
    return decode_output(path[1:-1].encode().decode("unicode_escape").encode("latin-1"))


def _commit(name: str, facts: dict[str, str]) -> Commit:
    written = f"{facts['author-time']} {facts['author-tz']}"
    return commit_of(name, facts["committer-time"], written, facts["author"], facts["summary"])
