"""Rails."""

from symscout.languages.frameworks.spec import Framework, ResourceAction, ResourceStyle, RouteQuery

_ACTIONS = (
    ResourceAction("index", ("GET",)),
    ResourceAction("create", ("POST",)),
    ResourceAction("new", ("GET",), suffix="new"),
    ResourceAction("show", ("GET",), is_member=True),
    ResourceAction("edit", ("GET",), is_member=True, suffix="edit"),
    ResourceAction("update", ("PATCH", "PUT"), is_member=True),
    ResourceAction("destroy", ("DELETE",), is_member=True),
)
_ROUTES = RouteQuery(
    "ruby",
    r"""routes\.(?:draw|append|prepend)|resources :|(?:to:|=>) ['"][\w/]+#\w""",
    resources=ResourceStyle(_ACTIONS, ":%s", key="id"),
)

FRAMEWORK = Framework("rails", routes=_ROUTES)
