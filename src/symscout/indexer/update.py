"""Bring an index up to date with its tree, doing only the work that the changes call for."""

import os
import time
from collections import Counter
from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar

from symscout.core.deadline import Deadline
from symscout.core.documents import documents_of
from symscout.core.files import FileRecord
from symscout.core.memory import once_for_each, without_collection
from symscout.core.settings import Settings
from symscout.indexer.analysis import Analysis, Job, analyse, load_parsers, within
from symscout.indexer.centrality import update_centrality
from symscout.indexer.changes import Changes, changes_since
from symscout.indexer.chosen_languages import ChosenLanguages
from symscout.indexer.discovery import Entry, inspect, list_files
from symscout.indexer.extractor_version import extractor_version
from symscout.indexer.pool import ParserPool
from symscout.indexer.preparation import prepare
from symscout.indexer.progress import Progress
from symscout.indexer.reading import (
    SkippedFileError,
    StaleFileError,
    manifest_text,
    read_bytes,
    verified_text,
)
from symscout.indexer.resolution.linker import Linker
from symscout.indexer.retries import CHANGING, CRASHED, due_for_retry, timed_out, unread_files
from symscout.indexer.update_scope import UpdateScope
from symscout.indexer.worker_pool import WorkerPool
from symscout.languages.roles import role_of
from symscout.storage.file_rows import FileTerms
from symscout.storage.shared_use import SharedUse
from symscout.storage.snapshot import Snapshot
from symscout.storage.store import Store
from symscout.storage.transaction import Transaction
from symscout.system import busy_files
from symscout.system.heap import release_freed_memory
from symscout.vectors.embeddings import Embeddings
from symscout.vectors.model_vectors import loading_default_embedder

T = TypeVar("T")

# For fewer files than this, vectors and the transformer wait until a search needs them.
_BULK_FROM = 50
_LANGUAGES_AHEAD = 2


class Seed(Protocol):
    """Rows and edges that were made elsewhere, for a first generation to start from."""

    def fill(
        self, writer: Transaction, entries: Mapping[str, Entry], deadline: Deadline
    ) -> set[str]:
        """Gives the paths that need no parsing. Any other file that it puts is a placeholder."""


