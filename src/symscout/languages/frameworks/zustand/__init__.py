"""Zustand's stores. React's `hooks.scm` reads the selectors through which they are used."""

from symscout.core.edges import Reason
from symscout.languages.frameworks.spec import Framework, ReferenceQuery

# A slice may be in a file of its own.
_CLUE = r"zustand|\(set(?:, get)?\) =>"

FRAMEWORK = Framework(
    "zustand",
    references=(
        ReferenceQuery(("javascript", "typescript", "tsx"), _CLUE, Reason.STORE),
        ReferenceQuery(("typescript", "tsx"), "zustand", Reason.STORE, "typed.scm"),
    ),
)
