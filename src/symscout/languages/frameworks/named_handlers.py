"""Handlers that a route names as text: `posts#show` in Rails, `PostController@show` in Laravel."""

from collections.abc import Callable

import inflection
from tree_sitter import Node

from symscout.core.routing import Handler
from symscout.languages.frameworks.route_expressions import RouteExpressionReader, RouteMatch
from symscout.languages.parsing.source import operands

# The routers that something is added to, the innermost first.
EnclosingRouters = Callable[[RouteMatch], list[RouteMatch]]
_INVOKE = "__invoke"


class NamedHandlers:
    def __init__(self, expr_reader: RouteExpressionReader, around: EnclosingRouters) -> None:
        self._expr_reader, self._around = expr_reader, around

    def action(self, route: RouteMatch) -> Handler:
        """The one that a route names; else its path names one, of the controller around it."""
        text = self._expr_reader.text
        controller, _, action = text(route, "handler").rpartition("#")
        if "handler" in route.parts and not action.isidentifier():
            return self._expr_reader.handler(route.parts["handler"])
        if not action:
            path = text(route, "path").removesuffix("(.:format)").strip("/").replace("-", "_")
            controller, _, action = path.rpartition("/")
        controller = text(route, "controller") or controller
        controller = controller or next(
            filter(None, map(self._controller, self._around(route))), ""
        )
        return self._action(route, controller, action) if controller else Handler()

    def of_resource(self, resource: RouteMatch, name: str, action: str) -> Handler:
        if "callable" in resource.settings:
            return self._method(resource, resource.parts["controller"], action)
        return self._action(resource, self._controller(resource, name), action)

    def _controller(self, router: RouteMatch, name: str = "") -> str:
        if not name and "names" in router.parts:
            name = resource_names(router, self._expr_reader)[0]
        if "singular" in router.settings:
            name = inflection.pluralize(name)
        return self._expr_reader.text(router, "controller") or name

    def _action(self, route: RouteMatch, controller: str, action: str) -> Handler:
        modules = [] if controller.startswith("/") else self._modules(route)
        written = "/".join([*modules, controller.lstrip("/")])
        name = ".".join(map(inflection.camelize, written.split("/")))
        return Handler(f"{written}#{action}", name=f"{name}Controller", member=action)

    def _modules(self, route: RouteMatch) -> list[str]:
        routers = reversed([route, *self._around(route)])
        paths = [
            path
            for router in routers
            if "module" in router.parts
            for path in self._expr_reader.paths(router.parts["module"])
        ]
        return [path.text for path in paths if path.text and not path.holes]

    def callable(self, route: RouteMatch) -> Handler:
        """A class and a method, an invokable class, or a method of the group's controller."""
        node = route.parts.get("handler")
        if node is None or node.byte_range in self._expr_reader.forms:
            is_class = node and self._expr_reader.code(node).endswith("::class")
            return self._method(route, node, _INVOKE) if node and is_class else Handler()
        items = [item for element in operands(node) for item in operands(element)]
        strings = [path.text for path in self._expr_reader.paths(node) if not path.holes]
        if len(items) == 2 and strings:
            return self._method(route, items[0], strings[-1])
        if len(items) == 1 and not strings:
            return self._method(route, items[0], _INVOKE)
        if items or len(strings) != 1:
            return Handler(self._expr_reader.code(node))
        controller, _, action = strings[0].partition("@")
        groups = [group for group in self._around(route) if "controller" in group.parts]
        if groups and not action:
            return self._method(route, groups[0].parts["controller"], controller)
        return self._method_of_named(route, controller, action or _INVOKE)

    def _method(self, route: RouteMatch, controller: Node, action: str) -> Handler:
        if not (sites := self._expr_reader.handler(controller).sites):
            names = self._expr_reader.paths(controller)
            return self._method_of_named(route, names[0].text if names else "", action)
        name = self._expr_reader.code(controller).removesuffix("::class")
        return Handler(f"{name}@{action}", sites=sites, member=action)

    def _method_of_named(self, route: RouteMatch, controller: str, action: str) -> Handler:
        modules = [] if controller.startswith("\\") else self._modules(route)
        steps = "\\".join([*modules, controller]).split("\\")
        return Handler(f"{controller}@{action}", name=".".join(filter(None, steps)), member=action)


def resource_names(resource: RouteMatch, reader: RouteExpressionReader) -> list[str]:
    """Its part `names` is one name, or arguments of which the first few are names."""
    node = resource.parts["names"]
    items = operands(node) if "each" in resource.settings else [node]
    paths = [path for item in items for path in reader.paths(item)]
    return [path.text for path in paths[:1] + [p for p in paths[1:] if not p.holes]] or [""]
