"""One repository and its index. Every request first indexes what has changed."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from symscout.analysis.remote_calls import remote_calls
from symscout.core.deadline import Deadline
from symscout.core.errors import DamagedIndexError, SymscoutError, unavailable
from symscout.core.settings import Settings
from symscout.indexer.changes import Changes
from symscout.indexer.discovery import list_files
from symscout.indexer.progress import Listener, Progress
from symscout.indexer.reading import StaleFileError
from symscout.indexer.update import Indexer
from symscout.indexer.update_scope import UpdateScope
from symscout.models.choices import embedder_choice
from symscout.models.default_model import downloads
from symscout.storage.descriptions import Descriptions
from symscout.storage.feedback import Feedback
from symscout.storage.journal import Journal
from symscout.storage.locks import holding_mutex
from symscout.storage.served import ServedCounter
from symscout.storage.shared_use import SharedUse
from symscout.storage.sqlite_support import supported_sqlite
from symscout.storage.store import Store
from symscout.storage.user_database import UserDatabase
from symscout.vectors.background import BackgroundEmbedding
from symscout.vectors.descriptions import Describer
from symscout.vectors.embeddings import Embeddings
from symscout.view.context import Context
from symscout.view.services import Services
from symscout.workspace.background_tasks import BackgroundTask, BackgroundTasks
from symscout.workspace.change_tracker import ChangeTracker
from symscout.workspace.index_warnings import index_warnings, naming_changing_files
from symscout.workspace.job_history import JobHistory, JobKind, JobRecord
from symscout.workspace.location import check_root, index_folder, repository_id, sibling_roots
from symscout.workspace.restarts import Restarts

T = TypeVar("T")

_log = logging.getLogger(__name__)
_MOST_ATTEMPTS = 20


class NothingToReadError(Exception):
    """There is no commit yet, or it lags behind a file that the answer needs."""


class Workspace:
    _list_files = staticmethod(list_files)
    _tracker_type = ChangeTracker

    def __init__(
        self,
        root: Path,
        settings: Settings,
        *,
        watch: bool,
        waits_for_models: bool = True,
        jobs: JobHistory | None = None,
    ) -> None:
        """A process that will ask only once has no use for `watch`."""
        check_root(root, settings)
        supported_sqlite()
        self.root, self.title = root, str(root)
        self.id = repository_id(root)
        self.settings = settings
        self._jobs = jobs or JobHistory()
        # What has been repaired or undone, kept until a reply has reported it.
        self._notices: list[str] = []
        self._context: Context | None = None
        self.store = Store(index_folder(root, settings), self._notify)
        self.embeddings = Embeddings(self.store.folder, self._notify)
        self._indexer = Indexer(root, self.store, self.embeddings, settings, self._list_files)
        self.progress = self._indexer.progress
        self._tracker = self._tracker_type(root, settings, watch=watch)
        self.services = services = Services(
            self.store,
            self._indexer,
            self.embeddings,
            Describer(Descriptions(UserDatabase(settings.user_folder), self.id)),
            Feedback(UserDatabase(settings.user_folder), self.id),
            Journal(settings.user_folder / f"edit-{self.id}", root),
            ServedCounter(self.store.folder),
            self._tracker.state,
            waits_for_models,
            remote_calls,
        )
        self._mutex = threading.Lock()
        tasks: list[BackgroundTask] = [BackgroundEmbedding(self.embeddings), services.describer]
        self.background_tasks = BackgroundTasks(tasks, self._run_step, self._record)

    def _record(self, kind: JobKind) -> JobRecord:
        progress = self.progress if kind.is_indexing else Progress()
        return JobRecord(self._jobs, kind, self.root, self.title, progress)

    def indexing_record(self, requested_scope: UpdateScope | None) -> JobRecord:
        if requested_scope and requested_scope.rebuild:
            return self._record(JobKind.REBUILD)
        return self._record(JobKind.UPDATE if self.store.exists() else JobKind.FIRST_INDEX)

    @property
    def may_open_slowly(self) -> bool:
        """Whether its first answer may have much to index."""
        return True

    def answer(
        self,
        handler: Callable[[Context], T],
        deadline: Deadline,
        requested_scope: UpdateScope | None = None,
        settings: Settings | None = None,
        listener: Listener | None = None,
        *,
        is_background: bool = False,
        job: JobRecord | None = None,
    ) -> T:
        """Run a handler on an index that equals the tree.

        `requested_scope` is an explicit refresh. Nobody reads the warnings of work that
        `is_background`, so reports of repairs are kept for the next reply. Any indexing is
        recorded as a job: a new one, unless the caller brings its own.
        """
        with holding_mutex(self._mutex, deadline):
            job = job or self.indexing_record(requested_scope)
            self._adopt(settings or self.settings)
            self.progress.restart()
            self.progress.listener = listener
            self._prepare(
                deadline, may_index=self.settings.auto_index or requested_scope is not None
            )
            self._notices += self.services.journal.recover(deadline)
            self._notices += downloads[self.settings.models_folder].take_notices()
            if requested_scope and requested_scope.rebuild:
                self.store.repair(deadline)
            try:
                answer = self._answer(handler, deadline, requested_scope, job)
            except Exception as error:
                job.fail(error)
                raise
            if not is_background:
                self._notices.clear()
            return answer

    def _answer(
        self,
        handler: Callable[[Context], T],
        deadline: Deadline,
        requested_scope: UpdateScope | None,
        job: JobRecord,
    ) -> T:
        verified, events = self._tracker.take_changes()
        scope = requested_scope or UpdateScope(only=())
        if scope.only is not None:
            scope = replace(scope, only=None if events is None else {*scope.only, *events})
        is_updated, is_checked, restarts = False, False, Restarts()
        for _ in range(_MOST_ATTEMPTS):
            try:
                with self.store.reading() as index:
                    if index is None or index.version != verified:
                        scope = replace(scope, only=None)
                    # Whoever waits for every vector would rather have them from the shared index.
                    fetches = scope.waits and self.settings.shared_index
                    if index and (
                        is_updated or (not fetches and self._indexer.is_current(index, scope))
                    ):
                        self._tracker.note_verified(index, verified)
                        job.finish()
                        context = Context(
                            self.services, self.settings, index, job.changes, deadline
                        )
                        return self._handle(handler, context)
                job.begin()
                job.changes += self._update(scope, deadline)
                scope, is_updated = UpdateScope(), True
            except StaleFileError as stale:
                assert index
                scope, is_updated = restarts.scope_after(stale.path, index.files), False
            except SymscoutError:
                raise
            except DamagedIndexError as damage:
                if not self._repair(deadline) and is_checked:
                    hint = "Run `symscout index --full`."
                    raise unavailable(f"Cannot read the index: {damage}.", hint) from damage
                is_checked = True
            except Exception:
                # Damage that leaves a file's times as they were can show as any failure at all.
                if not self._repair(deadline):
                    raise
        raise unavailable(
            f"The files in {self.root} keep changing faster than they can be read.",
            "Try again, or add the folder that is being written to exclude_patterns.",
        )

    def _repair(self, deadline: Deadline) -> bool:
        """After a failure. True if something was mended that may have caused it."""
        if self.store.repair(deadline):
            return True
        # Published facts can have the right checksums and still be wrong.
        if is_seeded := bool(SharedUse.read(self.store.folder).commit):
            self._indexer.update(UpdateScope(rebuild=True), deadline)
            self._notify("A request failed on the shared index, so the files were parsed here.")
        return is_seeded

    def _update(self, scope: UpdateScope, deadline: Deadline) -> Changes:
        if not self.settings.shared_index:
            return self._indexer.update(scope, deadline)
        # Imported here, so that it costs nothing to those who use no store.
        from symscout.sharing.shared_index import SharedUpdate

        update = SharedUpdate(self._indexer, self.store, self.embeddings, self._notify)
        return update.run(scope, deadline)

    def _handle(self, handler: Callable[[Context], T], context: Context) -> T:
        warnings = index_warnings(context.index, self.title, self.settings)
        for warning in (*self._notices, *warnings, *self._tracker.warnings()):
            context.warn(warning)
        self._context = context
        try:
            with naming_changing_files(context.index):
                return handler(context)
        finally:
            self._context = None

    def _notify(self, notice: str) -> None:
        _log.info("%s: %s", self.root, notice)
        self._notices.append(notice)
        if context := self._context:
            context.warn(notice)

    def _run_step(
        self, handler: Callable[[Context], T], deadline: Deadline, settings: Settings
    ) -> T:
        return self.answer(handler, deadline, None, settings, is_background=True)

    def start_background_tasks(self, settings: Settings, *, retry: bool) -> None:
        """A process that will ask only once leaves them to `index --wait`."""
        choice = embedder_choice(settings)
        # Nobody has asked for the default model, so it takes no cores from a program or a batch.
        embeds = choice and not (choice.is_default and self.services.waits_for_models)
        if self._tracker.is_long_lived and (settings.descriptions_enabled or embeds):
            self.background_tasks.start(settings, self._tracker.verified, retry=retry)

    def answer_without_refresh(self, handler: Callable[[Context], T], deadline: Deadline) -> T:
        """Run a handler on the last commit, however old. Its source is still checked."""
        unreadable = suppress(StaleFileError, DamagedIndexError)
        with holding_mutex(self._mutex, deadline), unreadable, self.store.reading() as index:
            # What another extractor stored may not be readable by this one.
            if index and index.files and index.extractor == self._indexer.extractor:
                return handler(Context(self.services, self.settings, index, Changes(), deadline))
        raise NothingToReadError

    def has_settled_changes(self) -> bool:
        """Whether files have changed, and then been left alone since the last call."""
        # If the workspace is busy, its user indexes the changes. Waiting would hold up every
        # repository, since the caller has the cache's lock.
        if not self._mutex.acquire(blocking=False):
            return False
        try:
            return self._tracker.has_settled()
        finally:
            self._mutex.release()

    def _adopt(self, settings: Settings) -> None:
        """Callers who share a workspace may differ in their settings, and files get edited."""
        if settings is not self.settings:
            self._indexer.adopt(settings)
            self._tracker.adopt(settings)
            self.settings = settings

    def _prepare(self, deadline: Deadline, *, may_index: bool) -> None:
        if not self.root.is_dir():
            raise unavailable(f"The folder {self.root} is gone.")
        self._tracker.follow_root()
        if self.store.exists():
            return
        if not may_index:
            raise unavailable(
                f"{self.root} has no index, and auto_index is off.", "Run `symscout index`."
            )
        siblings = (Store(index_folder(root, self.settings)) for root in sibling_roots(self.root))
        if sibling := next(filter(Store.exists, siblings), None):
            self.store.start_from(sibling, deadline)

    def save_vectors(self) -> None:
        if not self.embeddings.has_unsaved:
            return
        self.embeddings.prepare_to_save()
        try:
            with self._mutex, self.store.reading() as index:
                if index:
                    self.embeddings.save(index.catalog)
        except (SymscoutError, DamagedIndexError) as error:
            _log.warning("Vectors were not saved, and will be computed again: %s", error)

    def close(self) -> None:
        self.background_tasks.close()
        with self._mutex:
            self._indexer.close()
            self._tracker.close()
        try:
            self.services.served.save()
            self.save_vectors()
        finally:
            with self._mutex:
                self.store.close()
