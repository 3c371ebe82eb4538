"""Read a file's routers and their entries from the matches of its frameworks' queries."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tree_sitter import Node

from symscout.core.memory import weakly
from symscout.core.routing import (
    Entry,
    Handler,
    Pointer,
    PointerKind,
    Router,
    RouterRole,
    Routing,
)
from symscout.core.strings import PartialString
from symscout.languages.frameworks.controllers import ControllerReader
from symscout.languages.frameworks.named_handlers import NamedHandlers
from symscout.languages.frameworks.resources import Resources
from symscout.languages.frameworks.route_expressions import RouteExpressionReader, RouteMatch
from symscout.languages.frameworks.route_loops import Loops
from symscout.languages.frameworks.route_matches import (
    ENTRY_KINDS,
    find_matches,
    methods_of,
    routers_and_entries,
)
from symscout.languages.parsing.definitions import Definitions
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.source import NestedSpans, outer_first
from symscout.languages.spec import LanguageSpec

_DEEPEST = 64
# The last string or word of an expression, less the folders that lead up and the extension.
_FILE = re.compile(r"""['":](?:\.{0,2}/)*([\w./-]+?)(?:\.php|\.rb)?['"]?[\s)]*$""")


def read_routing(
    root: Node, outline: Outline, definitions: Definitions, spec: LanguageSpec
) -> Routing | None:
    found, framework = find_matches(root, outline.source.data, spec)
    routing = _Reader(outline, definitions, found, framework).read() if found else None
    return routing if routing and any(routing._replace(held={}, tokens=())) else None


