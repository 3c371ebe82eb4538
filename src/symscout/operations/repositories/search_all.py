"""One ranked search over several registered repositories."""

from collections.abc import Iterator

from pydantic import Field

from symscout.core.validation import Names
from symscout.multirepo.repository_registry import labels_of
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.base import Request
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, Span, strong
from symscout.operations.search.explain import Term, largest_first, term_lines
from symscout.operations.search.search import Hit, HitPage, RankedSearch, search_together


class RepoHit(Hit):
    # Fit for a `repo` argument: its name, or its path if another has that name.
    repo: str
    repo_path: str
    signals: list[Term] | None = None

    def heading(self) -> list[str | Span]:
        return [strong(f"[{self.repo}]"), " ", *super().heading()]

    def lines(self) -> Iterator[Line]:
        yield from super().lines()
        if self.signals:
            yield from term_lines(self.signals)


class SearchAcrossReposResult(HitPage):
    hits: list[RepoHit]
    # The repositories that answered. Each of the others has a warning.
    searched: list[str]


class SearchAcrossRepos(Request[SearchAcrossReposResult], RankedSearch):
    repos: Names = Field(default=[], description="Only these repositories, by name, path or id.")
    explain: bool = Field(default=False, description="Add what each hit's score is made of.")


@operation("search-all", "repositories", main="query", text_defaults={"context": "snippets"})
def search_across_repos(scope: RequestScope, request: SearchAcrossRepos) -> SearchAcrossReposResult:
    """Search all registered repositories, or the named ones, and rank their hits together."""
    known = scope.registered.all()
    only = request.filters([repo.root for repo in known], request.kind)
    named = set(map(scope.registered.find, request.repos))
    if not known:
        scope.warn("No repository is registered; `symscout repos add DIR` adds one.")
    labels = labels_of(known)
    searched = [repo for repo in known if not named or repo in named]
    search, page, facts = search_together(scope, request, searched, only)
    hits = [RepoHit(**dict(hit), repo=labels[r], repo_path=str(r.root)) for r, hit in page]
    if request.explain:
        for hit, terms in zip(hits, search.terms, strict=True):
            hit.signals = largest_first(terms)
    return SearchAcrossReposResult(
        hits=hits,
        match=search.match,
        searched=[labels[repo] for repo in search.searched],
        **facts,
    )
