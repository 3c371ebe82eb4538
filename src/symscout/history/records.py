"""Git's raw records of changed files, which `log` and the diff commands print alike."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from symscout.history.process import HistoryError
from symscout.history.repository import Repository

Status = Literal["added", "modified", "deleted", "renamed"]

# In place of a blob's name, for a file of the work tree.
ON_DISK = "on disk"

_FLAGS = "-z", "--raw", "--no-abbrev", "--relative", "--no-ext-diff", "--no-textconv"
_STATUSES: dict[str, Status] = {"A": "added", "C": "added", "D": "deleted", "R": "renamed"}
_REGULAR_FILE = "100"


class FileChange(NamedTuple):
    status: Status
    path: str
    # The same as `path`, unless it was renamed.
    old_path: str
    # Empty on a side where it is absent, a link or a submodule.
    blob: str
    old_blob: str
    mode_changed: bool = False
    # None for a binary file, and where they were not counted.
    lines_added: int | None = None
    lines_removed: int | None = None
    is_untracked: bool = False
    # Only a filter, which is not run, could say whether it differs from what git stores.
    is_unsure: bool = False


def raw_diff(
    repository: Repository,
    command: Sequence[str],
    operands: Sequence[str],
    settings: Mapping[str, str] | None = None,
) -> Iterator[str]:
    """The words that a command prints, with renames found."""

    def words(renames: str) -> Iterator[str]:
        # Looking into a submodule would run git there, under that repository's configuration.
        flags = *_FLAGS, renames, "--ignore-submodules=dirty", "--end-of-options"
        return iter(repository.text(*command, *flags, *operands, settings=settings).split("\0"))

    try:
        return words("-M")
    except HistoryError:
        # A partial clone lacks the contents that tell an edited, renamed file from a new one.
        return words("-M100%")


def read_record(header: str, words: Iterator[str]) -> FileChange:
    """Takes the record's paths from `words`."""
    old_mode, mode, old_blob, blob, letter = header.strip().removeprefix(":").split()
    old_path = next(words)
    path = next(words) if letter[0] in "RC" else old_path
    return FileChange(
        _STATUSES.get(letter[0], "modified"),
        path,
        old_path,
        _content(mode, blob),
        _content(old_mode, old_blob),
        mode_changed=mode != old_mode,
    )


def _content(mode: str, blob: str) -> str:
    if not mode.startswith(_REGULAR_FILE):
        return ""
    return blob if blob.strip("0") else ON_DISK
