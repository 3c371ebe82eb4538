"""The copy of a library, indexed whole. It never changes, and a process may have dozens open."""

import threading
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

from symscout.core.deadline import Deadline
from symscout.core.settings import Settings
from symscout.indexer.reading import StaleFileError
from symscout.indexer.update_scope import UpdateScope
from symscout.storage.locks import holding_mutex
from symscout.view.context import Context
from symscout.workspace.change_tracker import UnchangingFiles
from symscout.workspace.copy_markers import damaged_copy, is_indexed_whole, mark_indexed_whole
from symscout.workspace.job_history import JobHistory, JobRecord
from symscout.workspace.workspace import Workspace

T = TypeVar("T")

# A first index uses every core, so those of libraries take turns.
_first_index = threading.Lock()


class LibraryWorkspace(Workspace):
    """It has no watcher and no background work, and keeps no parser process."""

    _tracker_type = UnchangingFiles

    def __init__(
        self, root: Path, settings: Settings, *, waits_for_models: bool, jobs: JobHistory
    ) -> None:
        super().__init__(root, settings, watch=False, waits_for_models=waits_for_models, jobs=jobs)
        self.title = unquote(root.name)

    @property
    def may_open_slowly(self) -> bool:
        return not is_indexed_whole(self.root)

    def _answer(
        self,
        handler: Callable[[Context], T],
        deadline: Deadline,
        requested_scope: UpdateScope | None,
        job: JobRecord,
    ) -> T:
        def marking(context: Context) -> T:
            if self.may_open_slowly:
                mark_indexed_whole(self.root)
            try:
                return handler(context)
            except StaleFileError:
                # Indexing the file again, as for a repository, would keep the damage.
                raise damaged_copy(self.root, self.title) from None

        try:
            with holding_mutex(_first_index, deadline) if self.may_open_slowly else nullcontext():
                return super()._answer(marking, deadline, requested_scope, job)
        finally:
            self._indexer.close()
