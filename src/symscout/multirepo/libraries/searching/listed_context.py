"""Let a text search read every file of some libraries, and parse only those that it cites."""

from collections.abc import Iterable
from dataclasses import replace

from symscout.core.files import FileRecord, Role
from symscout.indexer.reading import BINARY, SkippedFileError, text_of
from symscout.languages.roles import record_by_name
from symscout.multirepo.libraries.context import ContextWithLibraries
from symscout.multirepo.libraries.library import Library
from symscout.multirepo.other_repositories import OtherRepositories
from symscout.view.context import Context


class ContextWithListedLibraries(ContextWithLibraries):
    def __init__(self, own: Context, others: OtherRepositories) -> None:
        super().__init__(own, others)
        self._listed: dict[str, tuple[Library, str]] = {}
        # The text files that were asked for, and could not be read.
        self.unread: dict[str, None] = {}

    def list_files(self, libraries: Iterable[Library], *, with_own: bool) -> None:
        """Make these the files that `paths` knows, and so those that are searched."""
        own = self.index.own.files
        found = ((each, path) for each in libraries for path in each.source.paths())
        cited = {library.cite(path): (library, path) for library, path in found}
        self._listed = {path: cited[path] for path in cited if path not in own}
        files = {**(own if with_own else {}), **{p: _record(p) for p in self._listed}}
        self.paths = replace(self.paths, files=files)

    def text(self, path: str) -> str:
        if path not in self._listed:
            return super().text(path)
        self.deadline.check()
        library, inner = self._listed[path]
        try:
            return text_of(path, library.source.read(inner, self.settings.max_file_bytes))
        except SkippedFileError as reason:
            if str(reason) != BINARY:
                self.unread[path] = None
            return ""


def _record(path: str) -> FileRecord:
    """What the file's name tells. Whoever asks for a library does not mean to hide it."""
    record = record_by_name(path)
    return replace(record, role=record.role & ~Role.VENDORED)
