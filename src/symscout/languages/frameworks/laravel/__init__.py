"""Laravel."""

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
    ResourceAction("create", ("GET",), suffix="create"),
    ResourceAction("store", ("POST",)),
    ResourceAction("show", ("GET",), is_member=True),
    ResourceAction("edit", ("GET",), is_member=True, suffix="edit"),
    ResourceAction("update", ("PUT", "PATCH"), is_member=True),
    ResourceAction("destroy", ("DELETE",), is_member=True),
)

FRAMEWORK = Framework(
    "laravel",
    references=(
        ReferenceQuery(("php",), r"Illuminate\\|\\(?:Models?|Jobs)\b|::dispatch", Reason.LARAVEL),
    ),
    routes=RouteQuery(
        "php",
        r"Route::|withRouting\(",
        file_prefixes=(("routes/api.php", "api"),),
        resources=ResourceStyle(_ACTIONS, "{%s}"),
    ),
)
