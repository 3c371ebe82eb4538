"""What the pages that search and ask show."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any, Self

from pydantic import BaseModel, Field

from symscout.core.relations import grouped
from symscout.core.words import terms
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.answer.ask import AskCode, AskCodeResult
from symscout.operations.answer.evidence import Evidence
from symscout.operations.framework.base import Result
from symscout.operations.framework.dispatch import dispatch
from symscout.operations.repositories.search_all import SearchAcrossRepos, search_across_repos
from symscout.operations.search.explain import Term, largest_first
from symscout.operations.search.search import Hit, SearchCode, SearchCodeResult, search_with_terms
from symscout.search.confidence import Strength
from symscout.search.pipeline import read_query
from symscout.search.query import Query
from symscout.server.dashboard.listings import CodeLine, Excerpt, highlighted
from symscout.server.dashboard.origins import CodeView, answer_with_libraries, origins_of
from symscout.server.dashboard.views import checked
from symscout.storage.registrations import Registration
from symscout.view.context import Context


class ShownHit(BaseModel):
    repo: str
    hit: Hit
    code: list[CodeLine]
    signals: list[Term]
    # Of a long symbol, the line to open it at.
    line: int | None

    @classmethod
    def of(
        cls, repo: Registration, hit: Hit, code: list[CodeLine], signals: list[Term], query: Query
    ) -> Self:
        matches = {
            row.line: len(query.terms.keys() & terms(row.text).split())
            for row in hit.snippet or ()
            if row.line >= hit.start_line
        }
        is_part = (hit.start_line, hit.end_line) != (hit.symbol_start_line, hit.symbol_end_line)
        line = max(matches, key=matches.__getitem__, default=hit.start_line) if is_part else None
        return cls(repo=repo.id, hit=hit, code=code, signals=signals, line=line)


class SearchView(Result):
    hits: list[ShownHit]
    total: int
    match: Strength
    absent: list[str] = Field(default=[])
    suggestions: list[str] = Field(default=[])
    # False if an index was not yet whole.
    is_fresh: bool


class Quotation(BaseModel):
    """The runs of lines that an answer quotes from one symbol, in one role."""

    heading: str
    first: Evidence
    code: list[CodeLine]


class AskView(CodeView):
    answer: AskCodeResult
    quoted: list[Quotation]
    is_fresh: bool


def search(scope: RequestScope, repo: Registration | None, arguments: dict[str, Any]) -> Result:
    if repo is None:
        # Its pages open only registered repositories.
        fixed = {"context": "snippets", "explain": True, "published": 0}
        return _search_all(scope, SearchAcrossRepos(**arguments | fixed))
    asked = checked(scope, SearchCode(**arguments | {"context": "snippets"}))
    query = read_query(asked.query)

    def gather(context: Context) -> tuple[SearchCodeResult, list[ShownHit]]:
        found, sums = search_with_terms(context, asked)
        found.warnings, codes = context.warnings, _snippets(context, found.hits)
        return found, [
            ShownHit.of(repo, hit, code, largest_first(own), query)
            for hit, code, own in zip(found.hits, codes, sums, strict=True)
        ]

    found, hits = scope.answer(repo.root, gather)
    return SearchView(
        hits=hits,
        total=found.total,
        match=found.match,
        absent=found.absent,
        suggestions=found.suggestions,
        is_fresh=scope.is_fresh,
        warnings=found.warnings,
    )


def _search_all(scope: RequestScope, request: SearchAcrossRepos) -> SearchView:
    found = search_across_repos(scope, checked(scope, request))
    places = grouped((hit.repo_path, place) for place, hit in enumerate(found.hits))
    query = read_query(request.query)
    shown: dict[int, ShownHit] = {}
    for path, own in places.items():
        repo, hits = scope.registered.find(path), [found.hits[place] for place in own]
        codes = scope.answer(repo.root, partial(_snippets, hits=hits))
        for place, hit, code in zip(own, hits, codes, strict=True):
            shown[place] = ShownHit.of(repo, hit, code, hit.signals or [], query)
    return SearchView(
        hits=[shown[place] for place in sorted(shown)],
        total=found.total,
        match=found.match,
        is_fresh=scope.is_fresh,
    )


def _snippets(context: Context, hits: Sequence[Hit]) -> list[list[CodeLine]]:
    return highlighted(
        context, [Excerpt(h.path, {row.line: row.text for row in h.snippet or ()}) for h in hits]
    )


def ask(scope: RequestScope, repo: Registration | None, arguments: dict[str, Any]) -> Result:
    home = repo or scope.registered.sole()
    answer = dispatch(scope, AskCode(**arguments), home.root).result
    assert isinstance(answer, AskCodeResult)
    groups = [list(runs) for _, runs in groupby(answer.evidence, lambda e: (e.role, e.symbol))]

    def gather(context: Context) -> AskView:
        codes = highlighted(context, list(map(_excerpt, groups)))
        return AskView(
            repo=home.id,
            origins=origins_of(context, (item.path for item in answer.evidence)),
            answer=answer,
            quoted=[
                Quotation(heading=answer.heading_of(runs[0]), first=runs[0], code=code)
                for runs, code in zip(groups, codes, strict=True)
            ],
            is_fresh=scope.is_fresh,
        )

    view = answer_with_libraries(scope, home.root, gather)
    view.warnings = answer.warnings
    return view


def _excerpt(runs: Sequence[Evidence]) -> Excerpt:
    rows = (row for run in runs for row in enumerate(run.source.split("\n"), run.start_line))
    return Excerpt(runs[0].path, dict(sorted(rows)))
