"""Indexing that goes on in a thread of its own, whoever is waiting for it."""

import threading

from symscout.core.deadline import Deadline
from symscout.core.settings import Settings
from symscout.indexer.progress import Progress
from symscout.indexer.update_scope import UpdateScope
from symscout.workspace.workspace import Workspace


class Job:
    def __init__(
        self, workspace: Workspace, settings: Settings, requested_scope: UpdateScope | None
    ) -> None:
        self.title = workspace.title
        self.is_rebuild = bool(requested_scope and requested_scope.rebuild)
        self.record = workspace.indexing_record(requested_scope)
        if requested_scope:
            self.record.request()
        self._deadline = Deadline()
        self._thread = threading.Thread(
            target=self._run,
            args=(workspace, settings, requested_scope),
            name=f"job-{self.record.id}",
            daemon=True,
        )
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self.record.is_running

    @property
    def progress(self) -> Progress:
        return self.record.progress

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def ask_to_stop(self, reason: str) -> None:
        self.record.reason_to_stop = reason
        self._deadline.cancel()

    def cancel(self) -> None:
        self.ask_to_stop("The repository was closed.")
        self._thread.join()

    def _run(
        self, workspace: Workspace, settings: Settings, requested_scope: UpdateScope | None
    ) -> None:
        try:
            workspace.answer(
                lambda _: None,
                self._deadline,
                requested_scope,
                settings,
                is_background=True,
                job=self.record,
            )
        except Exception as error:
            self.record.fail(error)
