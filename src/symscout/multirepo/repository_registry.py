"""The set of registered repositories: finding one by name, adding and removing."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from symscout.core.deadline import Deadline
from symscout.core.errors import ErrorCode, SymscoutError, first_few, invalid_argument, unavailable
from symscout.core.preferences import Preferences
from symscout.storage.registrations import Registration, Registrations
from symscout.storage.store import Store
from symscout.storage.user_database import UserDatabase
from symscout.workspace.location import absolute_path, check_root, index_folder, repository_id
from symscout.workspace.repository_cache import RepositoryCache

_log = logging.getLogger(__name__)
_HOW_TO_ADD = "`symscout repos add DIR` registers a folder, as does any command run in it."
_MOST_NAMED = 10


class RepositoryRegistry:
    def __init__(
        self,
        preferences: Preferences,
        repository_cache: RepositoryCache,
        current: Path | None = None,
    ) -> None:
        self._current = [current] if current else []
        self._settings = preferences.settings(None)
        self._repository_cache = repository_cache
        self._stored = Registrations(UserDatabase(self._settings.user_folder))

    def all(self) -> list[Registration]:
        """The registered repositories, those that `repo_roots` names, and the current one."""
        roots = [*self._settings.repo_roots, *self._current]
        named = (Registration(repository_id(root), root) for root in roots)
        by_id = {known.id: known for known in (*named, *self._stored.all())}
        return sorted(by_id.values(), key=lambda known: known.root)

    def add(self, root: Path) -> Registration:
        check_root(root, self._settings)
        self._stored.add(registration := Registration(repository_id(root), root))
        return registration

    def find(self, name: str) -> Registration:
        """Find one by id, path or folder name. A folder that is not registered is refused."""
        known, root = self.all(), absolute_path(name)
        found = [each for each in known if each.id == name or each.root == root]
        found = found or [each for each in known if each.name == name]
        if len(found) > 1:
            paths = [str(each.root) for each in found]
            message = f"{len(found)} registered repositories are named {name!r}."
            raise SymscoutError(ErrorCode.AMBIGUOUS, message, "Give a path or an id.", paths)
        if not found:
            message = f"{name!r:.200} is not a registered repository."
            raise unavailable(message, f"{_listed(known)} {_HOW_TO_ADD}")
        return found[0]

    def sole(self) -> Registration:
        """The repository of a request that names none."""
        known = [each for each in self.all() if each.root.is_dir()]
        if len(known) != 1:
            advice = "Name one with the `repo` argument." if known else _HOW_TO_ADD
            raise unavailable("The request names no repository.", f"{_listed(known)} {advice}")
        return known[0]

    def store_of(self, registration: Registration) -> Store:
        return Store(index_folder(registration.root, self._settings))

    def remove(self, registration: Registration, deadline: Deadline) -> None:
        """Unregister it and delete its index. Its files and its feedback are kept."""
        if registration.root in self._settings.repo_roots:
            raise invalid_argument(
                f"{registration.root} is registered by the repo_roots setting.",
                "Take it out of that list first.",
            )
        self._delete(registration, deadline)

    def _delete(self, registration: Registration, deadline: Deadline) -> None:
        self._repository_cache.release(registration.root)
        self.store_of(registration).destroy(deadline)
        self._stored.remove(registration.id)
        self._repository_cache.jobs.forget_failures(registration.root)
        _log.info("Deleted the index of %s, and unregistered it", registration.root)

    def prune(self, deadline: Deadline) -> list[Registration]:
        """Remove the repositories whose folders are gone."""
        gone = [known for known in self._stored.all() if not known.root.is_dir()]
        for registration in gone:
            self._delete(registration, deadline)
        return gone


def labels_of(known: Sequence[Registration]) -> dict[Registration, str]:
    """The argument that names each: its name, or its path if another has that name."""
    namesakes = Counter(each.name for each in known)
    return {each: each.name if namesakes[each.name] == 1 else str(each.root) for each in known}


def _listed(known: Sequence[Registration]) -> str:
    names = first_few([each.name for each in known], _MOST_NAMED)
    return f"Registered: {names}." if known else "None is registered."
