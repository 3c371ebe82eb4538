"""A map of a repository, or of the part around a focus, that fits a budget."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Literal

from pydantic import Field

from symscout.analysis.routing.routes import Route, routes_of
from symscout.analysis.structure.importance import Weights, importance_of
from symscout.core import hints
from symscout.core.errors import SymscoutError
from symscout.core.files import FileRecord
from symscout.core.filters import Filter
from symscout.core.routing import RouteKind
from symscout.operations.framework.base import Model, Request, Result, SymbolRow
from symscout.operations.framework.budget import allowed_budget, most_that_fit, room_beside_warnings
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import (
    Line,
    clipped,
    count_of,
    faint,
    place,
    strong,
    to_text,
)
from symscout.operations.rows.routes import RouteRow, route_row
from symscout.search.pipeline import ranked_units, read_query
from symscout.view.context import Context
from symscout.view.lookup import find_symbol
from symscout.view.path_filters import select_paths

View = Literal["overview", "tree", "full"]

# The largest share of the budget that each of these may take from the files.
_FOLDER_SHARE, _ROUTE_SHARE = 0.1, 0.2
_MOST_LANGUAGES = 3
_MOST_HITS = 30
_LONGEST_SIGNATURE = 120
# A folder with more than this share of the source has its subfolders listed too.
_LARGE_FOLDER = 0.5


class MappedFile(Model):
    path: str
    # Most important first; none in the tree view.
    symbols: list[SymbolRow]


class GetRepoMapResult(Result):
    view: View
    # How the focus was read; null without one.
    focus: Literal["path", "symbol", "query"] | None
    # Counts of indexed files: all, and in the commonest languages. A path as focus narrows them.
    indexed_files: int
    languages: dict[str, int]
    # The files below each of the largest folders; in the tree view, below each that is shown.
    folders: dict[str, int]
    # The most important of `total` files of code.
    files: list[MappedFile]
    total: int
    routes: list[RouteRow]
    total_routes: int
    # Whether a greater budget would show more.
    truncated: bool

    def lines(self) -> Iterator[Line]:
        languages = ", ".join(f"{count:,} {name}" for name, count in self.languages.items())
        yield [strong(count_of(self.indexed_files, "file")), f": {languages}" * bool(languages)]
        if self.view == "tree":
            yield from self._tree()
        else:
            if self.folders:
                yield "Folders: " + ", ".join(f"{f}/ {n:,}" for f, n in self.folders.items())
            for file in self.files:
                yield from _signatures(file) if self.view == "full" else [_names(file)]
        if self.routes:
            yield [strong(f"Routes ({len(self.routes):,} of {self.total_routes:,})")]
            for path, rows in groupby(self.routes, lambda row: row.path):
                yield [place(path)]
                yield from map(_route_line, rows)
        if self.truncated:
            shown = f"{len(self.files):,} of {count_of(self.total, 'file')} of code"
            unseen = f", 0 of {count_of(self.total_routes, 'route')}"
            unseen *= bool(self.total_routes and not self.routes)
            yield [faint(f"{shown}{unseen}; raise {hints.argument('budget')} or set a focus")]

    def _tree(self) -> Iterator[Line]:
        names: dict[str, list[str]] = {folder: [] for folder in ("", *self.folders)}
        for file in self.files:
            folder, _, name = file.path.rpartition("/")
            names[folder].append(name)
        if top := names.pop(""):
            yield ", ".join(top)
        # A folder that only leads to one other shares its line, as in `src/main/java/`.
        parts = Counter(folder.rpartition("/")[0] for folder in names)
        shown = {folder for folder in names if names[folder] or parts[folder] != 1}
        for folder in sorted(shown, key=lambda folder: folder.split("/")):
            above = [f"{outer}/" for outer in _folders_of(folder) if outer in shown]
            label = "  " * len(above) + folder.removeprefix(above[-1] if above else "") + "/"
            listed = f" {', '.join(names[folder])}".rstrip()
            yield [place(label), faint(f" ({self.folders[folder]:,})"), listed]


def _names(file: MappedFile) -> Line:
    """Members follow their type, as in `Cart{add, total}`."""
    members: dict[str, list[str]] = {}
    for row in file.symbols:
        owner = row.qualified_name.removesuffix(row.name).removesuffix(".")
        names = members.setdefault(owner or row.name, [])
        names += [row.name] if owner and row.name not in names else []
    told = (name + f"{{{', '.join(inner)}}}" * bool(inner) for name, inner in members.items())
    return [place(file.path), f": {', '.join(told)}" * bool(members)]


def _signatures(file: MappedFile) -> Iterator[Line]:
    yield [place(file.path)]
    ends: list[int] = []
    for row in sorted(file.symbols, key=lambda row: (row.start_line, -row.end_line)):
        ends = [*(end for end in ends if end >= row.end_line), row.end_line]
        signature = clipped(row.signature or row.name, _LONGEST_SIGNATURE)
        yield ["  " * len(ends), faint(str(row.start_line)), f" {signature}"]


def _route_line(row: RouteRow) -> Line:
    handler = f" -> {row.handler.qualified_name}" if row.handler else ""
    doubt = faint("" if row.complete else " (partial path)")
    return [faint(f"  {row.line}"), f" {row.method or row.kind} {row.route}{handler}", doubt]


class GetRepoMap(Request[GetRepoMapResult]):
    focus: str = Field(default="", description="A folder, file, glob, symbol or topic.")
    view: View = Field(default="overview", description="Names, paths alone, or signatures.")
    budget: int = Field(default=1000, ge=50, le=100_000, description="Most tokens in the reply.")


@operation("repo-map", "read", main="focus")
def get_repo_map(context: Context, request: GetRepoMap) -> GetRepoMapResult:
    """Show the most important files, symbols and routes, in all or around a focus."""
    draft = _Draft(context, request)
    budget = allowed_budget(context, request.budget, is_chosen="budget" in request.model_fields_set)
    room = room_beside_warnings(context, budget)

    def size(folders: int = 0, routes: int = 0, entries: int = 0) -> int:
        context.deadline.check()
        return len(to_text(draft.result(folders, routes, entries).lines()))

    if size() > room:
        draft.languages = {}
    most = size() + room * _FOLDER_SHARE
    folders = most_that_fit(lambda n: size(n) <= min(most, room), len(draft.folders))
    most = size(folders) + room * _ROUTE_SHARE
    routes = most_that_fit(lambda n: size(folders, n) <= min(most, room), len(draft.routes))
    entries = most_that_fit(lambda n: draft.has(n) and size(folders, routes, n) <= room, room)
    # Routes get whatever the files have left.
    routes += most_that_fit(
        lambda n: size(folders, routes + n, entries) <= room, len(draft.routes) - routes
    )
    return draft.result(folders, routes, entries)


class _Draft:
    """All that a map could show, each kind in order of importance."""

    def __init__(self, context: Context, request: GetRepoMap) -> None:
        self._index = index = context.index
        self._view = request.view
        self._focus, scope, weights = _read_focus(context, request.focus.strip())
        self._size = len(scope)
        self.languages = dict(Counter(f.language for f in scope).most_common(_MOST_LANGUAGES))
        self._below = Counter(f for file in index.indexed_files for f in _folders_of(file.path))
        is_placed = self._focus in (None, "path")
        self.folders = _largest_folders(scope) if is_placed else []

        importance = importance_of(index)
        ranked = importance.ranked_files(weights)
        self._total = len(ranked)
        self._pending = importance.leading(index, weights)
        if self._view == "tree":
            self._pending = ((index.files_by_id[file_id].path, None) for file_id in ranked)
        self._entries: list[tuple[str, SymbolRow | None]] = []

        routes = list(filter(_is_entry_route, routes_of(index, context.text)))
        if is_placed:
            paths = {f.path for f in scope if not f.role or index.file_ids[f.path] in ranked}
            self.routes = _varied([route for route in routes if route.file in paths])
        else:
            near = set(importance.keys[weights > 0].tolist())
            self.routes = _varied([route for route in routes if route.handler in near])
        self._handlers = index.symbols_by_key({route.handler or 0 for route in self.routes})

    def has(self, count: int) -> bool:
        """Whether there are this many entries. Files are read only as far as is asked."""
        for path, symbol in islice(self._pending, max(count - len(self._entries), 0)):
            self._entries.append((path, SymbolRow.of(symbol) if symbol else None))
        return count <= len(self._entries)

    def result(self, folders: int, routes: int, entries: int) -> GetRepoMapResult:
        files: dict[str, list[SymbolRow]] = {}
        for path, row in self._entries[:entries]:
            files.setdefault(path, []).extend([row] if row else [])
        sizes = dict(self.folders[:folders])
        if self._view == "tree":
            paths = [*files, *(f"{folder}/" for folder in sizes)]
            sizes = {folder: self._below[folder] for path in paths for folder in _folders_of(path)}
        shown = sorted(self.routes[:routes], key=lambda route: (route.file, route.line))
        return GetRepoMapResult(
            view=self._view,
            focus=self._focus,
            indexed_files=self._size,
            languages=self.languages,
            folders=sizes,
            files=[MappedFile(path=path, symbols=rows) for path, rows in files.items()],
            total=self._total,
            routes=[route_row(route, self._handlers.get(route.handler or 0)) for route in shown],
            total_routes=len(self.routes),
            truncated=self.has(entries + 1)
            or routes < len(self.routes)
            or folders < len(self.folders),
        )


def _read_focus(
    context: Context, focus: str
) -> tuple[Literal["path", "symbol", "query"] | None, Sequence[FileRecord], Weights]:
    """The kind of the focus, the files that it selects, and each symbol's weight."""
    index, importance = context.index, importance_of(context.index)
    if context.paths.find(focus) == [""]:
        return None, index.indexed_files, importance.overall()
    is_one_word = len(focus.split()) == 1
    # A plain word is a path only where it is spelt in full.
    if context.paths.exact(focus) is not None or (is_one_word and not focus.isidentifier()):
        only = Filter(path=select_paths(context.paths, focus))
        if files := list(filter(only.admits_file, index.indexed_files)):
            return "path", files, importance.around_files([index.file_ids[f.path] for f in files])
    # A plain word is more often a topic than the name of some field.
    if is_one_word and not (focus.isalpha() and focus.islower()):
        try:
            symbol = find_symbol(context, focus)
        except SymscoutError as error:
            context.warn(f"{error.message} The focus was searched for instead.")
        else:
            parts = context.walker(1).with_parts(symbol)
            seeds = {p.key: 0.3 if p.exported else 0.1 for p in parts} | {symbol.key: 1}
            if (weights := importance.around_symbols(seeds)).any():
                return "symbol", index.indexed_files, weights
    ranking = ranked_units(context, read_query(focus), "hybrid", Filter())
    keys = index.catalog.symbols[ranking.rows[:_MOST_HITS]].tolist()
    # Reversed, so that a symbol with several hits keeps its best.
    seeds = {key: (1 + rank) ** -0.5 for rank, key in reversed(list(enumerate(keys)))}
    return "query", index.indexed_files, importance.around_symbols(seeds)


