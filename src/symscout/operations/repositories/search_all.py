"""One ranked search over several repositories, registered and published."""

from collections.abc import Iterator, Mapping, Sequence

from pydantic import Field

from symscout.core.validation import Names, decode_list
from symscout.multirepo.repository_registry import labels_of
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.base import Request
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, Span, place, strong
from symscout.operations.search.explain import Term, largest_first, term_lines
from symscout.operations.search.search import Hit, HitPage, RankedSearch, search_together
from symscout.search.confidence import Strength
from symscout.search.pipeline import read_query
from symscout.storage.registrations import Registration
from symscout.workspace.published_workspace import MOST_OPEN


class RepoHit(Hit):
    # Fit for a `repo` argument: its name, or its path if another has that name. For a published
    # repository it is `NAME@COMMIT`, which may also stand before `path` or `id` with a slash.
    repo: str
    repo_path: str
    # The published commit that it is from. A registered repository's hit has none.
    commit: str | None = None
    signals: list[Term] | None = None

    def heading(self) -> list[str | Span]:
        where, *rest = super().heading()
        if self.commit:
            return [place(f"{self.repo}/{self.path}", self.start_line, self.end_line), *rest]
        return [strong(f"[{self.repo}]"), " ", where, *rest]

    def lines(self) -> Iterator[Line]:
        yield from super().lines()
        if self.signals:
            yield from term_lines(self.signals)


class SearchAcrossReposResult(HitPage):
    hits: list[RepoHit]
    # The repositories that answered. A warning tells of the others.
    searched: list[str]
    # How many published repositories might have had hits, but were not searched.
    not_searched: int = 0

    def weak_notice(self) -> str:
        if not self.not_searched:
            return super().weak_notice()
        return (
            f"Weak match in the {len(self.searched):,} searched, "
            f"but {self.not_searched:,} more may have better."
        )


class SearchAcrossRepos(Request[SearchAcrossReposResult], RankedSearch):
    repos: Names = Field(default=[], description="Only these repositories, by name, path or id.")
    published: int | None = Field(
        default=None,
        ge=0,
        le=MOST_OPEN,
        description="How many published repositories to search, the likeliest first; "
        "by default as many as seem needed.",
    )
    explain: bool = Field(default=False, description="Add what each hit's score is made of.")


@operation("search-all", "repositories", main="query", text_defaults={"context": "snippets"})
def search_across_repos(scope: RequestScope, request: SearchAcrossRepos) -> SearchAcrossReposResult:
    """Search the registered and published repositories, or named ones, and rank hits together."""
    known = scope.registered.all()
    request.filters([repo.root for repo in known], request.kind)
    if scope.preferences.settings(None).shared_index and request.published != 0:
        return _with_published(scope, request, known)
    named = set(map(scope.registered.find, request.repos))
    if not known:
        scope.warn("No repository is registered; `symscout repos add DIR` adds one.")
    return _search(
        scope, request, known, [repo for repo in known if not named or repo in named], {}
    )


def _with_published(
    scope: RequestScope, request: SearchAcrossRepos, known: Sequence[Registration]
) -> SearchAcrossReposResult:
    # Imported here, so that it costs nothing to those who use no store.
    from symscout.multirepo.published.choosing import Wanted
    from symscout.multirepo.published.selection import Selection

    only = request.filter_without_path(request.kind)
    wanted = Wanted(read_query(request.query), only, decode_list(request.path))
    selection = Selection(scope, wanted, request.repos, request.published)
    warnings = list(scope.warnings)
    result = _search(scope, request, known, selection.registered, selection.copies)
    if result.match is Strength.WEAK and selection.widen():
        scope.warnings[:] = warnings
        result = _search(scope, request, known, selection.registered, selection.copies)
    result.not_searched = selection.report(result.searched)
    return result


def _search(
    scope: RequestScope,
    request: SearchAcrossRepos,
    known: Sequence[Registration],
    registered: Sequence[Registration],
    commits: Mapping[Registration, str],
) -> SearchAcrossReposResult:
    """`commits` has the copies of published repositories."""
    only = request.filters([repo.root for repo in (*known, *commits)], request.kind)
    labels = labels_of(known) | {copy: copy.name for copy in commits}
    search, page, facts = search_together(scope, request, [*registered, *commits], only)
    hits = [
        RepoHit(**dict(hit), repo=labels[repo], repo_path=str(repo.root), commit=commits.get(repo))
        for repo, hit in page
    ]
    if request.explain:
        for hit, terms in zip(hits, search.terms, strict=True):
            hit.signals = largest_first(terms)
    return SearchAcrossReposResult(
        hits=hits,
        match=search.match,
        searched=[labels[repo] for repo in search.searched],
        **facts,
    )
