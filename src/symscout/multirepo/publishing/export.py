"""Write a commit's files to a folder, straight from git's objects and without their secrets."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from symscout.core.deadline import Deadline
from symscout.core.errors import first_few, unavailable
from symscout.core.preferences import Preferences
from symscout.core.settings import REPOSITORY_FILE, Settings
from symscout.history.process import HistoryError
from symscout.indexer.discovery import Patterns
from symscout.indexer.progress import Listener
from symscout.indexer.reading import SkippedFileError
from symscout.indexer.secrets import is_key_file
from symscout.languages.notebooks.script import most_bytes
from symscout.sharing.export_index import settings_of_export
from symscout.sharing.exported import exported, is_inner_path, write_new
from symscout.sharing.lineage import plain_git
from symscout.system.git import decode_output

# A link has another mode, and a submodule is a repository of its own.
_FILE_MODE = "100"
_BATCH_BYTES = 64 * 1024 * 1024
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


class _Blob(NamedTuple):
    path: str
    id: str
    size: int


class Export(NamedTuple):
    # Those to index it with.
    settings: Settings
    warnings: list[str]


def export_commit(
    root: Path,
    commit: str,
    target: Path,
    settings: Settings,
    deadline: Deadline,
    listener: Listener | None,
) -> Export:
    """`settings` are the user's, without the work tree's."""
    blobs = _blobs(root, commit, deadline)
    own = _committed_settings(root, blobs, target, deadline)
    rules = Patterns(own), Patterns(own.model_copy(update=_exclusions_of(settings)))
    wanted = [
        blob
        for blob in blobs
        if blob.size <= most_bytes(blob.path, settings.max_file_bytes)
        and not (is_key_file(blob.path) or any(each.skip_reason(blob.path) for each in rules))
    ]
    misnamed = [blob.path for blob in wanted if not is_inner_path(blob.path)]
    wanted = [blob for blob in wanted if is_inner_path(blob.path)]
    if len(wanted) > settings.max_files:
        raise unavailable(
            f"The commit holds more than {settings.max_files:,} files.",
            "Set exclude_patterns, or raise max_files.",
        )
    for done, (path, data) in enumerate(_contents(root, wanted, deadline), 1):
        deadline.check()
        with suppress(SkippedFileError):
            if not data.startswith(_LFS_POINTER):
                write_new(target, path, exported(path, data)[0])
        if listener:
            listener(done, len(wanted), "Reading the commit")
    return Export(settings_of_export(settings, own.languages), _left_out(misnamed))


def _left_out(paths: list[str]) -> list[str]:
    if not paths:
        return []
    return [f"Not published, as some systems cannot have such a name: {first_few(paths, 1)}."]


def _exclusions_of(settings: Settings) -> dict[str, object]:
    """What users keep out of their own indexes is not published by them either."""
    return {"exclude_patterns": settings.exclude_patterns}


def _blobs(root: Path, commit: str, deadline: Deadline) -> list[_Blob]:
    listing = decode_output(plain_git(root, ("ls-tree", "-r", "-l", "-z", commit), deadline))
    blobs = []
    for line in listing.split("\0")[:-1]:
        facts, _, path = line.partition("\t")
        mode, _, object_id, size = facts.split()
        if mode.startswith(_FILE_MODE):
            if not size.isdecimal():
                raise HistoryError(f"This clone lacks the content of {path}.", "Check it out.")
            blobs.append(_Blob(path, object_id, int(size)))
    return blobs


def _committed_settings(
    root: Path, blobs: list[_Blob], target: Path, deadline: Deadline
) -> Settings:
    """What the commit's own file sets, and defaults for the rest."""
    (folder := target.with_name("settings")).mkdir()
    target.mkdir()
    for path, data in _contents(root, [b for b in blobs if b.path == REPOSITORY_FILE], deadline):
        write_new(folder, path, data)
    return Preferences({"home": folder}, {}).settings(folder)


def _contents(root: Path, blobs: list[_Blob], deadline: Deadline) -> Iterator[tuple[str, bytes]]:
    batch: list[_Blob] = []
    size = 0
    for number, blob in enumerate(blobs, 1):
        batch.append(blob)
        if (size := size + blob.size) < _BATCH_BYTES and number < len(blobs):
            continue
        ids = "".join(f"{each.id}\n" for each in batch).encode()
        printed, end = plain_git(root, ("cat-file", "--batch"), deadline, ids), -1
        for each in batch:
            start = printed.index(b"\n", end + 1) + 1
            yield each.path, printed[start : (end := start + each.size)]
        batch, size = [], 0
