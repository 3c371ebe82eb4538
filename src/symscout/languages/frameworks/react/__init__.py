"""React: the wrappers around components, and the hooks and Zustand stores that hand out actions."""

from symscout.core.edges import Reason
from symscout.languages.frameworks.spec import Framework, ReferenceQuery

_GRAMMARS = ("javascript", "typescript", "tsx")
_WRAPPERS = (
    r"(?:memo|forwardRef|lazy|dynamic|loadable|observer|styled|connect|defineAsyncComponent)[(<]"
    r"|with[A-Z]\w*\(|Object\.assign\([A-Z]|useCallback\(\w+,"
)
_HOOKS = (
    r"function use[A-Z]|const use[A-Z]|\} = use[A-Z]|\.getState\(\)|\} = get\(\)|renderHook"
    r"|use[A-Z]\w*\(\s*(?:\w+, |useShallow\(\s*)?\(?\w+\)? =>"
)

FRAMEWORK = Framework(
    "react",
    references=(
        ReferenceQuery(_GRAMMARS, _WRAPPERS, Reason.REACT),
        ReferenceQuery(_GRAMMARS, _HOOKS, Reason.STORE, "hooks.scm"),
    ),
)
