"""Read the calls that may send requests. Only the whole repository shows which of them do."""

import re
from collections.abc import Iterator
from itertools import takewhile

from tree_sitter import Node

from symscout.core.http import (
    ANY_OPTION,
    UNKNOWN,
    VERBS,
    Call,
    HttpFacts,
    Instance,
    Parameter,
    Strings,
)
from symscout.core.occurrences import Position
from symscout.core.strings import Hole, PartialString, joined
from symscout.languages.http.clues import ADDRESS_NAME, clues_in, may_make_client
from symscout.languages.http.instances import Instances
from symscout.languages.http.syntax import (
    CallParts,
    ancestors,
    call_parts,
    field,
    is_function,
    keyed_arguments,
    parameters_of,
    unwrapped,
)
from symscout.languages.parsing.definitions import Definitions
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.source import Source, operands
from symscout.languages.spec import LanguageSpec

_KEPT_KEY = re.compile(rf"[0-3]|method|base_?(?i:url)|\w*{ADDRESS_NAME}")
_ANNOTATION = re.compile(r"(?:marker_)?annotation|attribute")
# A Python class, unless it starts as a function that sends a request would, such as `GetJson`.
_CLASS_NAME = re.compile(rf"(?!(?i:{VERBS}|fetch|send|call|do|make|api|http)(?![a-z]))[A-Z]")
_MOCK = re.compile(r"(?i)mock|nock|respx|responses")


def read_http(outline: Outline, definitions: Definitions, spec: LanguageSpec) -> HttpFacts | None:
    family = spec.semantics.family if spec.semantics else ""
    language, data = "java" if spec.name == "java" else family, outline.source.data
    offsets, makes_client = clues_in(data, language), may_make_client(data, language)
    calls: list[Call] = []
    instances: dict[str, Instance] = {}
    default_bases: dict[str, Strings] = {}
    roots = outline.roots[1:] if spec.embeds_scripts else outline.roots[:1]
    for root in roots if offsets or makes_client else ():
        reader = _Reader(outline, definitions, root, language)
        inside = (offset for offset in offsets if root.start_byte <= offset < root.end_byte)
        calls += filter(None, map(reader.call_at, inside))
        calls += reader.bare_annotations()
        if makes_client:
            instances |= reader.instances.exported()
            default_bases |= reader.instances.default_bases()
    found = HttpFacts(tuple(calls), instances, default_bases)
    return _in_template(found, outline.source) if any(found) else None


