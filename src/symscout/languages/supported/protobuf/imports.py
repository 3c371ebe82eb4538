"""Find an imported schema by the end of its path: only the build knows the include folders."""

from symscout.core.paths import closest
from symscout.languages.imports import Target, any_of
from symscout.languages.inclusions import InclusionRule


class ProtobufImports(InclusionRule):
    defines_types_once = True

    def locate(self, module: str, importer: str) -> Target | None:
        nearest = self.layout.above(importer, module)
        others = (path for path in self.layout.ending_with(module) if path != importer)
        found = next((path for path in nearest if path != importer), None)
        return Target(found) if found else any_of(closest(list(others), importer))
