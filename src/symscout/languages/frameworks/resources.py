"""The routes of a REST resource, as in `resources :posts` or `Route::resource('posts', ...)`."""

import re
from collections.abc import Iterator

import inflection

from symscout.core.routing import Entry, Pointer, RouteKind
from symscout.core.strings import Hole, PartialString
from symscout.languages.frameworks.named_handlers import (
    EnclosingRouters,
    NamedHandlers,
    resource_names,
)
from symscout.languages.frameworks.route_expressions import RouteExpressionReader, RouteMatch
from symscout.languages.frameworks.route_registry import ROUTE_QUERIES
from symscout.languages.frameworks.spec import ResourceStyle

_KEY = re.compile(r"""['"]([\w-]+)['"]\s*=>\s*['"]([\w:]+)['"]""")
_HOLE = re.compile(r"\$\{.*?\}")


class Resources:
    def __init__(
        self, expr_reader: RouteExpressionReader, around: EnclosingRouters, handlers: NamedHandlers
    ) -> None:
        self._expr_reader, self._around, self._handlers = expr_reader, around, handlers

    def prefix(self, resource: RouteMatch) -> tuple[PartialString, ...]:
        """What goes before the routes in its block."""
        names = resource_names(resource, self._expr_reader)
        return tuple(_path(self._unnested(resource), self._nested(resource, n)) for n in names)

    def placed(
        self, match: RouteMatch, paths: tuple[PartialString, ...]
    ) -> tuple[PartialString, ...]:
        """Paths on a member or on the collection, as seen from the prefix of their resource."""
        resource = self._resource_around(match)
        if resource is None or "singular" in resource.settings:
            return paths
        name = resource_names(resource, self._expr_reader)[0]
        steps = ["..", self._parameter(resource, name)]
        if match.settings["on"] == "collection":
            own = self._collection(resource, name)
            nesting = self._nesting(resource) if self._is_shallow(resource) else ""
            steps = ["..", _up(own), nesting, own]
        return tuple(path._replace(text=_path(*steps, path.text).text) for path in paths)

    def entries(self, resource: RouteMatch, owner: Pointer) -> Iterator[Entry]:
        line, is_singular = resource.node.start_point.row + 1, "singular" in resource.settings
        only, omitted = self._listed(resource, "only"), self._listed(resource, "except") or []
        omitted += (resource.settings.get("except") or "").split()
        for name in resource_names(resource, self._expr_reader):
            collection = member = self._collection(resource, name)
            if not is_singular:
                own = self._collection(resource, name, is_member=True)
                member = f"{self._unnested(resource)}/{own}/{self._parameter(resource, name)}"
            for action in _style(resource).actions:
                if (only is None or action.name in only) and action.name not in omitted:
                    path = _path(member if action.is_member else collection, action.suffix)
                    handler = self._handlers.of_resource(resource, name, action.name)
                    methods = action.methods
                    yield Entry(RouteKind.ROUTE, owner, "", methods, (path,), line, line, handler)

    def _listed(self, resource: RouteMatch, part: str) -> list[str] | None:
        node = resource.parts.get(part)
        return re.findall(r"\w+", self._expr_reader.code(node)) if node else None

    def _collection(self, resource: RouteMatch, name: str, *, is_member: bool = False) -> str:
        """In `admin/albums.songs`, the songs belong to an album."""
        if "path" in resource.parts:
            return self._expr_reader.text(resource, "path")
        folder, _, nested = name.rpartition("/")
        *parents, own = [nested] if _HOLE.search(name) else nested.split(".")
        if is_member and self._is_shallow(resource):
            parents = []
        steps = [f"{parent}/{self._parameter(resource, parent)}" for parent in parents]
        return _path(folder, *steps, own).text

    def _parameter(self, resource: RouteMatch, name: str, *, is_parent: bool = False) -> str:
        style, name = _style(resource), re.split(r"[./]", name)[-1]
        singular = inflection.singularize(name).replace("-", "_")
        renamed = resource.parts.get("key")
        by_name = dict(_KEY.findall(self._expr_reader.code(renamed))) if renamed else {}
        key = by_name.get(name) if by_name else self._expr_reader.text(resource, "key")
        key = key or style.key or singular
        return style.parameter % (f"{singular}_{key}" if is_parent else key)

    def _nested(self, resource: RouteMatch, name: str) -> str:
        collection = self._collection(resource, name)
        if "singular" in resource.settings:
            return collection
        return f"{collection}/{self._parameter(resource, name, is_parent=True)}"

    def _nesting(self, resource: RouteMatch) -> str:
        """What the resources around one put before it."""
        steps: list[str] = []
        for outer in self._around(resource):
            if outer.subject == "resource":
                steps.insert(0, self._nested(outer, resource_names(outer, self._expr_reader)[0]))
                if self._is_shallow(outer):
                    break
        return "/".join(steps)

    def _unnested(self, resource: RouteMatch) -> str:
        """The members of a shallow resource are not under those around it."""
        return _up(self._nesting(resource)) if self._is_shallow(resource) else ""

    def _is_shallow(self, resource: RouteMatch) -> bool:
        routers = (resource, *self._around(resource))
        marks = [router.parts["shallow"] for router in routers if "shallow" in router.parts]
        is_on = bool(marks) and self._expr_reader.code(marks[0]) != "false"
        return is_on and "singular" not in resource.settings

    def _resource_around(self, match: RouteMatch) -> RouteMatch | None:
        return next((each for each in self._around(match) if each.subject == "resource"), None)


def _style(resource: RouteMatch) -> ResourceStyle:
    style = ROUTE_QUERIES[resource.framework].resources
    assert style, f"{resource.framework} matches resources, and does not say how they expand"
    return style


def _path(*steps: str) -> PartialString:
    text = "/".join(filter(None, (step.strip("/") for step in steps)))
    return PartialString(text, tuple(map(Hole, _HOLE.findall(text))))


def _up(path: str) -> str:
    return "/".join(".." for step in path.split("/") if step)