class _Reader:
    def __init__(
        self, outline: Outline, definitions: Definitions, root: Node, language: str
    ) -> None:
        self._outline, self._definitions, self._root = outline, definitions, root
        self._source, self._is_python = outline.source, language == "python"
        self.instances = Instances(outline.source, root, language)
        self._interfaces: dict[tuple[int, str], Strings | None] = {}

    def call_at(self, offset: int) -> Call | None:
        bracket = self._root.descendant_for_byte_range(offset, offset + 1)
        node = bracket.parent.parent if bracket and bracket.type == "(" and bracket.parent else None
        parts = call_parts(node) if node else None
        if not (node and parts) or (node.parent and node.parent.type == "decorator"):
            return None
        if _ANNOTATION.fullmatch(node.type):
            return self._declared(node, parts)
        nodes = keyed_arguments(parts.arguments, self._source)
        # A function after the path serves it, for a server or for a mock.
        if ("1" in nodes and is_function(nodes["1"])) or parts.name.named_child_count:
            return None
        # Such as `Response("/home")`, of which tests have thousands.
        if "method" not in nodes and self._makes_object(parts):
            return None
        receiver = self._before_verb(parts, nodes)
        if receiver and _MOCK.search(self.instances.code(receiver).partition("(")[0]):
            return None
        arguments = {
            k: self.instances.strings(v) for k, v in nodes.items() if _KEPT_KEY.fullmatch(k)
        }
        if not arguments:
            return None
        if ANY_OPTION in nodes:
            arguments[ANY_OPTION] = ()
        function = self._function_around(node)
        parameters = tuple(self._parameters(function, arguments)) if function else ()
        key = field(function.parent, "key") if function and function.parent else None
        shown = {parameter.shown for parameter in parameters}
        return Call(
            self._definitions.slot_at(offset),
            self.instances.code(parts.name),
            self._source.position(parts.name.start_byte),
            self.instances.of(parts.callee) if parts.callee else Instance(),
            self.instances.of(receiver) if receiver else None,
            {key: _without_steps(strings, shown) for key, strings in arguments.items()},
            parameters,
            self.instances.code(key) if key else "",
        )

    def _makes_object(self, parts: CallParts) -> bool:
        return self._is_python and bool(_CLASS_NAME.match(self.instances.code(parts.name)))

    def _before_verb(self, parts: CallParts, nodes: dict[str, Node]) -> Node | None:
        """The receiver. That of `client.get().uri(path)` is `client`, and it has a method."""
        is_address = self.instances.code(parts.name) == "uri" and parts.receiver
        earlier = call_parts(unwrapped(parts.receiver)) if is_address and parts.receiver else None
        if earlier is None:
            return parts.receiver
        nodes["method"] = earlier.arguments[0] if earlier.arguments else earlier.name
        return earlier.receiver

    def _function_around(self, call: Node) -> Node | None:
        """The outermost one within the definition that holds a call."""
        start = self._outline.nest.at(call.start_byte)
        while start.outer and start not in self._definitions.of_block:
            start = start.outer
        if not start.outer:
            return None
        inside = list(takewhile(lambda node: node.start_byte >= start.start, ancestors(call)))
        return next(filter(is_function, reversed(inside)), None)

    def _parameters(self, function: Node, arguments: dict[str, Strings]) -> Iterator[Parameter]:
        """Those of a function that some arguments are made from."""
        declared = parameters_of(function, self._source)
        first, last = map(self._source.position, function.byte_range)
        holes = {h.shown: h for strings in arguments.values() for s in strings for h in s.holes}
        for shown, hole in holes.items():
            name, site = hole.steps[0] if hole.steps else ("", first)
            if name in declared and first <= site <= last:
                position, default = declared[name]
                is_whole = position is not None and len(hole.steps) == 1
                keys = (str(position), name) if is_whole else (hole.steps[-1][0],)
                yield Parameter(shown, keys, self.instances.strings(default) if default else ())

    def bare_annotations(self) -> Iterator[Call]:
        """Those without brackets, such as `@GetMapping`, which no clue finds."""
        for node in self._outline.nodes("decorator"):
            parts = call_parts(node) if node.type == "marker_annotation" else None
            if parts and (call := self._declared(node, parts)):
                yield call

    def _declared(self, annotation: Node, parts: CallParts) -> Call | None:
        """The request that an annotation declares for a method of an interface."""
        name, clients = self.instances.code(parts.name), self.instances.clients
        client = next((n for n, c in clients.items() if re.fullmatch(c.annotations, name)), "")
        around = [n for n in ancestors(annotation) if n.type.endswith("_declaration") and client]
        if [n.type for n in around[:2]] != ["method_declaration", "interface_declaration"]:
            return None
        if (key := (around[1].id, client)) not in self._interfaces:
            self._interfaces[key] = self._base_of(around[1], clients[client].interface_marks)
        if (base := self._interfaces[key]) is None:
            return None
        nodes = keyed_arguments(parts.arguments, self._source)
        arguments = {"0": self._path_in(nodes)}
        if "method" in nodes:
            arguments["method"] = self.instances.strings(nodes["method"])
        slot = self._definitions.slot_at((field(around[0], "name") or annotation).start_byte)
        site = self._source.position(parts.name.start_byte)
        return Call(slot, name, site, Instance(), Instance(client, base), arguments, ())

    def _path_in(
        self, nodes: dict[str, Node], keys: tuple[str, ...] = ("0", "value", "path", "url")
    ) -> Strings:
        node = next((nodes[key] for key in keys if key in nodes), None)
        return self.instances.strings(node) if node else (PartialString(),)

    def _base_of(self, interface: Node, marks: str) -> Strings | None:
        """None if the interface is no client."""
        if marks and not re.search(rf"@(?:{marks})\b", self._source.text_of(interface)):
            return None
        pieces = [UNKNOWN]
        for parts in filter(None, map(call_parts, operands(operands(interface)[0]))):
            nodes, name = (
                keyed_arguments(parts.arguments, self._source),
                self.instances.code(parts.name),
            )
            if name.endswith("Client"):
                pieces[:1] = self._path_in(nodes, ("url",))[:1] if "url" in nodes else pieces[:1]
                pieces[1:1] = self._path_in(nodes, ("path",))[:1]
            elif name.endswith(("Mapping", "Exchange")):
                pieces += self._path_in(nodes)[:1]
        return (joined(pieces, "/"),)


def _without_steps(strings: Strings, parameters: set[str]) -> Strings:
    """A parameter is filled by callers, so no constant is to be sought for it."""
    return tuple(
        each._replace(
            holes=tuple(Hole(h.shown) if h.shown in parameters else h for h in each.holes)
        )
        for each in strings
    )


def _in_template(facts: HttpFacts, source: Source) -> HttpFacts:
    """Move the calls that were found in a template's translation to their own places."""
    if (translation := source.translation) is None:
        return facts
    written = Source(translation.source)

    def moved(site: Position) -> Position:
        return written.position(translation.origin(source.line_starts[site[0] - 1] + site[1]))

    return facts._replace(calls=tuple(call._replace(site=moved(call.site)) for call in facts.calls))
