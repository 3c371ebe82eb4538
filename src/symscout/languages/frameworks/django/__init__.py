"""Django."""

from symscout.core.edges import Reason
from symscout.languages.frameworks.spec import (
    ControllerStyle,
    Framework,
    ReferenceQuery,
    RouteQuery,
)

_MODELS = (
    r"\.(?:objects\b|as_manager|order_by|annotate|\w*_related)|_(?:or_404|MODEL|manager\.)"
    r"|ForeignKey|ToOneField|ToManyField|queryset|(?:\b|_)qs\.|sender=\s*['\"]"
)

FRAMEWORK = Framework(
    "django",
    routes=RouteQuery(
        "python",
        r"django\.(?:conf\.)?urls|rest_framework|ViewSet",
        keeps_slash=True,
        controllers=ControllerStyle(needs_mount=True, tokens=(("lookup", "pk"),)),
    ),
    references=(ReferenceQuery(("python",), _MODELS, Reason.DJANGO),),
)
