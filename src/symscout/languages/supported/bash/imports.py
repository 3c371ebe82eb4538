"""Find a sourced script from the part of its path that is written out."""

import posixpath

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.paths import closest
from symscout.languages.imports import ImportRule, Target, any_of

# Everything up to the end of the last segment that holds an expansion.
_COMPUTED = lazy_pattern(r".*[$)}`][^/]*/?")


class BashImports(ImportRule):
    def locate(self, module: str, importer: str) -> Target | None:
        tail = _COMPUTED.sub("", module.replace('"', ""))
        if not tail or tail.startswith(("/", "~")):
            return None
        # Bats' `load` leaves the extension out.
        for name in (tail, f"{tail}.bash"):
            beside = posixpath.join(posixpath.dirname(importer), name)
            anywhere = posixpath.normpath(f"/{name}").lstrip("/")
            others = closest(self.layout.ending_with(anywhere), importer)
            if found := any_of(self.layout.existing([beside])) or any_of(others):
                return found
        return None
