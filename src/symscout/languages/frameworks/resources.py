"""Routes by convention, as in Rails: `resources :posts`, and handlers named like `posts#show`."""

import re
from collections.abc import Iterator

from symscout.core.routing import Entry, Handler, Path, Pointer, RouteKind
from symscout.languages.frameworks.route_expressions import Found, RouteExpressionReader

# An action's methods, whether it is about one member, and what its path ends in.
_ACTIONS = {
    "index": (("GET",), False, ""),
    "create": (("POST",), False, ""),
    "new": (("GET",), False, "new"),
    "show": (("GET",), True, ""),
    "edit": (("GET",), True, "edit"),
    "update": (("PATCH", "PUT"), True, ""),
    "destroy": (("DELETE",), True, ""),
}


class Resources:
    def __init__(self, expr_reader: RouteExpressionReader, routers: list[Found]) -> None:
        self._expr_reader = expr_reader
        self._blocks = sorted(
            (match for match in routers if "body" in match.parts),
            key=lambda match: match.node.start_byte,
        )

    def prefix(self, resource: Found) -> tuple[Path, ...]:
        """What goes before the routes in its block."""
        name = self._text(resource, "path")
        if "singular" in resource.settings:
            return (Path(name),)
        return (Path(f"{name}/:{_singular(name)}_id"),)

    def placed(self, match: Found, paths: tuple[Path, ...]) -> tuple[Path, ...]:
        """Paths on a member or on the collection, as seen from the prefix of their resource."""
        resource = self._resource_around(match)
        if resource is None or "singular" in resource.settings:
            return paths
        step = "../:id" if match.settings["on"] == "member" else ".."
        return tuple(path._replace(text=f"{step}/{path.text}".rstrip("/")) for path in paths)

    def entries(self, resource: Found, owner: Pointer) -> Iterator[Entry]:
        name, is_singular = self._text(resource, "path"), "singular" in resource.settings
        listed = {
            part: re.findall(r"\w+", self._expr_reader.code(resource.parts[part]))
            for part in ("only", "except")
            if part in resource.parts
        }
        line = resource.node.start_point.row + 1
        for action, (methods, is_member, suffix) in _ACTIONS.items():
            is_wanted = action in listed.get("only", _ACTIONS) and action not in listed.get(
                "except", ()
            )
            if is_wanted and not (is_singular and action == "index"):
                member = ":id" if is_member and not is_singular else ""
                path = Path("/".join(filter(None, (name, member, suffix))))
                handler = self._handler(resource, self._controller(resource), action)
                yield Entry(RouteKind.ROUTE, owner, "", methods, (path,), line, line, handler)

    def action(self, route: Found) -> Handler:
        """The one that a route names; else its path names one, of the resource around it."""
        controller, _, action = self._text(route, "handler").rpartition("#")
        if "handler" in route.parts and not action.isidentifier():
            return Handler(self._expr_reader.code(route.parts["handler"]))
        if not action:
            controller, _, action = self._text(route, "path").strip("/").rpartition("/")
        resource = self._resource_around(route)
        controller = controller or self._text(route, "controller")
        controller = controller or (self._controller(resource) if resource else "")
        return self._handler(route, controller, action) if controller else Handler()

    def _resource_around(self, match: Found) -> Found | None:
        return next((b for b in reversed(self._around(match)) if b.subject == "resource"), None)

    def _controller(self, resource: Found) -> str:
        plural = "s" * ("singular" in resource.settings)
        return self._text(resource, "controller") or self._text(resource, "path") + plural

    def _handler(self, route: Found, controller: str, action: str) -> Handler:
        modules = [
            self._text(block, "module") or self._text(block, "path") * ("module" in block.settings)
            for block in (*self._around(route), route)
        ]
        written = "/".join(filter(None, (*modules, controller)))
        name = written.title().replace("_", "").replace("/", ".")
        return Handler(f"{written}#{action}", name=f"{name}Controller.{action}")

    def _around(self, match: Found) -> list[Found]:
        offset = match.node.start_byte
        return [b for b in self._blocks if b.parts["body"].start_byte <= offset < b.node.end_byte]

    def _text(self, match: Found, part: str) -> str:
        paths = self._expr_reader.paths(match.parts[part]) if part in match.parts else []
        return paths[0].text if paths else ""


def _singular(name: str) -> str:
    return re.sub(r"(?<=ss|sh|ch)es$|(?<=x)es$|s$", "", re.sub("ies$", "y", name))
