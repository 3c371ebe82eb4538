"""R's namespaces follow the folders, so that a script sees the `R` folder of its project."""

import posixpath
import re
from functools import cached_property

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.paths import closest
from symscout.languages.imports import ImportRule, Target, any_of, digest

_PACKAGE = lazy_pattern(r"^Package:\s*(\S+)", re.MULTILINE)
# testthat and Shiny load these before the other files of their folder.
_SHARED = lazy_pattern(r"(?:helper.*|setup.*|global)\.[Rr]")


def _namespace(path: str) -> str:
    return "/".join(filter(None, ("R", path))).replace(".", "_").replace("/", ".")


class RImports(ImportRule):
    manifests = ("DESCRIPTION",)

    @cached_property
    def _packages(self) -> dict[str, str]:
        """The folder of each, by its name."""
        read = ((_PACKAGE.search(self.layout.read(p)), p) for p in self.layout.named("DESCRIPTION"))
        return {found[1]: posixpath.dirname(path) for found, path in read if found}

    def locate(self, module: str, importer: str) -> Target | None:
        if module in self._packages:
            return Target(namespace=_namespace(self._packages[module]))
        # A path starts at the working folder, which is mostly the script's or one above it.
        nearest = next(self.layout.above(importer, module), None)
        return (
            Target(nearest)
            if nearest
            else any_of(closest(self.layout.ending_with(module), importer))
        )

    def configuration(self, path: str) -> str:
        return digest(self._packages)

    @staticmethod
    def package(path: str, declared: str) -> str:
        folder, name = posixpath.split(path)
        if posixpath.basename(folder) == "R":
            return _namespace(posixpath.dirname(folder))
        return _namespace(folder if _SHARED.fullmatch(name) else path)
