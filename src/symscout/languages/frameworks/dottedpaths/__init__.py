"""Python strings that name a symbol by its module's path, as settings and `mock.patch` do."""

from symscout.core.edges import Reason
from symscout.languages.frameworks.spec import Framework, ReferenceQuery

_WORD = r"[\w[:^ascii:]]"
# "a.b.c", "a.B" or "a:b", or a call that takes any path.
_PATH = rf"['\"]{_WORD}+(?:\.{_WORD}+\.|\.[A-Z]|(?:\.{_WORD}+)*:)(?:{_WORD}|[.:])*['\"]"
_LOADED = (
    r"(?:patch|dict|attr|import_\w+|_object|locate|_name|run)"
    rf"\(\s*['\"]{_WORD}+\.{_WORD}+['\"]"
)

FRAMEWORK = Framework(
    "dotted paths",
    references=(
        ReferenceQuery(("python",), f"{_PATH}|{_LOADED}", Reason.DOTTED_PATH, height=2),
        ReferenceQuery(("python",), _PATH, Reason.PATH_IN_TEXT, "anywhere.scm", height=0),
    ),
)
