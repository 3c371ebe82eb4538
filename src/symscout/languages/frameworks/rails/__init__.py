"""Rails."""

from symscout.core.edges import Reason
from symscout.languages.frameworks.spec import (
    Framework,
    ReferenceQuery,
    ResourceAction,
    ResourceStyle,
    RouteQuery,
)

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
_CLUE = (
    r"(?m)^[ \t]*(?:(?:skip_|prepend_|append_)?(?:before|after|around)_|validate|belongs_to|has_"
    r"|scope\b|delegate|rescue_from|helper_method|layout\b|set_callback)"
    r"|\ball\.|\.(?:where|find_|all\b|order|includes|joins|reload|perform_|deliver)|Mailer"
    r"|\b(?:create|build(?:_stubbed)?)[!( ]"
)

FRAMEWORK = Framework(
    "rails", routes=_ROUTES, references=(ReferenceQuery(("ruby",), _CLUE, Reason.RAILS),)
)
