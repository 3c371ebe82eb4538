"""What the pages of a file, a symbol and its uses show."""

from functools import partial
from typing import Any

from pydantic import Field

from symscout.core.edges import EdgeKind
from symscout.core.symbols import PASSAGES
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.base import Request, Result, SymbolRow
from symscout.operations.graph.calls import (
    GetCallHierarchy,
    GetCallHierarchyResult,
    get_call_hierarchy,
)
from symscout.operations.graph.hierarchy import GetTypeGraph, GetTypeGraphResult, get_type_graph
from symscout.operations.graph.references import (
    FindReferences,
    FindReferencesResult,
    find_references,
)
from symscout.operations.read.card_rows import Card
from symscout.operations.read.cards import GetSymbolCard, get_symbol_card
from symscout.operations.read.symbols import GetFileSymbols, GetFileSymbolsResult, get_file_symbols
from symscout.server.dashboard.listings import Listing, listing
from symscout.server.dashboard.origins import CodeView, answer_with_libraries, origins_of
from symscout.server.dashboard.views import checked
from symscout.storage.registrations import Registration
from symscout.view.context import Context
from symscout.view.lookup import check_line, find_symbol

_MOST_ROWS = 200
# Those that a card counts.
_USES = [kind for kind in EdgeKind if kind not in (EdgeKind.IMPORT, EdgeKind.OVERRIDE)]


class FileView(CodeView):
    language: str
    source: Listing
    outline: GetFileSymbolsResult


class SymbolView(CodeView):
    symbol: SymbolRow
    source: Listing
    # A passage, such as a file's top level, has none of these.
    card: Card | None = None
    callers: GetCallHierarchyResult | None = None
    callees: GetCallHierarchyResult | None = None
    hierarchy: GetTypeGraphResult | None = None


class UsesView(CodeView):
    uses: FindReferencesResult


class ShowSource(Request[CodeView]):
    # The first line to show, or else one that must be shown.
    start: int = Field(default=0, ge=0)
    line: int = Field(default=0, ge=0)


class ShowFile(ShowSource):
    path: str = Field(min_length=1)


class ShowSymbol(ShowSource):
    symbol: str = Field(min_length=1)


def file(scope: RequestScope, repo: Registration | None, arguments: dict[str, Any]) -> Result:
    asked, home = checked(scope, ShowFile(**arguments)), repo or scope.registered.sole()

    def gather(context: Context) -> FileView:
        outline = get_file_symbols(context, GetFileSymbols(path=asked.path))
        record = context.index.files[outline.path]
        if asked.line:
            check_line(context, record.path, asked.line)
        return FileView(
            repo=home.id,
            origins=origins_of(context, [record.path]),
            language=record.language,
            source=listing(context, record.path, 1, record.lines, asked.start, asked.line),
            outline=outline,
        )

    return answer_with_libraries(scope, home.root, gather)


def symbol(scope: RequestScope, repo: Registration | None, arguments: dict[str, Any]) -> Result:
    asked, home = checked(scope, ShowSymbol(**arguments)), repo or scope.registered.sole()

    def gather(context: Context) -> SymbolView:
        found = find_symbol(context, asked.symbol)
        bounds = found.comment_line, found.end_line
        source = listing(context, found.path, *bounds, asked.start, asked.line)
        view = SymbolView(repo=home.id, symbol=SymbolRow.of(found), source=source)
        rows = [view.symbol]
        if found.kind not in PASSAGES:
            (card,) = get_symbol_card(context, GetSymbolCard(symbol=[found.id])).cards
            assert isinstance(card, Card)
            calls = partial(GetCallHierarchy, symbol=found.id, limit=_MOST_ROWS, callbacks=True)
            view.card = card
            view.callers = get_call_hierarchy(context, calls(direction="callers"))
            view.callees = get_call_hierarchy(context, calls(direction="callees"))
            relatives = GetTypeGraph(symbol=found.id, limit=_MOST_ROWS)
            view.hierarchy = get_type_graph(context, relatives)
            rows += [*view.callers.calls, *view.callees.calls, *view.hierarchy.relatives]
        view.origins = origins_of(context, (row.path for row in rows))
        return view

    return answer_with_libraries(scope, home.root, gather)


def uses(scope: RequestScope, repo: Registration | None, arguments: dict[str, Any]) -> Result:
    asked = checked(scope, FindReferences(**arguments | {"kinds": _USES, "limit": _MOST_ROWS}))
    home = repo or scope.registered.sole()

    def gather(context: Context) -> UsesView:
        found = find_references(context, asked)
        paths = [found.symbol.path, *(row.path for row in found.references)]
        return UsesView(repo=home.id, origins=origins_of(context, paths), uses=found)

    return answer_with_libraries(scope, home.root, gather)
