"""Fill a first generation from a published commit, leaving to the update only what differs."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError
from symscout.core.files import FileRecord, digest_of
from symscout.core.memory import without_collection
from symscout.indexer.changes import Changes
from symscout.indexer.chosen_languages import ChosenLanguages
from symscout.indexer.discovery import Entry
from symscout.indexer.reading import SkippedFileError, read_bytes
from symscout.indexer.retries import is_parse_failure
from symscout.indexer.update import Indexer
from symscout.indexer.update_scope import UpdateScope
from symscout.languages.notebooks.script import is_notebook
from symscout.sharing.errors import UnreadableIndexError, damaged
from symscout.sharing.exported import exported
from symscout.sharing.manifest import Manifest
from symscout.sharing.packs import Packs
from symscout.sharing.records import PublishedEdges, PublishedFile
from symscout.storage.edge_arrays import with_file_ids
from symscout.storage.transaction import Transaction

_log = logging.getLogger(__name__)


class PublishedSeed:
    """A path from the store is read only if the repository's own listing has it too."""

    def __init__(self, packs: Packs, manifest: Manifest, indexer: Indexer) -> None:
        self._packs, self._manifest, self._indexer = packs, manifest, indexer
        # The files that needed no parsing.
        self.taken: set[str] = set()

    def update(self, scope: UpdateScope, deadline: Deadline) -> Changes:
        """The first update. Nothing is committed if it raises."""
        try:
            return self._indexer.update(scope, deadline, self)
        except SymscoutError:
            raise
        # Facts that pass every check can still contradict each other, and fail in any way.
        except Exception as error:
            _log.info("A published index was refused", exc_info=True)
            raise damaged("some of its facts cannot be used") from error

    @cached_property
    def _languages(self) -> ChosenLanguages:
        try:
            return ChosenLanguages(self._manifest.languages)
        except SymscoutError:
            raise damaged("it names an unknown language") from None

    @without_collection()
    def fill(
        self, writer: Transaction, entries: Mapping[str, Entry], deadline: Deadline
    ) -> set[str]:
        if self._manifest.files > (most := self._indexer.settings.max_files):
            raise UnreadableIndexError(f"The published index has over {most:,} files (max_files).")
        self.taken = set()
        linked = set()
        for records in self._packs.records(self._manifest.facts):
            for published in map(PublishedFile, records.values()):
                deadline.check()
                path = published.file.path
                if path in writer.files or len(writer.files) >= self._manifest.files:
                    raise damaged("it has more files than it says")
                if file := self._same_here(published.file, entries.get(path)):
                    writer.put(file, published.rows())
                    self.taken.add(path)
                else:
                    writer.put_placeholder(published.file, published.links)
                if published.links:
                    linked.add(path)
                self._indexer.progress.advance(len(self.taken), len(entries))
        writer.graph.put_edges(self._edges(writer.ids, linked))
        return self.taken

    def _same_here(self, file: FileRecord, entry: Entry | None) -> FileRecord | None:
        """The local file's record, if parsing that file would give the published facts."""
        path, indexer = file.path, self._indexer
        if entry is None or entry.skipped or is_parse_failure(file):
            return None
        limit = indexer.settings.max_file_bytes
        # Only its text says whether such a notebook is too large.
        if indexer.languages.of(path) != self._languages.of(path) or (
            is_notebook(path) and entry.size > limit
        ):
            return None
        with suppress(SkippedFileError):
            data, digest = read_bytes(indexer.root, path, limit)
            if digest == file.digest:
                return replace(file, stamp=entry.stamp)
            plain, encoding = exported(path, data)
            if digest_of(plain) == file.digest:
                return replace(file, stamp=entry.stamp, digest=digest, guessed_encoding=encoding)
        return None

    def _edges(self, ids: Mapping[str, int], linked: set[str]) -> Iterator[tuple[int, bytes, str]]:
        lacking = set(linked)
        for records in self._packs.records(self._manifest.edges):
            for paths, edges, located in map(PublishedEdges.decode, records.values()):
                if paths[0] not in lacking or not all(path in ids for path in paths):
                    raise damaged("its edges name a file that it lacks")
                lacking.remove(paths[0])
                own = dict(enumerate((ids[path] for path in paths), 1))
                yield own[1], with_file_ids(edges, own), located
        if lacking:
            raise damaged("a file has no edges")
