"""Symbols that are alive without a reference in any language: entry points, overrides, exports."""

import re
from collections.abc import Callable, Mapping

from symscout.analysis.routing.routes import route_handlers
from symscout.core.symbols import CALLABLES, VALUES, Symbol
from symscout.languages.registry import SPECS
from symscout.languages.semantics import words
from symscout.languages.spec import Visibility
from symscout.storage.snapshot import Snapshot
from symscout.view.graph import graph_of

ENTRY_POINTS = words("main Main init _start default")
# Java and Objective-C have keywords that look like one.
_DECORATOR = re.compile(
    r"(?:(?:^|(?<=[{;]))\s*#?\[|(?<!\S)@(?!(?:interface|implementation|protocol)\Z))"
    r"(?:\w+(?:\.|::))*(\w+)",
    re.MULTILINE,
)
# These change how a symbol is used, but hand it to nobody.
INERT_DECORATORS = words(
    "Deprecated SuppressWarnings cache cached_property classmethod contextmanager dataclass derive "
    "final inline lru_cache property staticmethod"
)
_EXPORT_LIST = re.compile(r"^__all__\b[^=(\n]*[=(]\s*[\[(]?([^\])]*)", re.MULTILINE)
# Where everything is public unless marked, being so is no sign that anyone outside uses it.
_PUBLIC_BY_DEFAULT = frozenset(
    spec.name
    for spec in SPECS
    if spec.visibility in (Visibility.PUBLIC, Visibility.UNLESS_UNDERSCORE)
)


class Roots:
    def __init__(
        self, index: Snapshot, symbols: Mapping[int, Symbol], lines_of: Callable[[str], list[str]]
    ) -> None:
        self._lines_of = lines_of
        self._listed: dict[str, set[str]] = {}
        self._handlers = route_handlers(index)
        graph = graph_of(index)
        self._overriding = graph.overridden.keys() | graph.overrides.keys()
        fields = {(s.parent, s.name): s.key for s in symbols.values() if s.kind in VALUES}
        self._overriding |= {
            key
            for (owner, name), key in fields.items()
            if owner
            and any((base, name) in fields for base in graph.closure(graph.supertypes, [owner]))
        }

    def is_entry_point(self, symbol: Symbol) -> bool:
        """Whether something outside starts here, which also keeps alive all that is around it."""
        return (
            symbol.is_test
            or symbol.key in self._handlers
            or (symbol.kind in CALLABLES and symbol.name in ENTRY_POINTS)
            or not decorators_of(symbol, self._lines_of(symbol.path)) <= INERT_DECORATORS
        )

    def is_dispatched(self, symbol: Symbol) -> bool:
        """Whether it overrides a member of the repository, or is overridden."""
        return symbol.key in self._overriding

    def is_export(self, symbol: Symbol) -> bool:
        """Whether its author offers it to other code, as opposed to not hiding it."""
        if symbol.language not in _PUBLIC_BY_DEFAULT:
            return symbol.exported
        if symbol.path not in self._listed:
            lists = _EXPORT_LIST.findall("\n".join(self._lines_of(symbol.path)))
            self._listed[symbol.path] = set(re.findall(r"\w+", " ".join(lists)))
        return symbol.qualified_name in self._listed[symbol.path]


def decorators_of(symbol: Symbol, lines: list[str]) -> set[str]:
    """The last name of each of its decorators."""
    *above, own = lines[symbol.start_line - 1 : symbol.name_line]
    return set(_DECORATOR.findall("\n".join([*above, own.partition(f" {symbol.name}")[0]])))