class _Reader:
    def __init__(
        self, outline: Outline, definitions: Definitions, found: list[RouteMatch], framework: str
    ) -> None:
        self._outline, self._definitions = outline, definitions
        self._found, self._framework = found, framework
        self._expr_reader = RouteExpressionReader(outline, definitions, found)
        self._routers, self._entries = routers_and_entries(found, self._expr_reader.forms)
        self._positions = {match.node.byte_range: i for i, match in enumerate(self._routers)}
        self._chained = {
            match.node.byte_range: match
            for match in self._entries
            if match.node != match.parts.get("child")
        }
        bodies = [
            (*match.parts["body"].byte_range, position)
            for position, match in enumerate(self._routers)
            if "body" in match.parts
        ]
        self._bodies: NestedSpans[int | None] = NestedSpans(outer_first(bodies), None)
        self._loops = Loops(found, self._expr_reader)
        self._handlers = NamedHandlers(self._expr_reader, weakly(self._around))
        self._resources = Resources(self._expr_reader, weakly(self._around), self._handlers)

    def read(self) -> Routing:
        routers = [self._router(match) for match in self._routers]
        entries = [entry for match in self._entries for entry in self._in_each_iteration(match)]
        for match in self._routers:
            if match.subject == "resource" and (owner := self._owner(match)):
                entries += self._resources.entries(match, owner)
        controllers = ControllerReader(self._outline, self._definitions, self._expr_reader)
        return controllers.added_to(
            _without_unused(routers, entries, dict(self._held())), self._found
        )

    def _around(self, match: RouteMatch) -> list[RouteMatch]:
        """The routers of this file that something is added to, the innermost first."""
        found: list[RouteMatch] = []
        while len(found) < _DEEPEST and (owner := self._owner(match)):
            if owner.kind is not PointerKind.LOCAL:
                break
            found.append(match := self._routers[owner.position])
            if match.subject == "router":
                break
        return found

    def _held(self) -> Iterator[tuple[int, Pointer]]:
        for match in self._found:
            if match.subject in ("variable", "router"):
                name = match.parts.get("name")
                slot = self._expr_reader.slots.get(name.start_byte) if name else None
                slot = 0 if "default" in match.settings else slot
                if slot is not None and (held := self._point(match.parts.get("value", match.node))):
                    yield slot, held

    def _router(self, match: RouteMatch) -> Router:
        is_group = match.subject != "router"
        return Router(
            match.framework,
            RouterRole[
                (match.settings.get("role") or ("tentative" if is_group else "app")).upper()
            ],
            self._resources.prefix(match) if match.subject == "resource" else self._paths(match),
            self._owner(match) if is_group else None,
            self._definitions.slot_at(match.node.start_byte),
            "name" in match.parts,
        )

    def _owner(self, match: RouteMatch) -> Pointer | None:
        """Its receiver; without one, the router in whose body it stands."""
        if receiver := match.parts.get("receiver"):
            return self._point(receiver)
        position = self._bodies.at(match.node.start_byte)
        return None if position is None else Pointer(PointerKind.LOCAL, position)

    def _point(self, start: Node) -> Pointer | None:
        """Follow chains of calls, and variables, back to a router or to a name from elsewhere."""
        node: Node | None = start
        seen = set()
        while node is not None and (span := node.byte_range) not in seen:
            seen.add(span)
            form, entry = self._expr_reader.forms.get(span), self._chained.get(span)
            if span in self._positions:
                return Pointer(PointerKind.LOCAL, self._positions[span])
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
                return Pointer(PointerKind.EDGE, sites=sites) if sites else None
        return None

    def _module(self, form: RouteMatch) -> Pointer | None:
        name = form.parts["name"]
        if "dotted" in form.settings:
            return Pointer(
                PointerKind.MODULE, name=self._expr_reader.text(form, "name").replace(".", "/")
            )
        if "file" in form.settings:
            file = _FILE.search(self._expr_reader.code(name))
            folder = form.settings["file"] or ""
            return Pointer(PointerKind.MODULE, name=folder + file[1]) if file else None
        return Pointer(PointerKind.EDGE, sites=(self._outline.source.position(name.start_byte),))

    def _paths(self, match: RouteMatch) -> tuple[PartialString, ...]:
        paths = self._own_paths(match)
        return self._resources.placed(match, paths) if "on" in match.settings else paths

    def _own_paths(self, match: RouteMatch) -> tuple[PartialString, ...]:
        node = match.parts.get("path")
        if node is None:
            return (PartialString(match.settings.get("path") or ""),)
        if "segments" in match.settings:
            return (self._expr_reader.segments(node),)
        if "key" in match.settings:
            return (PartialString(self._expr_reader.code(node).strip("\"'")),)
        paths = self._expr_reader.paths(node)
        if "regex" in match.settings:
            paths = [p._replace(text=p.text.removeprefix("^").removesuffix("$")) for p in paths]
        if "optional" in match.settings:
            paths = [path.optional() for path in paths]
        return tuple(paths) or (PartialString(),)

    def _in_each_iteration(self, match: RouteMatch) -> Iterator[Entry]:
        reader = self._expr_reader
        for bound in self._loops.iterations(match):
            reader.bound = bound
            given = {
                part: bound.get(reader.code(node), node)
                for part in ("handler", "child")
                if bound and (node := match.parts.get(part))
            }
            yield from self._entries_of(replace(match, parts=match.parts | given))
        reader.bound = {}

    def _entries_of(self, match: RouteMatch) -> Iterator[Entry]:
        settings, parts, kind = match.settings, match.parts, ENTRY_KINDS[match.subject]
        owner = self._owner(match)
        framework = (match.framework or self._framework) if "assumed" in settings else ""
        child = None
        if "folder" in settings:
            child = Pointer(PointerKind.FOLDER, name=match.framework)
        elif node := parts.get("child") or (parts.get("handler") if "mounts" in settings else None):
            child = self._point(node)
        if not (owner or framework) or not (kind or child):
            return
        unless = None
        if "unless-path" in settings:
            unless = next(iter(self._expr_reader.paths(parts["handler"])), None)
        handler = self._expr_reader.handler(parts.get("handler"))
        if "decorates" in settings:
            handler = Handler(slot=self._definitions.slot_at(match.node.start_byte))
        elif "action" in settings:
            handler = self._handlers.action(match)
        elif "callable" in settings:
            handler = self._handlers.callable(match)
        # A call in a chain starts where the chain does, so its own parts say where it is.
        own = [parts[part].start_byte for part in ("method", "path", "handler") if part in parts]
        line_at = self._outline.source.line_at
        yield Entry(
            kind,
            owner,
            framework,
            methods_of(match, self._expr_reader),
            self._paths(match),
            line_at(min(own, default=match.node.start_byte)),
            line_at(match.node.end_byte - 1),
            handler,
            child,
            replaces="replaces" in settings and "path" in parts,
            passes="passes" in settings,
            mounts_controller="controller" in settings,
            unless=unless,
        )


def _without_unused(
    routers: list[Router], entries: list[Entry], held: dict[int, Pointer]
) -> Routing:
    """Drop what only looks like routing: any parameter may be a router, and any call pass one."""
    users = [entry.owner for entry in entries if not entry.passes] + [r.parent for r in routers]
    used = {pointer.position for pointer in users if pointer and pointer.kind is PointerKind.LOCAL}
    kept = [
        i
        for i, r in enumerate(routers)
        if i in used or r.parent or r.role is not RouterRole.TENTATIVE
    ]
    positions = {old: new for new, old in enumerate(kept)}

    def moved(pointer: Pointer | None) -> Pointer | None:
        if pointer is None or pointer.kind is not PointerKind.LOCAL:
            return pointer
        position = positions.get(pointer.position)
        return None if position is None else Pointer(PointerKind.LOCAL, position)

    entries = [e._replace(owner=moved(e.owner), child=moved(e.child)) for e in entries]
    entries = [
        e for e in entries if not e.passes or (e.owner and e.owner.kind is PointerKind.LOCAL)
    ]
    return Routing(
        tuple(routers[i]._replace(parent=moved(routers[i].parent)) for i in kept),
        tuple(entries),
        {slot: pointer for slot, old in held.items() if (pointer := moved(old))},
    )
