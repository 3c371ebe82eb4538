"""The Python front end."""

import os
from pathlib import Path
from typing import Self, cast

from symscout.core.deadline import Deadline
from symscout.core.errors import unavailable
from symscout.core.preferences import Preferences
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.base import Request, ResultT
from symscout.operations.framework.dispatch import dispatch
from symscout.workspace.location import check_root, find_root
from symscout.workspace.repository_cache import RepositoryCache


class Repository:
    """An open repository, which watches its files until it is closed. Threads may share it."""

    def __init__(self, path: str | os.PathLike[str] | None = None, **settings: object) -> None:
        self._root = find_root(path)
        self._preferences = Preferences(settings)
        check_root(self._root, self._preferences.settings(self._root))
        self._repository_cache = RepositoryCache(watch=True)
        self._is_closed = False

    @property
    def path(self) -> Path:
        return self._root

    def run(self, request: Request[ResultT], *, timeout: float | None = None) -> ResultT:
        """Answer from the files as they are now, or raise `SymscoutError`."""
        if self._is_closed:
            raise unavailable(f"{self.path} has been closed.", "Open it again.")
        scope = RequestScope(self._repository_cache, self._preferences, Deadline(timeout))
        return cast(ResultT, dispatch(scope, request, self._root).result)

    def close(self) -> None:
        self._is_closed = True
        self._repository_cache.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open(path: str | os.PathLike[str] | None = None, **settings: object) -> Repository:
    """Open a folder, or by default the enclosing git work tree. Keywords override settings."""
    return Repository(path, **settings)
