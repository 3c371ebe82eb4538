"""A published commit in the cache: its source and its index. Several are fetched at once."""

import logging
import shutil
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError
from symscout.core.settings import Settings
from symscout.indexer.extractor_version import extractor_version
from symscout.multirepo.published.cache import Lease, record_size
from symscout.multirepo.published.labels import Label
from symscout.multirepo.published.listing import PublishedRepository
from symscout.sharing.errors import MissingObjectError, StoreError, UnreadableIndexError
from symscout.sharing.lay_out import lay_out
from symscout.sharing.lineage import short_digest
from symscout.sharing.object_store import ObjectStore
from symscout.sharing.packs import Packs
from symscout.sharing.vectors import kinds_used
from symscout.storage.locks import holding
from symscout.system.paths import extended
from symscout.workspace.copy_markers import is_intact
from symscout.workspace.location import index_folder
from symscout.workspace.published_workspace import finish_copy, root_in
from symscout.workspace.repository_cache import RepositoryCache

_log = logging.getLogger(__name__)
# Each has a process of its own for the store, which takes a while to start.
_FETCHERS = 4
_LOCK = ".lock"


def root_of_copy(repo: PublishedRepository, label: Label, settings: Settings) -> Path:
    """Where that commit of the repository is kept, whether or not it has been fetched."""
    form = settings.shared_index, extractor_version(), kinds_used(settings), repo.id
    name = repo.name.rpartition("/")[2]
    entry = f"{name[:40]}-{label.commit}-{short_digest(str(form))}"
    return root_in(settings.published_folder / entry, name)


class Fetching:
    """It goes on in threads of its own, so that it can outlast a request that will not wait."""

    def __init__(
        self,
        wanted: Sequence[tuple[PublishedRepository, Path]],
        settings: Settings,
        deadline: Deadline,
        opened: RepositoryCache,
    ) -> None:
        self._queue = deque(wanted)
        self._settings, self._deadline, self._opened = settings, deadline, opened
        self.done: set[Path] = set()
        self.failed: dict[Path, Exception] = {}
        # What has gone wrong with the store as a whole. Nothing more is asked of it then.
        self.store_error: StoreError | None = None
        count = min(len(wanted), _FETCHERS)
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in range(count)]
        for thread in self._threads:
            thread.start()

    def wait(self, seconds: float) -> bool:
        """Whether it has ended."""
        if running := next(filter(threading.Thread.is_alive, self._threads), None):
            running.join(seconds)
        return not any(map(threading.Thread.is_alive, self._threads))

    def _work(self) -> None:
        settings = self._settings
        with ObjectStore(settings.shared_index, settings, self._deadline) as store:
            while not self.store_error and (wanted := self._next()):
                self._fetch(store, *wanted)

    def _next(self) -> tuple[PublishedRepository, Path] | None:
        with suppress(IndexError):
            return self._queue.popleft()
        return None

    def _fetch(self, store: ObjectStore, repo: PublishedRepository, root: Path) -> None:
        try:
            with (
                Lease(self._settings, self._deadline) as lease,
                holding(FileLock(lease.take(root.parent.name) / _LOCK), self._deadline),
            ):
                # Another request may have fetched it while this one waited.
                if not is_intact(root):
                    self._lay_out(store, repo, root)
            self.done.add(root)
        except (MissingObjectError, UnreadableIndexError) as error:
            self.failed[root] = error
        except StoreError as error:
            self.store_error = error
        except Exception as error:
            # Nothing above this thread would report it.
            if not isinstance(error, SymscoutError | OSError):
                _log.exception("Unexpected failure in fetching %s", repo.id)
            self.failed[root] = error

    def _lay_out(self, store: ObjectStore, repo: PublishedRepository, root: Path) -> None:
        manifest, index = repo.publication.read(store), index_folder(root, self._settings)
        self._opened.release(root)
        for folder in filter(Path.exists, (root, index)):
            shutil.rmtree(extended(folder))
        lay_out(Packs(store, repo.publication.history), manifest, root, index, self._settings)
        finish_copy(root, manifest.commit, manifest.languages)
        record_size(root.parent)
