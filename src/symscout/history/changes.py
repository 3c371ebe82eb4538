"""The files that differ between two commits, or between a commit and the work tree."""

from collections.abc import Callable, Iterator

from rapidfuzz.distance import Indel

from symscout.history.filters import LARGEST_POINTER, filtered, is_pointer, points_to
from symscout.history.records import ON_DISK, FileChange, Status, raw_diff, read_record
from symscout.history.repository import Repository
from symscout.history.spans import Span

# A file of the work tree; None if it is not to be read.
Read = Callable[[str], bytes | None]

# Git's own similarity threshold for a rename.
_ALIKE = 0.5
_MOST_PAIRS = 10_000
_LARGEST_MOVED = 1 << 20
# A command line on Windows holds 32,767 characters.
_PATHS_PER_COMMAND = 100


def changed_files(repository: Repository, span: Span, read: Read) -> list[FileChange]:
    """In order of path. Against the work tree, untracked files count as added."""
    base = span.base or repository.text("hash-object", "-t", "tree", "--stdin").strip()
    if head := span.head:
        return repository.remember(
            ("changed", base, head), lambda: _compare(repository, ["diff-tree", "-r"], [base, head])
        )
    # Unlike `diff`, this never rewrites git's index.
    tracked = _compare(repository, ["diff-index"], [base], repository.without_filters())
    tracked = list(_past_filters(repository, _really_changed(repository, tracked)))
    changes = _with_untracked(repository, tracked, read)
    return sorted(changes, key=lambda change: change.path)


def _compare(
    repository: Repository,
    command: list[str],
    trees: list[str],
    settings: dict[str, str] | None = None,
) -> list[FileChange]:
    words = raw_diff(repository, [*command, "--numstat"], [*trees, "--", "."], settings)
    records, changes = {}, []
    for word in words:
        if word.startswith(":"):
            record = read_record(word, words)
            records[record.path] = record
        elif word:
            # A file that was only touched has a record, but no counts.
            added, removed, path = word.split("\t", 2)
            change = records[path or [next(words), next(words)][1]]
            if added != "-":
                change = change._replace(lines_added=int(added), lines_removed=int(removed))
            changes.append(change)
    return changes


def _really_changed(repository: Repository, changes: list[FileChange]) -> list[FileChange]:
    """Compare contents, since git also lists a binary file that was only touched."""
    doubted = [
        change
        for change in changes
        if (change.status, change.blob, change.mode_changed) == ("modified", ON_DISK, False)
        and not (change.lines_added or change.lines_removed)
        and (repository.root / change.path).is_file()
    ]
    same = set()
    for start in range(0, len(doubted), _PATHS_PER_COMMAND):
        some = doubted[start : start + _PATHS_PER_COMMAND]
        blobs = repository.text("hash-object", "--no-filters", "--", *(c.path for c in some))
        same |= {c for c, blob in zip(some, blobs.split(), strict=True) if c.old_blob == blob}
    return [change for change in changes if change not in same]


def _past_filters(repository: Repository, changes: list[FileChange]) -> Iterator[FileChange]:
    """Git has compared these as they are on disk with what their filter once made of them."""
    on_disk = [change for change in changes if change.blob == ON_DISK and change.old_blob]
    paths = filtered(repository, [change.path for change in on_disk])
    stored = repository.blobs({c.old_blob for c in on_disk if c.path in paths}, LARGEST_POINTER)
    for change in changes:
        repository.deadline.check()
        blob = stored.get(change.old_blob, b"")
        if change.path not in paths:
            yield change
        elif not points_to(blob, repository.root / change.path):
            yield change._replace(
                lines_added=None, lines_removed=None, is_unsure=not is_pointer(blob)
            )
        elif change.status != "modified" or change.mode_changed:
            yield change._replace(blob=change.old_blob, lines_added=0, lines_removed=0)


def _with_untracked(
    repository: Repository, tracked: list[FileChange], read: Read
) -> Iterator[FileChange]:
    """Git sees a rename only once it is staged, so deleted files are matched with these."""
    listed = repository.text("ls-files", "-z", "--others", "--exclude-standard").split("\0")
    # A nested repository is listed as a folder.
    untracked = [path for path in listed if path and not path.endswith("/")]
    deleted = [change for change in tracked if change.status == "deleted" and change.old_blob]
    if not 0 < len(deleted) * len(untracked) <= _MOST_PAIRS:
        deleted = []
    blobs = repository.blobs({change.old_blob for change in deleted}, _LARGEST_MOVED)
    gone = {c: blobs[c.old_blob].splitlines() for c in deleted if blobs.get(c.old_blob)}
    moved = set()
    for path in untracked:
        repository.deadline.check()
        change, data = FileChange("added", path, path, ON_DISK, "", is_untracked=True), read(path)
        lines, before = (data or b"").splitlines(), []
        if source := _most_similar(lines, gone):
            before = gone.pop(source)
            moved.add(source)
            status: Status = "modified" if source.path == path else "renamed"
            change = change._replace(status=status, old_path=source.path, old_blob=source.old_blob)
        if data is not None and b"\0" not in data:
            kept = Indel.similarity(before, lines) // 2
            change = change._replace(
                lines_added=len(lines) - kept, lines_removed=len(before) - kept
            )
        yield change
    yield from (change for change in tracked if change not in moved)


def _most_similar(lines: list[bytes], gone: dict[FileChange, list[bytes]]) -> FileChange | None:
    scores = {
        change: Indel.normalized_similarity(before, lines, score_cutoff=_ALIKE)
        for change, before in gone.items()
    }
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] else None
