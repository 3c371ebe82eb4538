"""Update an index with the help of the store that `shared_index` names.

Whatever is wrong with the store costs one warning, and the work is then done locally.
"""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from symscout.core.deadline import Deadline
from symscout.core.errors import DamagedIndexError
from symscout.history.process import HistoryError
from symscout.indexer.extractor_version import extractor_version
from symscout.indexer.update import Changes, Indexer, UpdateScope
from symscout.sharing.errors import SlowStoreError, StoreError, damaged
from symscout.sharing.lineage import Lineage, lineage_of, short_digest
from symscout.sharing.manifest import Manifest
from symscout.sharing.object_store import ObjectStore
from symscout.sharing.packs import Packs
from symscout.sharing.publications import COMMITS, nearest, related_to
from symscout.sharing.seed import PublishedSeed
from symscout.sharing.vectors import kinds_used, take_vectors
from symscout.storage.shared_use import SharedUse
from symscout.storage.store import Store
from symscout.system.git import git
from symscout.vectors.embeddings import Embeddings

# Fewer changed files are embedded in about the time that it takes to ask the store.
_MANY_FILES = 20
# After a store was too slow for one repository, no other waits for it for this long.
_REST_SECONDS = 600


class SharedUpdate:
    """One update, and what it fetches. The store is not touched unless there is much to gain."""

    def __init__(
        self, indexer: Indexer, index: Store, embeddings: Embeddings, warn: Callable[[str], None]
    ) -> None:
        self._indexer, self._index, self._embeddings = indexer, index, embeddings
        self._warn, self._settings = warn, indexer.settings
        self._use = SharedUse()
        self._published: tuple[Packs, Manifest] | None = None
        self._cleanup = ExitStack()

    def run(self, scope: UpdateScope, deadline: Deadline) -> Changes:
        with self._cleanup:
            if self._index.is_empty() and not scope.rebuild:
                changes = self._first(scope, deadline)
            else:
                changes = self._indexer.update(scope, deadline)
                is_large = scope.waits or changes.parsed >= _MANY_FILES
                if not (is_large and kinds_used(self._settings)):
                    return changes
                self._use = SharedUse.read(self._index.folder)
                if self._use.failed_for != self._attempt():
                    self._find(deadline, is_first=False)
            self._take_vectors()
        self._use.write(self._index.folder)
        return changes

    def _first(self, scope: UpdateScope, deadline: Deadline) -> Changes:
        self._find(deadline, is_first=True)
        if self._published and self._published[1].extractor != extractor_version():
            self._use.problem = "The published index is of another version of symscout."
            self._warn(f"{self._use.problem} The files are parsed here, and its vectors are used.")
        elif self._published:
            try:
                seed = PublishedSeed(*self._published, self._indexer)
                changes = self._indexer.update(scope, deadline, seed)
            except DamagedIndexError:
                self._fail(damaged("some of its facts cannot be read"))
            except StoreError as error:
                self._fail(error)
            else:
                if seed.taken:
                    self._use.commit, self._use.files = self._published[1].commit, len(seed.taken)
                return changes
        return self._indexer.update(scope, deadline)

    def _find(self, deadline: Deadline, *, is_first: bool) -> None:
        try:
            lineage = lineage_of(self._indexer.root, deadline)
        except HistoryError:
            return
        self._use.problem = self._use.failed_for = ""
        try:
            if not self._is_resting():
                self._published = self._nearest(lineage, deadline)
            elif is_first:
                raise StoreError("The store was too slow a few minutes ago.")
        except StoreError as error:
            self._fail(error)

    def _nearest(self, lineage: Lineage, deadline: Deadline) -> tuple[Packs, Manifest] | None:
        store = ObjectStore(self._settings.shared_index, self._settings, deadline)
        self._cleanup.enter_context(store)
        related = related_to(store, lineage)
        if not related and not store.has(COMMITS):
            raise StoreError(f"Nothing has been published to {store.location}.")
        for publication in nearest(related, lineage)[:1]:
            return Packs(store, publication.history), publication.read(store)
        self._use.problem = "No commit of this repository is published."
        return None

    def _take_vectors(self) -> None:
        with self._index.reading() as index:
            try:
                if index and self._published:
                    self._use.vectors += take_vectors(
                        *self._published, self._embeddings, index.catalog, self._settings
                    )
            except StoreError as error:
                self._fail(error)

    def _fail(self, error: StoreError) -> None:
        self._published = None
        self._use.problem, self._use.failed_for = error.message, self._attempt()
        self._warn(f"{error.message} The shared index is not used, and the work is done here.")
        if isinstance(error, SlowStoreError):
            with suppress(OSError):
                self._slow_marker().touch()

    def _attempt(self) -> str:
        """A store that has failed is not asked again until another commit is checked out."""
        commit = git(self._indexer.root, "rev-parse", "HEAD")
        return short_digest(f"{self._settings.shared_index} {commit}")

    def _is_resting(self) -> bool:
        with suppress(OSError):
            return abs(time.time() - self._slow_marker().stat().st_mtime) < _REST_SECONDS
        return False

    def _slow_marker(self) -> Path:
        settings = self._settings
        store = f"{settings.shared_index} {settings.shared_index_timeout_seconds}"
        return settings.home / f"slow-store-{short_digest(store)}"
