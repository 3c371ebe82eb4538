"""Run the queries of the frameworks that a file may use, and read its routers and their entries."""

import re
from collections.abc import Iterator
from functools import cache

from tree_sitter import Node

from symscout.core.routing import (
    Entry,
    Handler,
    Path,
    Pointer,
    Reach,
    RouteKind,
    Router,
    RouterRole,
    Routing,
)
from symscout.languages.frameworks.resources import Resources
from symscout.languages.frameworks.route_expressions import (
    Found,
    RouteExpressionReader,
    Span,
    slot_at,
)
from symscout.languages.frameworks.route_registry import (
    may_use_outside_router,
    query_language,
    routing_frameworks,
)
from symscout.languages.parsing.definitions import Definitions
from symscout.languages.parsing.grammar import Grammar, compile_queries
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.source import NestedSpans
from symscout.languages.parsing.vocabulary import Subjects
from symscout.languages.spec import LanguageSpec

ROUTE_SUBJECTS: Subjects = {
    "route.router": ("path", "body", "name"),
    "route.group": ("receiver", "path", "body"),
    **dict.fromkeys(
        ("route.endpoint", "route.procedure", "route.socket", "route.middleware"),
        ("receiver", "method", "path", "handler"),
    ),
    "route.mount": ("receiver", "path", "child"),
    "route.resource": ("path", "body"),
    "route.detail": ("method", "path", "handler", "only", "except", "controller", "module"),
    "route.variable": ("name", "value"),
    "route.same": ("value",),
    "route.call": ("value", "handler"),
    "route.function": ("value",),
    "route.module": ("name", "alias"),
}
_KINDS = {
    "endpoint": RouteKind.ROUTE,
    "procedure": RouteKind.PROCEDURE,
    "socket": RouteKind.SOCKET,
    "middleware": RouteKind.MIDDLEWARE,
    "mount": None,
}
_VERB = re.compile(r"get|post|put|patch|delete|head|options|trace|connect", re.IGNORECASE)
_QUOTED_VERB = re.compile(r"['\"]([A-Z]+)['\"]")
_VERB_AND_PATH = re.compile(r"([A-Z]+) +(\S*/.*)")


def read_routing(
    root: Node, outline: Outline, definitions: Definitions, spec: LanguageSpec
) -> Routing | None:
    data, language = outline.source.data, query_language(spec.name)
    frameworks = routing_frameworks(data, language)
    if not frameworks and not may_use_outside_router(data, language):
        return None
    queries = [(framework.name, f"{framework.folder}/routes.scm") for framework in frameworks]
    queries.append(("", f"shared/{language}.scm"))
    found = [
        Found(
            pattern.subject.removeprefix("route."),
            framework,
            pattern.settings,
            captures[pattern.subject][0],
            {part: nodes[0] for part, nodes in captures.items() if nodes},
        )
        for framework, query in queries
        for pattern, group in load_route_query(spec.grammar, query)
        .match(root, data)
        .by_pattern.items()
        for captures in group
    ]
    return _Reader(outline, definitions, found, frameworks[0].name if frameworks else "").read()


@cache
def load_route_query(grammar: str, query: str) -> Grammar:
    return compile_queries(grammar, (query,), ROUTE_SUBJECTS, below="frameworks")


def _claim(found: list[Found]) -> tuple[list[Found], list[Found]]:
    """The routers and the entries. The first pattern to match a node wins, and takes details."""
    routers: dict[Span, Found] = {}
    entries: dict[Span, list[Found]] = {}
    for match in found:
        span = match.node.byte_range
        if match.subject in ("router", "group", "resource"):
            routers.setdefault(span, match)
        elif match.subject in _KINDS:
            same = entries.setdefault(span, [])
            # One pattern matches once for each argument of `use(a, b)`.
            if not same or (match.settings is same[0].settings and "each" in match.settings):
                same.append(match)
    for detail in (match for match in found if match.subject == "detail"):
        span = detail.node.byte_range
        for match in filter(None, (routers.get(span), *entries.get(span, ()))):
            match.parts = detail.parts | match.parts
    return list(routers.values()), [match for same in entries.values() for match in same]


