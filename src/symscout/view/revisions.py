"""Old revisions of files, read under the rules of the index and parsed in its workers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from symscout.core.files import FileRecord
from symscout.core.relations import grouped
from symscout.core.units import split_lines
from symscout.history.changes import changed_files
from symscout.history.filters import is_pointer
from symscout.history.records import ON_DISK, FileChange
from symscout.history.repository import Repository
from symscout.history.spans import Span
from symscout.history.symbol_changes import SymbolChange, Version, compare
from symscout.indexer.discovery import Patterns
from symscout.indexer.reading import SkippedFileError, read_bytes, text_of
from symscout.indexer.secrets import KEY_REASON, is_key_file, secret_format
from symscout.languages.env import is_env_file
from symscout.languages.notebooks.script import most_bytes
from symscout.languages.registry import ENV, PLAIN_TEXT, parsing_name, spec_for
from symscout.languages.roles import role_of
from symscout.view.context import Context

# So that a long span is not held in memory all at once.
_FILES_AT_ONCE = 200


class Comparison(NamedTuple):
    symbols: Sequence[SymbolChange] = ()
    # Why there are none, or why they may be wrong.
    note: str = ""
    is_doubtful: bool = False


class _Side(NamedTuple):
    version: Version
    skipped: str = ""
    problem: str = ""


class Revisions:
    def __init__(self, context: Context) -> None:
        self.repository = Repository(context.root, context.deadline)
        self._context = context
        self._limit = context.settings.max_file_bytes
        self._patterns = Patterns(context.settings)

    def record(self, path: str) -> FileRecord:
        """What the index knows of a file; for one that is gone, what its name tells."""
        if (known := self._context.index.files.get(path)) and not known.skipped:
            return known
        spec = spec_for(parsing_name(path, self._context.services.indexer.languages.of(path)))
        language = ENV if is_env_file(path) else spec.name if spec else PLAIN_TEXT
        return FileRecord(path, language=language, role=role_of(path, "", spec))

    def changed_files(self, span: Span) -> list[FileChange]:
        changes = changed_files(self.repository, span, self._read)
        if unsure := [change.path for change in changes if change.is_unsure]:
            more = f" and {len(unsure) - 1} more" * (len(unsure) > 1)
            self._context.warn(
                f"{unsure[0]}{more} may only have been touched: git's filter is not run. "
                "`git status` runs it, and settles this."
            )
        return changes

    def _read(self, path: str) -> bytes | None:
        if path in self._context.index.files:
            with suppress(SkippedFileError):
                return read_bytes(self.repository.root, path, self._limit)[0]
        return None

    def compare(self, changes: Sequence[FileChange]) -> list[Comparison]:
        """One comparison for each file."""
        keys = [(change, self._skip_reason(change), self._state(change)) for change in changes]
        return self.repository.remember_all(keys, self._compare_all)

    def versions(self, changes: Sequence[FileChange]) -> list[tuple[Version, Version]]:
        """The old and new text of each file that may be read in both, with secrets hidden."""
        ends = [_ends(change) for change in changes if not self._skip_reason(change)]
        sides = self._sides({end for pair in ends for end in pair})
        pairs = ((sides[old], sides[new]) for old, new in ends)
        return [(old.version, new.version) for old, new in pairs if not old.skipped + new.skipped]

    def _state(self, change: FileChange) -> tuple[str, int, str]:
        """What a comparison depends on, beside the blobs."""
        file = self._context.index.files.get(change.path) if change.blob == ON_DISK else None
        return file.digest if file else "", self._limit, self._context.services.indexer.extractor

    def _skip_reason(self, change: FileChange) -> str:
        # A secret stays one under the name that its file had before, or took afterwards.
        paths = change.path, change.old_path
        if any(map(is_key_file, paths)):
            return KEY_REASON
        if secret_format(change.path) != secret_format(change.old_path):
            return "an env or credential file under one of its names"
        if not (change.blob or change.old_blob):
            return "a link or submodule"
        if change.blob == ON_DISK:
            file = self._context.index.files.get(change.path)
            if file is None or file.skipped:
                return file.skipped if file else "not indexed"
        return next(filter(None, map(self._patterns.skip_reason, paths)), "")

    def _compare_all(self, keys: Sequence[tuple[FileChange, str, object]]) -> Iterator[Comparison]:
        for start in range(0, len(keys), _FILES_AT_ONCE):
            some = keys[start : start + _FILES_AT_ONCE]
            ends = [
                _ends(c) for c, skip_reason, _ in some if not skip_reason and c.blob != c.old_blob
            ]
            sides = self._sides({end for pair in ends for end in pair})
            for change, skip_reason, _ in some:
                self._context.deadline.check()
                if skip_reason or change.blob == change.old_blob:
                    yield Comparison(note=skip_reason)
                else:
                    yield _comparison(*(sides[end] for end in _ends(change)))

    def _sides(self, wanted: set[tuple[str, str]]) -> dict[tuple[str, str], _Side]:
        context = self._context
        blobs: dict[str, bytes] = {}
        for limit, names in grouped((most_bytes(p, self._limit), b) for p, b in wanted).items():
            blobs |= self.repository.blobs(set(names) - {"", ON_DISK}, limit)
        pointers = {blob for blob, data in blobs.items() if is_pointer(data)}
        stored = [(path, blob) for path, blob in wanted if blob in blobs and blob not in pointers]
        analyses = context.services.indexer.analyse_revisions(
            [(path, blobs[blob]) for path, blob in stored], context.deadline
        )
        sides = {end: _Side(Version(end[0]), "in Git LFS") for end in wanted if end[1] in pointers}
        for (path, blob), analysis in zip(stored, analyses, strict=True):
            version = Version(path)
            if facts := analysis.facts:
                version = Version(path, split_lines(text_of(path, blobs[blob])), facts.definitions)
            sides[path, blob] = _Side(version, analysis.file.skipped, analysis.file.parse_problem)
        for path, blob in wanted - sides.keys():
            if blob == ON_DISK:
                version = Version(path, context.lines(path), context.index.definitions_in(path))
                sides[path, blob] = _Side(version, problem=context.index.files[path].parse_problem)
            else:
                cause = "larger than max_file_bytes, or missing from this clone" if blob else ""
                sides[path, blob] = _Side(Version(path), cause)
        return sides


def _ends(change: FileChange) -> tuple[tuple[str, str], tuple[str, str]]:
    return (change.old_path, change.old_blob), (change.path, change.blob)


def _comparison(old: _Side, new: _Side) -> Comparison:
    if skipped := new.skipped or old.skipped:
        return Comparison(note=skipped)
    if not (old.version.definitions or new.version.definitions):
        return Comparison()
    problem = new.problem or old.problem
    return Comparison(compare(old.version, new.version), problem, is_doubtful=bool(problem))
