"""The published repositories as one request sees them: finding one, and getting copies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from symscout.core import hints
from symscout.core.deadline import Deadline
from symscout.core.errors import ErrorCode, SymscoutError, first_few, unavailable, unusable_folder
from symscout.multirepo.published.cache import Lease
from symscout.multirepo.published.clones import clones_among
from symscout.multirepo.published.copies import Fetching, root_of_copy
from symscout.multirepo.published.directory import StoreDirectory, entry_name_of
from symscout.multirepo.published.labels import SHORT_COMMIT, Label, read_label
from symscout.multirepo.published.listing import PublishedRepository
from symscout.multirepo.request_scope import RequestScope
from symscout.sharing.errors import MissingObjectError, StoreError
from symscout.sharing.publications import publications
from symscout.storage.registrations import Registration
from symscout.workspace.copy_markers import is_intact, is_marked_intact
from symscout.workspace.published_workspace import commit_in

_POLL_SECONDS = 0.1
# The share of `max_wait_seconds` that goes to fetching. The search itself needs the rest.
FETCHING_SHARE = 0.8


class PublishedCopy(Registration):
    """It stands where a repository does, but is never registered. Its id is its label."""

    @property
    def name(self) -> str:
        return self.id


@contextmanager
def using_cache(scope: RequestScope) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        folder = scope.preferences.settings(None).published_folder
        raise unusable_folder(f"Cannot keep published repositories in {folder}: {error}.") from None


class SharedRepositories:
    """The copies that it gives stay in the cache until the request ends."""

    def __init__(self, scope: RequestScope) -> None:
        self._scope, self._settings = scope, scope.preferences.settings(None)
        if not self._settings.shared_index:
            hint = "Set shared_index to the store that your team publishes to."
            raise unavailable("There is no store of published repositories.", hint)
        name = entry_name_of(self._settings.shared_index)
        with using_cache(scope):
            self._lease = scope.cleanup.enter_context(Lease(self._settings, scope.deadline))
            self.directory = StoreDirectory(self._lease.take(name), self._settings, scope.deadline)
        self._namesakes = self._count_names()

    def _count_names(self) -> Counter[str]:
        return Counter(each.name for each in self.directory.repositories)

    def refresh(self) -> None:
        with using_cache(self._scope):
            self.directory.refresh()
        self._namesakes = self._count_names()

    @cached_property
    def clones(self) -> dict[str, Registration]:
        """By the id of a published repository, the registered clone that is searched instead."""
        with using_cache(scope := self._scope):
            return clones_among(scope.registered.all(), self.directory, scope.deadline)

    def label_of(self, repo: PublishedRepository) -> Label:
        name = repo.name if self._namesakes[repo.name] == 1 else repo.id
        return Label(name, repo.commit[:SHORT_COMMIT])

    def root_of(self, repo: PublishedRepository) -> Path:
        return root_of_copy(repo, self.label_of(repo), self._settings)

    def is_cached(self, repo: PublishedRepository) -> bool:
        return is_marked_intact(self.root_of(repo))

    def find(self, text: str) -> PublishedRepository | None:
        """By name, id or label. It may have been published since the store was last listed."""
        label = read_label(text)
        name = label.name if label else text
        if not (found := self._named(name)):
            self.refresh()
            found = self._named(name)
        if label and found:
            at_commit = [each for each in found if each.commit.startswith(label.commit)]
            found = at_commit or self._at_commit(found, label)
        if len(found) > 1:
            ids = [each.id for each in found]
            message = f"{len(found)} published repositories are named {name!r}."
            raise SymscoutError(ErrorCode.AMBIGUOUS, message, f"Give an id: {first_few(ids)}.", ids)
        return found[0] if found else None

    def _named(self, name: str) -> list[PublishedRepository]:
        return [each for each in self.directory.repositories if name in (each.name, each.id)]

    def _at_commit(
        self, repos: Sequence[PublishedRepository], label: Label
    ) -> list[PublishedRepository]:
        """A citation outlives the next merge: its commit is in the cache, or still in the store."""
        for repo in repos:
            if is_marked_intact(root := root_of_copy(repo, label, self._settings)):
                return [
                    replace(repo, publication=replace(repo.publication, commit=commit_in(root)))
                ]
        with self.directory.opened() as store:
            found = [
                replace(repo, publication=each)
                for repo in repos
                for each in publications(store, repo.publication.history)
                if each.series == repo.publication.series and each.commit.startswith(label.commit)
            ]
        if not found:
            newest = [str(self.label_of(repo)) for repo in repos]
            message, hint = f"{label} is not in the store.", f"It has {first_few(newest)}."
            raise SymscoutError(ErrorCode.NOT_FOUND, message, hint, newest)
        return found

    def copy_of(self, repo: PublishedRepository) -> PublishedCopy:
        copies, failures = self.copies_of([repo])
        if repo not in copies:
            why = failures.get(repo) or self.directory.problem or "It is still being fetched."
            hint = "" if failures or self.directory.problem else "Ask again shortly."
            raise unavailable(f"Cannot read {self.label_of(repo)}. {why}", hint)
        return copies[repo]

    def copies_of(
        self, repos: Sequence[PublishedRepository]
    ) -> tuple[dict[PublishedRepository, PublishedCopy], dict[PublishedRepository, str]]:
        """The copies that can be had, and why some cannot.

        Any others are still being fetched, unless the store has a `problem`.
        """
        with using_cache(self._scope):
            roots = {repo: self.root_of(repo) for repo in repos}
            for root in roots.values():
                self._lease.take(root.parent.name)
            lacking = {repo: root for repo, root in roots.items() if not self._is_usable(root)}
            done, failed = self._fetch(lacking) if not self.directory.problem else (set(), {})
        copies = {
            repo: PublishedCopy(str(self.label_of(repo)), root)
            for repo, root in roots.items()
            if repo not in lacking or root in done
        }
        return copies, {repo: failed[root] for repo, root in roots.items() if root in failed}

    def _is_usable(self, root: Path) -> bool:
        # An open one has been checked, and finds later damage itself.
        is_open = self._scope.repository_cache.get(root) is not None
        return is_marked_intact(root) if is_open else is_intact(root)

    def _fetch(self, roots: dict[PublishedRepository, Path]) -> tuple[set[Path], dict[Path, str]]:
        scope = self._scope
        # What a client cannot wait for is there when it asks again.
        deadline = scope.deadline if scope.max_wait_seconds is None else Deadline()
        work = Fetching(list(roots.items()), self._settings, deadline, scope.repository_cache)
        while not (scope.has_waited(FETCHING_SHARE) or work.wait(_POLL_SECONDS)):
            scope.deadline.check()
            if scope.listener:
                scope.listener(len(work.done), len(roots), "Fetching published repositories")
        scope.deadline.check()
        if roots and scope.listener:
            scope.listener(0, 0)
        if work.store_error:
            self.directory.note_failure(work.store_error)
        failed = dict(work.failed)
        if any(isinstance(error, MissingObjectError) for error in failed.values()):
            # It was pruned after the last listing, and the next search finds its successor.
            self.refresh()
        return set(work.done), {root: str(error) for root, error in failed.items()}

    def unknown(self, text: str) -> SymscoutError:
        if problem := self.directory.problem:
            return StoreError(f"{text!r:.200} is not a repository that is known here. {problem}")
        listing = hints.call("list_repos", published=True)
        message = f"{text!r:.200} is neither a registered repository nor a published one."
        return unavailable(message, f"{hints.call('list_repos')} and {listing} list them.")
