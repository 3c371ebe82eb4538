"""PHP's service containers: those of PSR-11, Laravel and Symfony."""

from symscout.core.edges import Reason
from symscout.languages.frameworks.spec import Framework, ReferenceQuery

_ASKED = r"(?:app|resolve|get|make|makeWith)\(\s*[\w\\]+::class|\[[\w\\]+::class\]"

FRAMEWORK = Framework(
    "containers", references=(ReferenceQuery(("php",), _ASKED, Reason.CONTAINER),)
)
