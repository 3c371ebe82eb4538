"""What a page shows, gathered from several operations in one request."""

from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel, Field

from symscout.core.relations import grouped
from symscout.core.symbols import PASSAGES
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.base import Request, Result, SymbolRow
from symscout.operations.framework.dispatch import check_lengths, dispatch
from symscout.operations.graph.calls import (
    GetCallHierarchy,
    GetCallHierarchyResult,
    get_call_hierarchy,
)
from symscout.operations.read.card_rows import Card
from symscout.operations.read.cards import GetSymbolCard, get_symbol_card
from symscout.operations.repositories.index import GetIndexStats
from symscout.operations.repositories.search_all import SearchAcrossRepos, search_across_repos
from symscout.operations.search.explain import ExplainSearch, Term, explain_search
from symscout.operations.search.search import Hit, SearchCode, search_code
from symscout.server.dashboard.listings import CodeLine, listing, snippets
from symscout.storage.registrations import Registration
from symscout.view.context import Context
from symscout.view.lookup import find_symbol

RequestT = TypeVar("RequestT", bound=Request[Result])

_MOST_CALLS = 200


class ShownHit(BaseModel):
    repo: str
    hit: Hit
    code: list[CodeLine]
    signals: list[Term]


class SearchView(Result):
    hits: list[ShownHit]
    total: int


class SymbolView(Result):
    symbol: SymbolRow
    code: list[CodeLine]
    # A passage, such as a file's top level, has none of these.
    card: Card | None = None
    callers: GetCallHierarchyResult | None = None
    callees: GetCallHierarchyResult | None = None


class ShowSymbol(Request[SymbolView]):
    symbol: str = Field(min_length=1)


def search(scope: RequestScope, repo: Registration | None, arguments: dict[str, Any]) -> Result:
    if repo is None:
        return _search_all(
            scope, SearchAcrossRepos(**arguments | {"context": "snippets", "explain": True})
        )
    asked = _checked(scope, ExplainSearch(**arguments))

    def gather(context: Context) -> SearchView:
        found = search_code(context, SearchCode(**arguments | {"context": "snippets"}))
        signals = {scored.id: scored.signals for scored in explain_search(context, asked).hits}
        hits = [
            ShownHit(repo=repo.id, hit=hit, code=code, signals=signals.get(hit.id, []))
            for hit, code in zip(found.hits, snippets(context, found.hits), strict=True)
        ]
        return SearchView(hits=hits, total=found.total, warnings=context.warnings)

    return scope.answer(repo.root, gather)


def _search_all(scope: RequestScope, request: SearchAcrossRepos) -> SearchView:
    found = search_across_repos(scope, _checked(scope, request))
    places = grouped((hit.repo_path, place) for place, hit in enumerate(found.hits))
    shown: dict[int, ShownHit] = {}
    for path, own in places.items():
        repo, hits = scope.registered.find(path), [found.hits[place] for place in own]
        codes = scope.answer(repo.root, partial(snippets, hits=hits))
        for place, hit, code in zip(own, hits, codes, strict=True):
            shown[place] = ShownHit(repo=repo.id, hit=hit, code=code, signals=hit.signals or [])
    return SearchView(hits=[shown[place] for place in sorted(shown)], total=found.total)


def symbol(scope: RequestScope, repo: Registration | None, arguments: dict[str, Any]) -> Result:
    asked = _checked(scope, ShowSymbol(**arguments))

    def gather(context: Context) -> SymbolView:
        found = find_symbol(context, asked.symbol)
        code = listing(context, found.path, found.comment_line, found.end_line)
        view = SymbolView(symbol=SymbolRow.of(found), code=code)
        if found.kind not in PASSAGES:
            (card,) = get_symbol_card(context, GetSymbolCard(symbol=[found.id])).cards
            assert isinstance(card, Card)
            calls = partial(GetCallHierarchy, symbol=found.id, limit=_MOST_CALLS, callbacks=True)
            view.card = card
            view.callers = get_call_hierarchy(context, calls(direction="callers"))
            view.callees = get_call_hierarchy(context, calls(direction="callees"))
        view.warnings = context.warnings
        return view

    return scope.answer((repo or scope.registered.sole()).root, gather)


def stats(scope: RequestScope, repo: Registration | None, arguments: dict[str, Any]) -> Result:
    return dispatch(scope, GetIndexStats(**arguments), repo.root if repo else None).result


def _checked(scope: RequestScope, request: RequestT) -> RequestT:
    check_lengths(request, scope.preferences.settings(None).max_query_chars)
    return request
