"""The routes of Razor Pages and Blazor, which follow from `@page` and from where files lie."""

import posixpath
import re
from collections.abc import Callable, Iterator

from symscout.analysis.routing.hierarchy import Hierarchy
from symscout.analysis.routing.route import Route, full_path
from symscout.core.routing import RouteKind
from symscout.core.strings import PartialString
from symscout.core.symbols import Kind, Symbol
from symscout.storage.snapshot import Snapshot

_PAGE = re.compile(r"(?:.*?/)??(?:Areas/([^/]+)/)?Pages/(.+)\.cshtml")
_DIRECTIVE = re.compile(r'^\ufeff?[ \t]*@page\b(?:[ \t]+"([^"\n]*)")?', re.MULTILINE)
_HANDLER = re.compile(r"On(Get|Post|Put|Patch|Delete|Head|Options)((?:[A-Z]\w*?)??)(?:Async)?")
_HANDLER_PARAMETER = re.compile(r"\{handler\??\}")


def razor_routes(
    index: Snapshot, hierarchy: Hierarchy, text_of: Callable[[str], str] | None
) -> Iterator[Route]:
    """Without `text_of`, every file that may be a page is taken for one."""
    for file in index.indexed_files:
        page = _PAGE.fullmatch(file.path) if file.path.endswith(".cshtml") else None
        if not (page or file.path.endswith(".razor")):
            continue
        text = text_of(file.path) if text_of else "@page"
        for directive in _DIRECTIVE.finditer(text):
            line, own = text.count("\n", 0, directive.start()) + 1, directive[1] or ""
            folder = ""
            if page and not own.startswith(("/", "~/")):
                is_index = posixpath.basename(page[2]) == "Index"
                folder = f"{page[1] or ''}/{posixpath.dirname(page[2]) if is_index else page[2]}"
            path = full_path(
                "aspnet", [PartialString(folder.strip("/")), PartialString(own.lstrip("~"))]
            )
            route = Route("aspnet", RouteKind.PAGE, "GET", path, file.path, line, None, file.lines)
            yield from _by_handler(route, _methods(index, hierarchy, file.path) if page else [])


def _methods(index: Snapshot, hierarchy: Hierarchy, page: str) -> list[Symbol]:
    """Those of the page's model. One that is overridden is left out."""
    code = f"{page}.cs"
    symbols = index.symbols_in(code) if code in index.file_ids else []
    classes = [each for s in symbols if s.kind is Kind.CLASS for each in hierarchy.lineage(s)]
    methods = [method for each in classes for method in hierarchy.methods_of(each)]
    return list({method.name: method for method in reversed(methods)}.values())


def _by_handler(page: Route, methods: list[Symbol]) -> Iterator[Route]:
    """A page answers GET even if its model has no method for that."""
    bare = page._replace(path=page.path.replace("/{handler?}", "") or "/")
    routes = {("GET", ""): bare}
    for method in methods:
        if (named := _HANDLER.fullmatch(method.name)) and "public" in method.signature.split():
            verb, name = named[1].upper(), named[2]
            path, count = _HANDLER_PARAMETER.subn(name, page.path)
            path = (path if count else f"{path}?handler={name}") if name else bare.path
            routes[verb, name] = page._replace(method=verb, path=path, handler=method.key)
    yield from routes.values()
