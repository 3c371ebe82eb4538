"""Run the route queries of the frameworks that a file may use, and sort out what they match."""

import re
from collections.abc import Mapping
from functools import cache

from tree_sitter import Node

from symscout.core.routing import RouteKind
from symscout.languages.frameworks.route_expressions import RouteExpressionReader, RouteMatch, Span
from symscout.languages.frameworks.route_registry import (
    may_have_routes,
    query_language,
    route_query_files,
)
from symscout.languages.parsing.grammar import Grammar, compile_queries
from symscout.languages.parsing.vocabulary import Subjects
from symscout.languages.spec import LanguageSpec

_OF_RESOURCES = ("controller", "module", "only", "except", "key", "shallow")
# `docs/adding-a-language.md` describes them.
_SUBJECTS: Subjects = {
    "route.router": ("path", "body", "name"),
    "route.group": ("receiver", "path", "body", "controller", "module", "shallow"),
    **dict.fromkeys(
        ("route.endpoint", "route.procedure", "route.socket", "route.middleware"),
        ("receiver", "method", "path", "handler"),
    ),
    "route.mount": ("receiver", "path", "child"),
    "route.resource": ("receiver", "names", "body", "controller"),
    "route.detail": ("of", "method", "path", "handler", *_OF_RESOURCES),
    "route.controller": ("path",),
    "route.action": ("method", "path", "child"),
    "route.token": ("value",),
    "route.convention": ("path", "value"),
    "route.variable": ("name", "value"),
    "route.loop": ("key", "name", "value"),
    "route.same": ("value",),
    "route.call": ("value", "handler"),
    "route.function": ("value",),
    "route.module": ("name", "alias"),
}
ENTRY_KINDS = {
    "endpoint": RouteKind.ROUTE,
    "procedure": RouteKind.PROCEDURE,
    "socket": RouteKind.SOCKET,
    "middleware": RouteKind.MIDDLEWARE,
    "mount": None,
}
_ROUTERS = ("router", "group", "resource")
_VERB = re.compile(r"get|post|put|patch|delete|head|options|trace|connect", re.IGNORECASE)
_QUOTED_VERB = re.compile(r"['\"]([A-Z]+)['\"]")
_LONGEST_CHAIN = 32


def find_matches(root: Node, data: bytes, spec: LanguageSpec) -> tuple[list[RouteMatch], str]:
    """The matches, earlier patterns first; and the first framework that the file may use."""
    language = query_language(spec.name)
    if not may_have_routes(data, language):
        return [], ""
    queries = route_query_files(data, language)
    found = [
        RouteMatch(
            pattern.subject.removeprefix("route."),
            framework,
            pattern.settings,
            captures[pattern.subject][0],
            {part: _past_comments(nodes[0]) for part, nodes in captures.items() if nodes},
        )
        for framework, query in (*queries.items(), ("", f"shared/{language}.scm"))
        for pattern, group in _load(spec.grammar, query).match(root, data).by_pattern.items()
        for captures in group
    ]
    return found, next(iter(queries), "")


def _past_comments(node: Node) -> Node:
    """A pattern takes a comment among the arguments for one of them."""
    while node.is_extra and (following := node.next_named_sibling):
        node = following
    return node


@cache
def _load(grammar: str, query: str) -> Grammar:
    return compile_queries(grammar, (query,), _SUBJECTS, below="frameworks")


def routers_and_entries(
    found: list[RouteMatch], forms: Mapping[Span, RouteMatch]
) -> tuple[list[RouteMatch], list[RouteMatch]]:
    """The routers and the entries. The first pattern to match a node wins, and takes details."""
    routers: dict[Span, RouteMatch] = {}
    entries: dict[Span, list[RouteMatch]] = {}
    by_span: dict[Span, list[RouteMatch]] = {}
    for match in found:
        span = match.node.byte_range
        if match.subject in _ROUTERS:
            routers.setdefault(span, match)
        elif match.subject in ENTRY_KINDS:
            same = entries.setdefault(span, [])
            # One pattern matches once for each argument of `use(a, b)`.
            if not same or (match.settings is same[0].settings and "each" in match.settings):
                same.append(match)
        if match.subject in (*_ROUTERS, *ENTRY_KINDS, "controller", "action", "convention"):
            by_span.setdefault(span, []).append(match)
    for detail in (match for match in found if match.subject == "detail"):
        for match in _described(detail, by_span, forms):
            if "replaces" in detail.settings:
                match.parts = match.parts | detail.parts
            else:
                match.parts = detail.parts | match.parts
    return list(routers.values()), [match for same in entries.values() for match in same]


def _described(
    detail: RouteMatch, by_span: Mapping[Span, list[RouteMatch]], forms: Mapping[Span, RouteMatch]
) -> list[RouteMatch]:
    """What matched a detail's own node; with the part `of`, what starts that chain of calls."""
    if "of" not in detail.parts:
        return by_span.get(detail.node.byte_range, [])
    span = detail.parts["of"].byte_range
    for _ in range(_LONGEST_CHAIN):
        if span in by_span or span not in forms or "value" not in forms[span].parts:
            break
        span = forms[span].parts["value"].byte_range
    return by_span.get(span, [])


def methods_of(match: RouteMatch, reader: RouteExpressionReader) -> tuple[str, ...]:
    text = reader.code(node) if (node := match.parts.get("method")) else ""
    if match.subject == "procedure":
        return (text.upper().removeprefix("INTERNAL"),)
    if custom := _QUOTED_VERB.fullmatch(text):
        return (custom[1],)
    default = {"middleware": "USE", "socket": "WS"}.get(match.subject, "ANY")
    verbs = dict.fromkeys(verb.upper() for verb in _VERB.findall(text))
    return tuple(verbs) or (match.settings.get("method") or default,)
