"""The types whose values are one of a closed set: enums, unions and sealed hierarchies."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from symscout.core.edges import Edge
from symscout.core.occurrences import Position
from symscout.core.relations import grouped
from symscout.core.switches import Branching, Form, Label
from symscout.core.symbols import TYPES, VALUES, Kind, Symbol
from symscout.languages.registry import SEMANTICS, spec_of
from symscout.view.graph import Graph

SumTypeKind = Literal["enum", "sealed", "union"]
_ENUM_BASE = re.compile(r"(?:^|\.)(?:(?:Int|Str|Repr)?Enum|(?:Int)?Flag|(?:Text|Integer)Choices)$")
_SEALED = re.compile(r"\bsealed\b")
_TAGGED_UNION = re.compile(r"= (?:\w+ )?union ?\(")
# Signs, in a signature, that a definition is worth parsing. A long signature is cut short.
_MAY_BE_UNION = re.compile(r"\||\b(?:Union|Literal)\[|…$|= \($")
_ABSENT = frozenset({"null", "undefined", "None"})


@dataclass(eq=False)
class SumType:
    symbol: Symbol
    kind: SumTypeKind
    # In order of declaration.
    variants: list[str]
    # The variants that a reference to each symbol stands for. Literals have no symbols.
    covered: dict[int, list[str]] = field(default_factory=dict)
    # The field whose literal tells the members of a union apart.
    tag: str = ""


class Files:
    """What is read from files for one request, each at most once."""

    def __init__(self, graph: Graph, text_of: Callable[[str], str]) -> None:
        self.graph = graph
        self.text_of = text_of
        self._branching: dict[str, Branching] = {}
        self._edges: dict[str, dict[Position, list[Edge]]] = {}

    def branching(self, path: str) -> Branching:
        # Imported late: few requests need the grammars.
        from symscout.languages.inspection.switches import read_branching

        if path not in self._branching:
            text = self.text_of(path)
            index = self.graph.index
            spec = spec_of(index.files[path], text) if index.is_safe_to_parse(path) else None
            self._branching[path] = (
                read_branching(text, spec) if spec and spec.switch_queries else Branching()
            )
        return self._branching[path]

    def edges(self, path: str) -> dict[Position, list[Edge]]:
        """A file's edges that lead into the repository, by the place of the name."""
        if path not in self._edges:
            edges = (edge for edge in self.graph.index.edges_in(path) if edge.target)
            self._edges[path] = grouped((site, edge) for edge in edges for site in edge.sites)
        return self._edges[path]

    def target(self, path: str, label: Label) -> int | None:
        edges = self.edges(path).get(label.position)
        return min(edges, key=lambda edge: edge.reason).target if edges else None


def sum_types_in(files: Files) -> list[SumType]:
    """Every sum type with a variant. A union comes once for each way to tell its members apart."""
    symbols = {s.key: s for s in files.graph.index.symbols_of_kind(TYPES | VALUES)}
    found = [
        *_enums(files.graph, symbols),
        *_typed_constants(files, symbols),
        *_sealed(files.graph, symbols),
        *_unions(files, symbols),
    ]
    return [sum_type for sum_type in found if sum_type.variants]


def _enum(symbol: Symbol, members: list[Symbol]) -> SumType:
    names = list(dict.fromkeys(member.name for member in members))
    return SumType(symbol, "enum", names, {member.key: [member.name] for member in members})


