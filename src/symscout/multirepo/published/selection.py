"""The repositories that one search of all looks in, and what it tells of those that it leaves."""

from collections.abc import Sequence
from functools import cached_property

from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError, first_few, invalid_argument
from symscout.multirepo.published.choosing import Wanted, likeliest_first, needed_of
from symscout.multirepo.published.labels import read_label
from symscout.multirepo.published.listing import PublishedRepository
from symscout.multirepo.published.shared_repositories import (
    FETCHING_SHARE,
    SharedRepositories,
    using_cache,
)
from symscout.multirepo.request_scope import RequestScope
from symscout.storage.registrations import Registration
from symscout.workspace.published_workspace import MOST_OPEN

# How many more are searched if the match is weak in the first.
_FURTHER = 8
_MOST_NAMED = 3
_SUMMARIES_SHARE = FETCHING_SHARE / 2


class Selection:
    """It depends on the query and the store, and not on the page or on what happens to be cached.

    Only when the store fails does the cache decide.
    """

    def __init__(
        self, scope: RequestScope, wanted: Wanted, names: Sequence[str], count: int | None
    ) -> None:
        self._scope, self._may_widen = scope, count is None and not names
        self.registered = scope.registered.all()
        # Each with its commit.
        self.copies: dict[Registration, str] = {}
        # All that might have a hit, and those of them that it is known how to rank.
        self._candidates: list[PublishedRepository] = []
        self._ranked: list[PublishedRepository] = []
        self._failures: dict[PublishedRepository, str] = {}
        self._is_unfinished = self._asked_store = False
        if names:
            found = dict.fromkeys(map(self._find, names))
            self.registered = [repo for repo in self.registered if repo in found]
            published = [repo for repo in found if isinstance(repo, PublishedRepository)]
            if len(published) > MOST_OPEN:
                raise invalid_argument(f"At most {MOST_OPEN} published repositories can be named.")
            self._candidates = self._ranked = published
            self._count = len(published)
        else:
            needed = self._rank(wanted)
            self._count = needed if count is None else count
        self._fetch()

    @cached_property
    def _shared(self) -> SharedRepositories:
        self._asked_store = True
        return SharedRepositories(self._scope)

    def _find(self, name: str) -> Registration | PublishedRepository:
        """A registered one comes first. Only a label asks for the published copy of a clone."""
        try:
            return self._scope.registered.find(name)
        except SymscoutError as error:
            if error.code is ErrorCode.AMBIGUOUS:
                raise
        if (repo := self._shared.find(name)) is None:
            raise self._shared.unknown(name)
        return repo if read_label(name) else self._shared.clones.get(repo.id, repo)

    def _rank(self, wanted: Wanted) -> int:
        """Gives the number that seem needed."""
        scope, directory = self._scope, self._shared.directory
        with using_cache(scope):
            for done, total in directory.downloads():
                if scope.listener:
                    scope.listener(done, total, "Fetching the summaries of published repositories")
                if done < total and scope.has_waited(_SUMMARIES_SHARE):
                    self._is_unfinished = True
                    break
        others = [each for each in directory.repositories if each.id not in self._shared.clones]
        summaries = ((each, directory.summary_of(each)) for each in others)
        odds, unread = likeliest_first(wanted, summaries, scope.deadline)
        self._ranked, self._candidates = list(odds), [*odds, *unread]
        if unread and not (self._is_unfinished or directory.problem):
            names = first_few([each.name for each in unread], _MOST_NAMED)
            scope.warn(f"Not chosen from, since their summaries are missing or damaged: {names}.")
        return needed_of(list(odds.values()))

    def _fetch(self) -> None:
        if not self._ranked:
            return
        shared, chosen = self._shared, self._ranked[: self._count]
        copies, failures = shared.copies_of([each for each in chosen if each not in self._failures])
        self._failures |= failures
        if shared.directory.problem:
            chosen = list(filter(shared.is_cached, self._candidates))[: self._count]
            copies, _ = shared.copies_of(chosen)
        elif any(each not in copies and each not in self._failures for each in chosen):
            self._is_unfinished = True
        self.copies = {copy: repo.commit for repo, copy in copies.items()}

    def widen(self) -> bool:
        """Take in the next likeliest. False if there are none, or the request says how many."""
        if not self._may_widen or self._is_unfinished or self._count >= len(self._ranked):
            return False
        before, self._count = self.copies, self._count + _FURTHER
        self._fetch()
        return self.copies != before

    def report(self, searched: Sequence[str]) -> int:
        """Warn of those that are not among the labels `searched`, and give their number."""
        if not self._asked_store:
            return 0
        scope, shared = self._scope, self._shared
        labels = {each: shared.label_of(each) for each in self._candidates}
        left = [each for each, label in labels.items() if str(label) not in searched]
        for repo, why in self._failures.items():
            scope.warn(f"Left out {labels[repo]}: {why}")
        share = f"{len(left):,} of {len(labels):,} published repositories"
        if (problem := shared.directory.problem) and not shared.directory.repositories:
            scope.warn(f"{problem} No published repository is searched.")
        elif problem:
            lack = f"; not searched: {share}" if left else ", which may be out of date"
            scope.warn(f"{problem} Only what is in the cache is searched{lack}.")
        elif self._is_unfinished:
            scope.is_fresh = False
            scope.warn(
                f"Partial answer. Not searched: {share}, some of which are still being fetched. "
                "Ask again shortly."
            )
        elif further := self._ranked[self._count :]:
            names = first_few([labels[each].name for each in further], _MOST_NAMED)
            most = min(len(self._ranked), MOST_OPEN)
            more = f"{hints.argument('published')} {most} searches that many, and "
            scope.warn(
                f"Not searched: {share}, which seem less likely (next: {names}). "
                f"{more * (most > self._count)}{hints.argument('repos')} names any."
            )
        return len(left)
