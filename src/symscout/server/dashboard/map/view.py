"""Which files a map counts, and which folder or file it opens."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.files import FileRecord, Role
from symscout.history.log import Log
from symscout.languages.registry import ENV, PLAIN_TEXT
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.architecture.rows import ReportOptions
from symscout.operations.framework.base import Result
from symscout.server.dashboard.map.folders import folder_map
from symscout.server.dashboard.map.model import Crumb, Extent, MapView, ShowMap
from symscout.server.dashboard.map.symbols import FileMap
from symscout.server.dashboard.map.tree import Leaf, Part, Steps, forks
from symscout.server.dashboard.views import checked
from symscout.storage.registrations import Registration
from symscout.view.context import Context

_EXTENTS: tuple[Extent, ...] = get_args(Extent)
_SOURCE, _TESTS = "source", "tests and examples"


def module_map(scope: RequestScope, repo: Registration | None, arguments: dict[str, Any]) -> Result:
    gather = partial(map_of, request=checked(scope, ShowMap(**arguments)))
    return scope.answer((repo or scope.registered.sole()).root, gather, needs_all=True)


def map_of(context: Context, request: ShowMap) -> MapView:
    here = _files_at(context, request.path)
    if not here:
        return MapView(extent=request.extent, days=request.days, warnings=context.warnings)
    categories = set(map(_category, here))
    wider = _EXTENTS[_EXTENTS.index(request.extent) :]
    extent = next(each for each in wider if any(_admits(each, category) for category in categories))
    options = ReportOptions(days=request.days, exclude_tests=extent == "source")
    log, ignored = options.log(context), options.ignored_symbols(context)
    files = {
        file.path: _leaf(file, log)
        for file in context.index.indexed_files
        if _admits(extent, _category(file))
    }
    leaves = list(files.values())
    part = asked = Part([files[file.path] for file in here if file.path in files])
    view = MapView(extent=extent, days=request.days)
    if not request.path and (part := asked.dominant()) is not asked:
        view.share = part.lines / asked.lines
    view.crumbs = _crumbs(forks(part.steps, leaves))
    near = _files_at(context, "/".join(part.steps)) if view.share else here
    view.left_out = Counter(
        category for category in map(_category, near) if not _admits(extent, category)
    )
    if part.is_leaf:
        file_map = FileMap(context, "/".join(part.steps), log, ignored)
        symbol = file_map.find(request.within)
        view.unit = "symbol"
        view.crumbs += file_map.crumbs(symbol)
        view.nodes, view.links = file_map.graph(symbol, leaves)
    else:
        view.nodes, view.links = folder_map(context.index, part, leaves, ignored)
    view.warnings = context.warnings
    return view


def _files_at(context: Context, path: str) -> list[FileRecord]:
    files = context.index.indexed_files
    if path in ("", "."):
        return files
    folder = f"{path.rstrip('/')}/"
    if found := [file for file in files if f"{file.path}/".startswith(folder)]:
        return found
    hint = "It may have been moved or deleted."
    raise SymscoutError(ErrorCode.NOT_FOUND, f"No indexed file or folder is named {path}.", hint)


def _category(file: FileRecord) -> str:
    if file.role & (Role.PROSE | Role.DATA) or file.language in (PLAIN_TEXT, ENV):
        return "documents and data"
    if file.role & (Role.GENERATED | Role.VENDORED):
        return "generated and vendored code"
    if file.language in ("css", "scss", "html"):
        return "styles and pages"
    return _TESTS if file.role else _SOURCE


def _admits(extent: Extent, category: str) -> bool:
    return extent == "all" or category == _SOURCE or (extent, category) == ("tests", _TESTS)


def _leaf(file: FileRecord, log: Log | None) -> Leaf:
    hashes = frozenset(each.hash for each in log.by_path.get(file.path, ())) if log else None
    return Leaf(tuple(file.path.split("/")), file.lines, hashes)


def _crumbs(way: Sequence[Steps]) -> list[Crumb]:
    return [
        Crumb(name="/".join(steps[len(above) :]), path="/".join(steps) or ".")
        for above, steps in zip([(), *way], way, strict=False)
    ]
