"""Django."""

from symscout.core.edges import Reason
from symscout.languages.frameworks.spec import (
    ControllerStyle,
    Framework,
    ReferenceQuery,
    RouteQuery,
)

FRAMEWORK = Framework(
    "django",
    routes=RouteQuery(
        "python",
        r"django\.(?:conf\.)?urls|rest_framework|ViewSet",
        keeps_slash=True,
        controllers=ControllerStyle(needs_mount=True, tokens=(("lookup", "pk"),)),
    ),
    references=(ReferenceQuery(("python",), r"django|\.objects\b", Reason.DJANGO),),
)