def _folders_of(path: str) -> list[str]:
    """The folders that contain a path, outermost first."""
    return [path[:end] for end, character in enumerate(path) if character == "/"]


def _largest_folders(files: Sequence[FileRecord]) -> list[tuple[str, int]]:
    """The largest folders with their counts of files. The project's own source weighs most."""
    sizes = Counter(folder for file in files for folder in _folders_of(file.path))
    sources = [file for file in files if not file.role] or files
    own = Counter(folder for file in sources for folder in _folders_of(file.path))
    opened = {"", *(folder for folder, size in own.items() if size > len(sources) * _LARGE_FOLDER)}
    outermost = {folder for folder, size in sizes.items() if size == len(files)} | {""}
    parts = [f for f in sizes if f.rpartition("/")[0] in opened and f not in outermost]
    parts.sort(key=lambda folder: -(own[folder] / len(sources) + sizes[folder] / len(files)))
    return [(folder, sizes[folder]) for folder in parts]


def _is_entry_route(route: Route) -> bool:
    """Whether a route is worth showing. Inline socket handlers, as of `on("close")`, seldom are."""
    if route.method == "EVENT":
        return route.handler is not None
    return route.kind is not RouteKind.MIDDLEWARE


def _varied(routes: list[Route]) -> list[Route]:
    """Take a route from each file in turn, shortest first, so that a few give a fair sample."""
    turns: Counter[str] = Counter()

    def turn(route: Route) -> int:
        turns[route.file] += 1
        return turns[route.file]

    return sorted(sorted(routes, key=lambda route: route.path.count("/")), key=turn)