def _enums(graph: Graph, symbols: dict[int, Symbol]) -> Iterator[SumType]:
    members = defaultdict(list)
    for symbol in symbols.values():
        if symbol.kind in VALUES and symbol.parent in symbols and not symbol.is_implicit:
            members[symbol.parent].append(symbol)
    derived = {k for k, bases in graph.outside_bases.items() if any(map(_ENUM_BASE.search, bases))}
    derived |= graph.closure(graph.subtypes, derived)
    for key, own in members.items():
        owner = symbols[key]
        if key in derived and owner.kind is Kind.CLASS:
            yield _enum(owner, [m for m in own if m.name[0] != "_" and "=" in m.signature])
        elif _TAGGED_UNION.search(owner.signature):
            yield _enum(owner, [m for m in own if m.kind in (Kind.FIELD, Kind.VARIANT)])
        elif variants := [m for m in own if m.kind is Kind.VARIANT]:
            yield _enum(owner, variants)
        elif owner.kind is Kind.ENUM:
            # A scoped enum's names do not leak, so they are indexed as constants.
            yield _enum(owner, [m for m in own if m.kind is Kind.CONSTANT])


def _typed_constants(files: Files, symbols: dict[int, Symbol]) -> Iterator[SumType]:
    members = defaultdict(list)
    for symbol in symbols.values():
        semantics = SEMANTICS.get(symbol.language)
        if symbol.kind is Kind.CONSTANT and semantics and semantics.constants_as_enums:
            declared = files.branching(symbol.path).constants.get((symbol.name_line, symbol.name))
            # One declared in another package is a use of the type, and no new variant.
            if declared and not declared.qualifier:
                members[files.target(symbol.path, declared)].append(symbol)
    return (_enum(symbols[key], own) for key, own in members.items() if key and key in symbols)


def _sealed(graph: Graph, symbols: dict[int, Symbol]) -> Iterator[SumType]:
    """The variants are the first subtypes, on each way down, that are not sealed themselves."""
    steps = {
        key: [k for k in subtypes if k in symbols]
        for key, subtypes in graph.subtypes.items()
        if key in symbols and _SEALED.search(symbols[key].signature)
    }

    def leaves(key: int) -> list[str]:
        below = [symbols[k] for k in graph.closure(steps, [key]) | {key} if k not in steps]
        return [leaf.name for leaf in sorted(below, key=lambda s: (s.path, s.start_line, s.name))]

    for key in steps:
        covered = {k: leaves(k) for k in graph.closure(steps, [key])}
        yield SumType(symbols[key], "sealed", leaves(key), covered)


def _unions(files: Files, symbols: dict[int, Symbol]) -> Iterator[SumType]:
    for symbol in symbols.values():
        options = list(_options(files, symbols, symbol, set()))
        if len(options) < 2:
            continue
        names = list(dict.fromkeys(label.name for _, label, _ in options))
        if all(label.form is Form.LITERAL for _, label, _ in options):
            yield SumType(symbol, "union", names)
            continue
        covered = {member.key: [label.name] for _, label, member in options if member}
        if len(covered) > 1 and all(label.form is Form.NAME for _, label, _ in options):
            yield SumType(symbol, "union", names, covered)
        tags = [
            files.branching(member.path).tags.get((member.name_line, member.name), {})
            if member
            else files.branching(path).tags.get((label.position[0], label.name), {})
            for path, label, member in options
        ]
        for tag in tags[0]:
            if all(tag in each for each in tags):
                yield SumType(symbol, "union", list(dict.fromkeys(t[tag] for t in tags)), tag=tag)


def _options(
    files: Files, symbols: dict[int, Symbol], union: Symbol, seen: set[int]
) -> Iterator[tuple[str, Label, Symbol | None]]:
    """Each with its file and the type that it names. Unions within the union are spread out."""
    is_alias = union.kind in (Kind.TYPE, Kind.VARIABLE, Kind.CONSTANT)
    if union.key in seen or not (is_alias and _MAY_BE_UNION.search(union.signature)):
        return
    seen.add(union.key)
    for label in files.branching(union.path).unions.get((union.name_line, union.name), ()):
        key = files.target(union.path, label) if label.form is Form.NAME else None
        member = symbols.get(key or 0)
        if member and (inner := list(_options(files, symbols, member, seen))):
            yield from inner
        elif label.name not in _ABSENT:
            yield union.path, label, member if member and member.kind in TYPES else None