class _Reader:
    def __init__(
        self, outline: Outline, definitions: Definitions, found: list[Found], framework: str
    ) -> None:
        self._outline, self._definitions = outline, definitions
        self._found, self._framework = found, framework
        self._expr_reader = RouteExpressionReader(outline, definitions, found)
        self._routers, self._entries = _claim(found)
        self._positions = {match.node.byte_range: i for i, match in enumerate(self._routers)}
        self._chained = {match.node.byte_range: match for match in self._entries}
        bodies = [
            (*match.parts["body"].byte_range, position)
            for position, match in enumerate(self._routers)
            if "body" in match.parts
        ]
        bodies.sort(key=lambda body: (body[0], -body[1]))
        self._bodies: NestedSpans[int | None] = NestedSpans(bodies, None)
        self._resources = Resources(self._expr_reader, self._routers)

    def read(self) -> Routing | None:
        routers = [self._router(match) for match in self._routers]
        entries = [entry for match in self._entries for entry in self._entries_of(match)]
        for match in self._routers:
            if match.subject == "resource" and (owner := self._owner(match)):
                entries += self._resources.entries(match, owner)
        return _without_unused(routers, entries, dict(self._held()))

    def _held(self) -> Iterator[tuple[int, Pointer]]:
        for match in self._found:
            if match.subject in ("variable", "router"):
                name = match.parts.get("name")
                slot = self._expr_reader.slots.get(name.start_byte) if name else None
                slot = 0 if "default" in match.settings else slot
                if slot is not None and (held := self._point(match.parts.get("value", match.node))):
                    yield slot, held

    def _router(self, match: Found) -> Router:
        is_group = match.subject != "router"
        return Router(
            match.framework,
            RouterRole[
                (match.settings.get("standing") or ("tentative" if is_group else "app")).upper()
            ],
            self._resources.prefix(match) if match.subject == "resource" else self._paths(match),
            self._owner(match) if is_group else None,
            slot_at(self._outline, self._definitions, match.node.start_byte),
            "name" in match.parts,
        )

    def _owner(self, match: Found) -> Pointer | None:
        """Its receiver; without one, the router in whose body it stands."""
        if receiver := match.parts.get("receiver"):
            return self._point(receiver)
        position = self._bodies.at(match.node.start_byte)
        return None if position is None else Pointer(Reach.LOCAL, position)

    def _point(self, start: Node) -> Pointer | None:
        """Follow chains of calls, and variables, back to a router or to a name from elsewhere."""
        node: Node | None = start
        seen = set()
        while node is not None and (span := node.byte_range) not in seen:
            seen.add(span)
            form, entry = self._expr_reader.forms.get(span), self._chained.get(span)
            if span in self._positions:
                return Pointer(Reach.LOCAL, self._positions[span])
            if form and form.subject == "module":
                return self._module(form)
            if entry and "receiver" in entry.parts and "passes" not in entry.settings:
                node = entry.parts["receiver"]
            elif form:
                node = form.parts.get("value")
            elif value := self._expr_reader.value_of(node):
                node = value
            else:
                sites = self._expr_reader.origins(node)
                return Pointer(Reach.EDGE, sites=sites) if sites else None
        return None

    def _module(self, form: Found) -> Pointer:
        name = form.parts["name"]
        if "dotted" in form.settings:
            return Pointer(Reach.MODULE, name=self._expr_reader.paths(name)[0].text)
        return Pointer(Reach.EDGE, sites=(self._outline.source.position(name.start_byte),))

    def _paths(self, match: Found) -> tuple[Path, ...]:
        paths = self._own_paths(match)
        return self._resources.placed(match, paths) if "on" in match.settings else paths

    def _own_paths(self, match: Found) -> tuple[Path, ...]:
        node = match.parts.get("path")
        if node is None:
            return (Path(match.settings.get("path") or ""),)
        if "segments" in match.settings:
            return (self._expr_reader.segments(node),)
        if "key" in match.settings:
            return (Path(self._expr_reader.code(node).strip("\"'")),)
        paths = self._expr_reader.paths(node)
        if "regex" in match.settings:
            paths = [Path(text.removeprefix("^").removesuffix("$"), sure) for text, sure in paths]
        return tuple(paths) or (Path(),)

    def _methods(self, match: Found) -> tuple[str, ...]:
        text = self._expr_reader.code(node) if (node := match.parts.get("method")) else ""
        if match.subject == "procedure":
            return (text.upper().removeprefix("INTERNAL"),)
        if custom := _QUOTED_VERB.fullmatch(text):
            return (custom[1],)
        default = {"middleware": "USE", "socket": "WS"}.get(match.subject, "ANY")
        verbs = dict.fromkeys(verb.upper() for verb in _VERB.findall(text))
        return tuple(verbs) or (match.settings.get("method") or default,)

    def _entries_of(self, match: Found) -> Iterator[Entry]:
        settings, parts, kind = match.settings, match.parts, _KINDS[match.subject]
        owner = self._owner(match)
        framework = (match.framework or self._framework) if "assumed" in settings else ""
        child = None
        if "folder" in settings:
            child = Pointer(Reach.FOLDER, name=match.framework)
        elif node := parts.get("child") or (parts.get("handler") if "mounts" in settings else None):
            child = self._point(node)
        if not (owner or framework) or not (kind or child):
            return
        methods, paths = self._methods(match), self._paths(match)
        if both := _VERB_AND_PATH.fullmatch(paths[0].text):
            methods, paths = (both[1],), (paths[0]._replace(text=both[2]),)
        handler = self._expr_reader.handler(parts.get("handler"))
        if "decorates" in settings:
            handler = Handler(slot=slot_at(self._outline, self._definitions, match.node.start_byte))
        elif "action" in settings:
            handler = self._resources.action(match)
        # A call in a chain starts where the chain does, so its own parts say where it is.
        own = [parts[part].start_byte for part in ("method", "path", "handler") if part in parts]
        line_at = self._outline.source.line_at
        yield Entry(
            kind,
            owner,
            framework,
            methods,
            paths,
            line_at(min(own, default=match.node.start_byte)),
            line_at(match.node.end_byte - 1),
            handler,
            child,
            replaces="replaces" in settings and "path" in parts,
            passes="passes" in settings,
        )


