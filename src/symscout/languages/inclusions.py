"""Follow the imports that load a file without naming anything in it, as `#include` does."""

from functools import cache, lru_cache

from symscout.core.paths import closest
from symscout.core.relations import breadth_first
from symscout.languages.imports import ImportRule, Layout

# Files are resolved one after another, and each may load thousands.
_REMEMBERED = 256


class LoadedFiles:
    def __init__(self, rule: ImportRule) -> None:
        self._rule = rule
        self.directly = cache(self._directly)
        self.by = lru_cache(_REMEMBERED)(self._closure)

    def _directly(self, path: str) -> list[str]:
        """Where an import has several candidates, all count."""
        inclusions = self._rule.layout.interface(path).inclusions
        targets = filter(None, (self._rule.locate(each.module, path) for each in inclusions))
        return [one.path for each in targets for one in each.candidates or (each,) if one.path]

    def _closure(self, path: str) -> set[str]:
        """A file itself, and all that it loads, directly or not."""
        return set(breadth_first(path, self.directly))


class InclusionRule(ImportRule):
    """Of the definitions of one name, a file means those that it loads, or else the nearest."""

    reads_inclusions = True

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._loaded = LoadedFiles(self)

    def reachable(self, user: str, paths: list[str], name: str) -> list[str]:
        loaded = self._loaded.by(user)
        return [path for path in paths if path in loaded] or closest(paths, user)
