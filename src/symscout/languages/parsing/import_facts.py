"""Read a file's imports: the names that they bind, and the places where they name things."""

import re
from typing import Final, NamedTuple

from tree_sitter import Node

from symscout.core import expressions as x
from symscout.core.expressions import Expr
from symscout.core.facts import Inclusion
from symscout.core.symbols import qualified
from symscout.languages.parsing.grammar import Captures, Pattern
from symscout.languages.parsing.outline import Outline
from symscout.languages.parsing.scopes import Scope, Scopes
from symscout.languages.parsing.source import NestedSpans, key_of
from symscout.languages.semantics import Semantics

_SEPARATOR: Final = re.compile(r"::|[./\\:]")
# Go puts a major version after a package's name.
_VERSION: Final = re.compile(r"v\d+")
_NO_LIST: Final[Captures] = {}


class Import(NamedTuple):
    scope: Scope
    # The name that it binds; empty for a wildcard, and None if it binds nothing.
    name: str | None
    target: Expr
    is_passed_on: bool
    # Each node that names something, with what it names.
    sites: list[tuple[Node, Expr]]
    span: tuple[int, int]
    # It has no alias, so the name that it binds was taken from the module's address.
    is_implied: bool
    inclusion: Inclusion | None


_Aliases = dict[tuple[Scope, str], Import]


def read_imports(outline: Outline, scopes: Scopes, semantics: Semantics) -> list[Import]:
    groups = []
    for captures in outline.each("import.group"):
        node = captures["import.group"][0]
        groups.append((node.start_byte, node.end_byte, _text(outline, captures["module"])))
    prefixes = _prefixes(sorted(groups))
    imports = []
    seen: set[int] = set()
    aliases: _Aliases = {}
    for pattern, captures in _matches(outline):
        subject = captures[pattern.subject][0]
        last = (captures.get("name") or captures.get("module") or [subject])[0]
        if (key := key_of(last)) not in seen:
            seen.add(key)
            prefix, module = prefixes.at(last.start_byte), _text(outline, captures.get("module"))
            module = f"{prefix}::{module}" if prefix and module else prefix or module
            scope = scopes.at(subject.start_byte)
            if semantics.flat_modules:
                module = _unaliased(module, scope, subject.start_byte, aliases)
            imports.append(found := _import(outline, scope, pattern, captures, module, semantics))
            if semantics.flat_modules and found.name and pattern.subject == "import.module":
                aliases[scope, found.name] = found
    return imports


def _matches(outline: Outline) -> list[tuple[Pattern, Captures]]:
    """A `listed` name is completed by the statement around it, and is no import without one."""
    statements = [(each["import.list"][0], each) for each in outline.each("import.list")]
    spans = [(node.start_byte, node.end_byte, each) for node, each in statements]
    lists = NestedSpans(sorted(spans, key=lambda span: span[0]), _NO_LIST)
    found = []
    for pattern, captures in outline.matching("import."):
        if "listed" in pattern.settings:
            if around := lists.at(captures["name"][0].start_byte):
                whole = {"module": around["module"], pattern.subject: around["import.list"]}
                found.append((pattern, captures | whole))
        elif pattern.subject not in ("import.group", "import.list"):
            found.append((pattern, captures))
    return found


def _unaliased(module: str, scope: Scope, offset: int, aliases: _Aliases) -> str:
    """An import may start with a name that an alias above it has bound."""
    head, dot, rest = module.partition(".")
    around: Scope | None = scope
    while around:
        if (alias := aliases.get((around, head))) and alias.span[1] <= offset:
            return f"{alias.target[1]}{dot}{rest}"
        around = around.outer
    return module


def _prefixes(groups: list[tuple[int, int, str]]) -> NestedSpans[str]:
    """For `use a::{b::{c}}`: what stands before the names at each offset."""
    spans: list[tuple[int, int, str]] = []
    around: list[tuple[int, int, str]] = []
    for start, end, text in groups:
        around = [span for span in around if span[1] > start]
        around.append((start, end, f"{around[-1][2]}::{text}" if around else text))
        spans.append(around[-1])
    return NestedSpans(spans, "")


def _import(
    outline: Outline,
    scope: Scope,
    pattern: Pattern,
    captures: Captures,
    module: str,
    semantics: Semantics,
) -> Import:
    settings, subject = pattern.settings, captures[pattern.subject][0]
    name = _text(outline, captures.get("name")).removesuffix(":") or settings.get("name")
    alias = _text(outline, captures.get("alias")) or settings.get("alias")
    target = whole = _module(module, scope, semantics, "lexical" in settings)
    sites = [(captures["module"][-1], whole)] if "module" in captures else []

    bound: str | None = None
    if pattern.subject == "import.all":
        bound = ""
    elif name:
        target = (x.MEMBER, whole, name, x.WANT_ANY) if module else Scopes.path(name, scope.context)
        sites += [(node, target) for node in (captures.get("name") or captures.get("alias") or [])]
        bound = x.EXCLUDED + name if "excluded" in settings else alias or name
    elif pattern.subject == "import.module":
        segments = [s for s in _SEPARATOR.split(module) if s and not _VERSION.fullmatch(s)] or [""]
        bound = alias or segments[-1] or None
        if not alias and "binds-first" in settings:
            bound, target = segments[0], _module(segments[0], scope, semantics)
    is_passed_on = semantics.passes_on_wildcards or "re-export" in settings
    is_implied = pattern.subject == "import.module" and not alias
    inclusion = None
    if pattern.subject == "import.only" and semantics.imports.reads_inclusions:
        inclusion = Inclusion(scope.module, module, _text(outline, captures.get("value")))
    elif "project-wide" in settings:
        address = qualified(module, name or "")
        inclusion = Inclusion("", alias, address) if alias else Inclusion("", address)
    span = subject.byte_range
    return Import(scope, bound, target, is_passed_on, sites, span, is_implied, inclusion)


def _module(text: str, scope: Scope, semantics: Semantics, is_lexical: bool = False) -> Expr:
    text = scope.spelt_out(text, semantics)
    is_lexical = is_lexical or semantics.lexical_imports
    if not (is_lexical or (semantics.relative_type_imports and text[:1].isupper())):
        return (x.MODULE, text)
    segments = [segment for segment in _SEPARATOR.split(text) if segment]
    if segments and segments[0] in semantics.self_names:
        del segments[0]
    return x.wanting(Scopes.path(".".join(segments), scope.context, x.WANT_TYPE), x.WANT_TYPE)


def _text(outline: Outline, nodes: list[Node] | None) -> str:
    if not nodes:
        return ""
    return "".join(outline.source.text(nodes[0].start_byte, nodes[-1].end_byte).split()).strip(
        "\"'`<>"
    )