def _without_unused(
    routers: list[Router], entries: list[Entry], held: dict[int, Pointer]
) -> Routing | None:
    """Drop what only looks like routing: any parameter may be a router, and any call pass one."""
    users = [entry.owner for entry in entries if not entry.passes] + [r.parent for r in routers]
    used = {pointer.position for pointer in users if pointer and pointer.reach is Reach.LOCAL}
    kept = [
        i
        for i, r in enumerate(routers)
        if i in used or r.parent or r.role is not RouterRole.TENTATIVE
    ]
    positions = {old: new for new, old in enumerate(kept)}

    def moved(pointer: Pointer | None) -> Pointer | None:
        if pointer is None or pointer.reach is not Reach.LOCAL:
            return pointer
        position = positions.get(pointer.position)
        return None if position is None else Pointer(Reach.LOCAL, position)

    entries = [e._replace(owner=moved(e.owner), child=moved(e.child)) for e in entries]
    entries = [e for e in entries if not e.passes or (e.owner and e.owner.reach is Reach.LOCAL)]
    if not (kept or entries):
        return None
    return Routing(
        tuple(routers[i]._replace(parent=moved(routers[i].parent)) for i in kept),
        tuple(entries),
        {slot: pointer for slot, old in held.items() if (pointer := moved(old))},
    )
