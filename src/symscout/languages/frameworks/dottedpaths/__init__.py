"""Python strings that name a symbol by its module's path, as settings and `mock.patch` do."""

from symscout.core.edges import Reason
from symscout.languages.frameworks.spec import Framework, ReferenceQuery

# The end of "a.b.c", "a.B" or "a:b", or a call that takes any path.
_PATH = r"[.:](?:\w++[.:]\w++|[A-Z]\w*+|(?<=\w:)[a-z_]\w*+)['\"]"
_LOADED = r"\(\s*+['\"]\w++\.\w++['\"]"

FRAMEWORK = Framework(
    "dotted paths",
    references=(
        ReferenceQuery(("python",), f"{_PATH}|{_LOADED}", Reason.DOTTED_PATH),
        ReferenceQuery(("python",), _PATH, Reason.PATH_IN_TEXT, "anywhere.scm"),
    ),
)
