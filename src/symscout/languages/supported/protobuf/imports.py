"""Find an imported schema by the end of its path: only the build knows the include folders."""

from symscout.core.paths import closest
from symscout.languages.imports import ImportRule, Layout, Target, any_of
from symscout.languages.inclusions import LoadedFiles


class ProtobufImports(ImportRule):
    reads_inclusions = True
    defines_types_once = True

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._loaded = LoadedFiles(self)

    def locate(self, module: str, importer: str) -> Target | None:
        nearest = self.layout.above(importer, module)
        others = (path for path in self.layout.ending_with(module) if path != importer)
        found = next((path for path in nearest if path != importer), None)
        return Target(found) if found else any_of(closest(list(others), importer))

    def reachable(self, user: str, paths: list[str], name: str) -> list[str]:
        loaded = self._loaded.by(user)
        return [path for path in paths if path in loaded] or closest(paths, user)
