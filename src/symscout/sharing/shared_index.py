"""Update an index with the help of the store that `shared_index` names.

Whatever is wrong with the store costs one warning, and the work is then done locally.
"""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from symscout.core.deadline import Deadline
from symscout.history.process import HistoryError
from symscout.indexer.changes import Changes
from symscout.indexer.extractor_version import extractor_version
from symscout.indexer.update import Indexer
from symscout.indexer.update_scope import UpdateScope
from symscout.sharing.errors import StoreError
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
from symscout.system.privacy import make_private
from symscout.vectors.embeddings import Embeddings

# Fewer changed files are embedded in about the time that it takes to ask the store.
_MANY_FILES = 20
# After a store was too slow for one repository, no other waits for it for this long.
_BACKOFF_SECONDS = 600


class _Found(NamedTuple):
    packs: Packs
    manifest: Manifest
    # Otherwise it is of another folder of the repository, and only its vectors are of use.
    has_same_root: bool


class SharedUpdate:
    """One update, and what it fetches. The store is not touched unless there is much to gain."""

    def __init__(
        self, indexer: Indexer, index: Store, embeddings: Embeddings, warn: Callable[[str], None]
    ) -> None:
        self._indexer, self._index, self._embeddings = indexer, index, embeddings
        self._warn, self._settings = warn, indexer.settings
        self._found: _Found | None = None
        # The fields of `SharedUse` that this update sets.
        self._outcome: dict[str, object] = {}
        self._cleanup = ExitStack()

    def run(self, scope: UpdateScope, deadline: Deadline) -> Changes:
        folder = self._index.folder
        with self._cleanup:
            if self._index.is_empty() and not scope.rebuild:
                self._find(deadline, is_first=True)
                changes = self._seeded(scope, deadline) or self._indexer.update(scope, deadline)
            else:
                changes = self._indexer.update(scope, deadline)
                is_large = scope.waits or changes.parsed >= _MANY_FILES
                if not (is_large and kinds_used(self._settings)):
                    return changes
                if SharedUse.read(folder).failed_for != self._attempt():
                    self._find(deadline, is_first=False)
            use = SharedUse.read(folder)
            try:
                use.vectors += self._take_vectors()
            finally:
                use.model_copy(update=self._outcome).write(folder)
        return changes

    def _find(self, deadline: Deadline, *, is_first: bool) -> None:
        try:
            lineage = lineage_of(self._indexer.root, deadline)
        except HistoryError:
            return
        try:
            if not self._is_backing_off():
                self._outcome |= {"problem": "", "failed_for": ""}
                self._found = self._nearest(lineage, deadline)
            elif is_first:
                raise StoreError("The store of shared indexes was too slow a few minutes ago.")
        except StoreError as error:
            self._fail(error)

    def _nearest(self, lineage: Lineage, deadline: Deadline) -> _Found | None:
        settings = self._settings
        store = ObjectStore(settings.shared_index, settings, deadline, root=self._indexer.root)
        self._cleanup.callback(self._close, store)
        related = related_to(store, lineage)
        if not related and not store.has(COMMITS):
            raise StoreError(f"Nothing has been published to {store.location}.")
        if not (near := nearest(related, lineage)):
            self._outcome["problem"] = "No commit of this repository is published."
            return None
        best = near[0]
        return _Found(
            Packs(store, best.history), best.read(store), best.is_of_folder(lineage.folder)
        )

    def _seeded(self, scope: UpdateScope, deadline: Deadline) -> Changes | None:
        if not (self._found and self._found.has_same_root):
            return None
        packs, manifest, _ = self._found
        if manifest.extractor != extractor_version():
            problem = "The published index is of another version of symscout."
            self._outcome["problem"] = problem
            self._warn(f"{problem} The files are parsed here, and only its vectors are used.")
            return None
        seed = PublishedSeed(packs, manifest, self._indexer)
        try:
            changes = seed.update(scope, deadline)
        except StoreError as error:
            self._fail(error)
            return None
        if seed.taken:
            self._outcome |= {"commit": manifest.commit, "files": len(seed.taken)}
        return changes

    def _take_vectors(self) -> int:
        with self._index.reading() as index:
            try:
                if index and self._found:
                    packs, manifest, _ = self._found
                    catalog, settings = index.catalog, self._settings
                    return take_vectors(packs, manifest, self._embeddings, catalog, settings)
            except StoreError as error:
                self._fail(error)
        return 0

    def _fail(self, error: StoreError) -> None:
        self._found = None
        self._outcome |= {"problem": error.message, "failed_for": self._attempt()}
        self._warn(f"{error.message} The work is done here, without shared_index.")

    def _close(self, store: ObjectStore) -> None:
        """Also when the request's own time ran out first, the next one should not wait again."""
        store.close()
        if store.is_stalled:
            with suppress(OSError):
                make_private(self._settings.home)
                self._slow_marker().touch()

    def _attempt(self) -> str:
        """A store that has failed is not asked again until another commit is checked out."""
        commit = git(self._indexer.root, "rev-parse", "HEAD")
        return short_digest(f"{self._settings.shared_index} {commit}")

    def _is_backing_off(self) -> bool:
        with suppress(OSError):
            return abs(time.time() - self._slow_marker().stat().st_mtime) < _BACKOFF_SECONDS
        return False

    def _slow_marker(self) -> Path:
        settings = self._settings
        store = f"{settings.shared_index} {settings.shared_index_timeout_seconds}"
        return settings.home / f"slow-store-{short_digest(store)}"
