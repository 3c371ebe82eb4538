"""Read the routes that are declared on classes and their methods, and so can be inherited."""

import re
from collections.abc import Iterator

from symscout.core.relations import grouped
from symscout.core.routing import (
    Action,
    Controller,
    Convention,
    Effect,
    Pointer,
    PointerKind,
    Routing,
    Token,
)
from symscout.core.strings import PartialString
from symscout.languages.frameworks.route_expressions import RouteExpressionReader, RouteMatch
from symscout.languages.frameworks.route_matches import methods_of
from symscout.languages.parsing.definitions import Definitions
from symscout.languages.parsing.outline import Outline

_ANY = ("ANY",)
_DEFAULT = re.compile(r'(controller|action|area)(?:Name)?\s*[=:]\s*"(\w+)"')


class ControllerReader:
    def __init__(
        self, outline: Outline, definitions: Definitions, expr_reader: RouteExpressionReader
    ) -> None:
        self._outline, self._definitions, self._expr_reader = outline, definitions, expr_reader

    def added_to(self, routing: Routing, found: list[RouteMatch]) -> Routing:
        def by_definition(subject: str) -> Iterator[tuple[int, list[RouteMatch]]]:
            matches = [match for match in found if match.subject == subject]
            for (slot, _), same in grouped(
                ((self._slot(m), m.framework), m) for m in matches
            ).items():
                if slot:
                    yield slot, same

        return routing._replace(
            controllers=tuple(self._controller(*each) for each in by_definition("controller")),
            actions=tuple(a for each in by_definition("action") for a in self._actions(*each)),
            tokens=tuple(
                Token(slot, match.settings["token"] or "", value)
                for slot, matches in by_definition("token")
                for match in matches
                for value in self._expr_reader.paths(match.parts["value"])[:1]
            ),
            conventions=tuple(self._convention(m) for m in found if m.subject == "convention"),
        )

    def _slot(self, match: RouteMatch) -> int:
        return self._definitions.slot_at(match.node.start_byte)

    def _paths(self, match: RouteMatch) -> tuple[PartialString, ...]:
        if node := match.parts.get("path"):
            return tuple(self._expr_reader.paths(node))
        return (PartialString(path),) if (path := match.settings.get("path")) else ()

    def _controller(self, slot: int, matches: list[RouteMatch]) -> Controller:
        paths = dict.fromkeys(path for match in matches for path in self._paths(match))
        is_marked = any("marks" in match.settings for match in matches)
        return Controller(matches[0].framework, slot, tuple(paths), is_marked)

    def _actions(self, slot: int, matches: list[RouteMatch]) -> Iterator[Action]:
        """An attribute with only a method limits those with only a path, if there are any."""
        if any("excluded" in match.settings for match in matches):
            return
        declared = [match for match in matches if "undeclared" not in match.settings]
        actions = [self._action(slot, match) for match in declared or matches[:1]]
        verbs = [action for action in actions if action.methods != _ANY and not action.paths]
        paths = [action for action in actions if action.methods == _ANY and action.paths]
        if not (verbs and paths):
            yield from actions
            return
        yield from (action for action in actions if action.methods != _ANY and action.paths)
        methods = tuple(method for action in verbs for method in action.methods)
        for action in paths:
            yield action._replace(methods=methods, line=min(action.line, verbs[0].line), child=None)

    def _action(self, slot: int, match: RouteMatch) -> Action:
        site = self._expr_reader.site(child) if (child := match.parts.get("child")) else None
        return Action(
            match.framework,
            slot,
            match.settings.get("name") or "",
            methods_of(match, self._expr_reader),
            self._paths(match),
            self._outline.source.line_at(match.node.start_byte),
            "undeclared" not in match.settings,
            Pointer(PointerKind.EDGE, sites=(site,)) if site else None,
        )

    def _convention(self, match: RouteMatch) -> Convention:
        defaults = dict(_DEFAULT.findall(self._outline.source.text_of(match.node)))
        if token := match.settings.get("token"):
            defaults[token] = self._expr_reader.text(match, "value")
        effect = Effect(match.settings["effect"] or "")
        paths = self._paths(match)
        return Convention(match.framework, effect, paths, defaults)