class Indexer:
    def __init__(
        self,
        root: Path,
        store: Store,
        embeddings: Embeddings,
        settings: Settings,
        lister: Callable[[Path, Settings], list[str]] = list_files,
    ) -> None:
        self.root = root
        self._list_files = lister
        self.settings = settings
        self.languages = ChosenLanguages(settings.languages)
        self._embeddings = embeddings
        self._store = store
        self.progress = Progress()
        self._pool = ParserPool(settings.workers)
        self._linker = self._new_linker()

    def _new_linker(self) -> Linker:
        read = partial(manifest_text, self.root, self.settings.max_file_bytes)
        return Linker(self.root.name, read)

    def adopt(self, settings: Settings) -> None:
        self.languages = ChosenLanguages(settings.languages)
        before, self.settings = self.settings, settings
        if settings.max_file_bytes != before.max_file_bytes:
            self._linker = self._new_linker()

    @property
    def extractor(self) -> str:
        """Stands for all that a file's facts depend on, beside its path and its bytes."""
        return extractor_version() + self.languages.digest

    def is_current(self, snapshot: Snapshot, scope: UpdateScope) -> bool:
        """Whether an update would find nothing to do. Needs no lock."""
        if scope.rebuild or scope.to_rehash or snapshot.extractor != self.extractor:
            return False
        if due_for_retry(self.root, self.settings, _unread(snapshot), snapshot.failures):
            return False
        entries, gone = self._discover(snapshot.files, scope.only)
        return not gone and all(
            _is_unchanged(entry, snapshot.files.get(path)) for path, entry in entries.items()
        )

    def update(self, scope: UpdateScope, deadline: Deadline, seed: Seed | None = None) -> Changes:
        """One transaction, unless another thread asks for a checkpoint."""
        self.progress.restart()
        started = time.perf_counter()
        # Tantivy's commit cannot be repeated alone, but the next update catches up with it.
        changes = busy_files.retried(partial(self._update, scope, deadline, started, seed))
        while self.progress.is_unfinished:
            self.progress.note_checkpoint()
            changes += busy_files.retried(partial(self._update, UpdateScope(), deadline, started))
        if changes.parsed >= _BULK_FROM:
            self._pool.release_memory()
            release_freed_memory()
        return changes

    def _update(
        self, scope: UpdateScope, deadline: Deadline, started: float, seed: Seed | None = None
    ) -> Changes:
        with ExitStack() as cleanup, self._store.writing(deadline) as writer:
            cleanup.callback(self._pool.shrink)
            rebuild = scope.rebuild or writer.extractor != self.extractor
            if rebuild:
                writer.restart_keywords()
                # What it remembers may have come from a published index that was then refused.
                self._linker = self._new_linker()
            # Look for changes under the lock: whoever held it before may have done the work.
            unread = [
                f for f in unread_files(writer.files.values()) if f.path not in scope.volatile
            ]
            due = due_for_retry(self.root, self.settings, unread, writer.failures)
            only = None if rebuild or scope.only is None else {*scope.only, *due}
            entries, gone = self._discover(writer.files, only)
            before = {path: file.digest for path, file in writer.files.items() if not file.skipped}
            taken = set[str]()
            if seed and writer.is_first:
                taken = seed.fill(writer, entries, deadline)
                writer.graph.mark_seeded()
                gone = writer.files.keys() - entries.keys()
            for path in gone:
                writer.remove(path)
            stale = {
                path: entry
                for path, entry in entries.items()
                if path not in taken
                and not self._update_without_parsing(
                    writer, path, entry, scope, is_forced=rebuild or path in due
                )
            }
            if is_bulk := len(stale) >= _BULK_FROM:
                cleanup.enter_context(loading_default_embedder(self.settings))
            # A rebuild may not pause: the files not yet parsed would seem to be up to date.
            parsed = self._parse(writer, stale, deadline, may_pause=not (rebuild and before))
            if writer.graph.is_seeded:
                # A checkpoint may have come before their turn.
                writer.remove_placeholders()
            self._catch_up_keywords(writer, deadline)
            if is_bulk:
                writer.start_flushing_keywords()
                self._pool.release_memory()
            self._link(writer, cleanup.enter_context(self._pool.idle_workers()), deadline)
            is_full = rebuild or self.progress.committed
            timing = "full_index_seconds" if is_full else "last_update_seconds"
            writer.commit(self.extractor, {timing: round(time.perf_counter() - started, 3)})
            if rebuild:
                SharedUse.forget_facts(self._store.folder)
            self.progress.is_all_committed = not self.progress.is_unfinished
            return changes_since(before, writer.files, parsed)

    def expect_edits(self, snapshot: Snapshot) -> None:
        """Get a parser and the linker ready in the background, so that an edit need not wait."""
        self._linker.prepare(snapshot)
        if self._pool.is_cold:
            sources = (file.language for file in snapshot.indexed_files if not file.role)
            languages = [name for name, _ in Counter(sources).most_common(_LANGUAGES_AHEAD)]
            self._pool.start_ahead(partial(load_parsers, languages), self.root)

    def analyse_revisions(
        self, revisions: Sequence[tuple[str, bytes]], deadline: Deadline
    ) -> list[Analysis]:
        """For each path and content, in order. Nothing is stored."""
        # A revision has no stamp, so that field carries its place in the order.
        jobs = [
            replace(self._job(path, str(number)), content=data)
            for number, (path, data) in enumerate(revisions)
        ]
        try:
            with closing(self._pool.run(analyse, jobs, deadline)) as analyses:
                return sorted(analyses, key=lambda analysis: int(analysis.file.stamp))
        finally:
            self._pool.shrink()

    def in_worker(self, task: Callable[[], T]) -> tuple[T] | None:
        """Run a task that parses in a worker process. None if it crashed or ran out of time."""
        return self._pool.call(
            partial(within, self.settings.parse_timeout_seconds, task), self.root
        )

    def close(self) -> None:
        self._pool.close()
        # What it remembers is large, and saving the vectors comes next.
        self._linker = self._new_linker()

    def _discover(
        self, known: Mapping[str, FileRecord], only: Collection[str] | None
    ) -> tuple[dict[str, Entry], set[str]]:
        """The files to consider, and the recorded ones that are gone."""
        if only is not None:
            # An editor's temporary file has come and gone.
            only = [path for path in only if path in known or os.path.lexists(self.root / path)]
        if only is not None and all(path in known for path in only):
            entries = inspect(self.root, only, self.settings) if only else {}
            # If one has gone, or is now a folder or a link, more than that file may have changed.
            if len(entries) == len(only) and not any(entry.skipped for entry in entries.values()):
                return entries, set()
        entries = inspect(self.root, self._list_files(self.root, self.settings), self.settings)
        return entries, known.keys() - entries.keys()

    def _update_without_parsing(
        self, writer: Transaction, path: str, entry: Entry, scope: UpdateScope, *, is_forced: bool
    ) -> bool:
        """Update a file if that needs no parsing, and say whether it did."""
        known = writer.files.get(path)
        if entry.skipped:
            if not _is_unchanged(entry, known):
                writer.put(FileRecord(path, skipped=entry.skipped))
            return True
        if known is None or is_forced:
            return False
        if _is_unchanged(entry, known) and path not in scope.to_rehash:
            return True
        with suppress(SkippedFileError):
            if read_bytes(self.root, path, self.settings.max_file_bytes)[1] == known.digest:
                writer.restamp(path, entry.stamp)
                return True
        if path in scope.volatile:
            writer.put(FileRecord(path, skipped=CHANGING))
        return path in scope.volatile

    def _parse(
        self, writer: Transaction, stale: dict[str, Entry], deadline: Deadline, *, may_pause: bool
    ) -> int:
        # A checkpoint should hold the project's own source before its tests and docs. Within each,
        # the largest files go first, so that no core is left waiting for one at the end.
        is_bulk = len(stale) >= _BULK_FROM
        paths = sorted(stale, key=lambda p: (bool(role_of(p, "", None)), -stale[p].size * is_bulk))
        embeds = is_bulk and self.settings.embeddings_backend != "none"
        jobs = [self._job(path, stale[path].stamp, embeds=embeds) for path in paths]
        parsed, progress = 0, self.progress
        progress.advance(0, len(stale))
        with closing(self._put_files(writer, jobs, deadline)) as files:
            for done, file in enumerate(files, 1):
                parsed += not file.skipped
                progress.advance(done, len(stale))
                if may_pause and progress.is_checkpoint_wanted:
                    break
        return parsed

    def _job(self, path: str, stamp: str, *, embeds: bool = False) -> Job:
        limits = self.settings.max_file_bytes, self.settings.parse_timeout_seconds
        return Job(self.root, path, stamp, *limits, embeds=embeds, language=self.languages.of(path))

    def _put_files(
        self, writer: Transaction, jobs: list[Job], deadline: Deadline
    ) -> Generator[FileRecord, None, None]:
        seconds = self.settings.parse_timeout_seconds
        with closing(self._pool.run(prepare, jobs, deadline)) as prepared:
            for file, rows, vectors in prepared:
                writer.put(file, rows)
                if (problem := file.parse_problem) in (CRASHED, timed_out(seconds)):
                    writer.put_failure(file.path, None if problem == CRASHED else seconds)
                if vectors:
                    self._embeddings.bundled.add_quantized(*vectors)
                yield file

    @without_collection()
    def _link(self, writer: Transaction, worker_pool: WorkerPool, deadline: Deadline) -> None:
        files = writer.files_by_id()
        if batch := self._linker.start(writer.graph, files, worker_pool):
            batch.finish(writer.graph, deadline)
        update_centrality(writer.graph, files)

    def _catch_up_keywords(self, writer: Transaction, deadline: Deadline) -> None:
        for file in writer.lacking_keywords():
            deadline.check()
            try:
                text = verified_text(self.root, file, self.settings.max_file_bytes)
            except StaleFileError:
                list(self._put_files(writer, [self._job(file.path, "")], deadline))
            else:
                documents = documents_of(file.path, text, writer.definitions_in(file.path))
                writer.put_keywords(file.path, FileTerms.of(documents))


@once_for_each
def _unread(snapshot: Snapshot) -> list[FileRecord]:
    return unread_files(snapshot.files.values())


def _is_unchanged(entry: Entry, known: FileRecord | None) -> bool:
    if known is None:
        return False
    if entry.skipped:
        return entry.skipped == known.skipped
    # One that keeps changing is read again when it is due, and not at every change.
    return known.skipped == CHANGING or (bool(entry.stamp) and entry.stamp == known.stamp)
