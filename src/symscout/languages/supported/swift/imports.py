"""Which targets of a Swift package a file can draw on: its own, then those that it imports."""

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.imports import ImportRule

_TARGET = lazy_pattern(r"(?:.*/)?(?:Sources|Tests)/([^/]+)/")


class SwiftImports(ImportRule):
    reads_inclusions = True

    def reachable(self, user: str, paths: list[str], name: str) -> list[str]:
        modules = {each.module.partition(".")[0] for each in self.layout.interface(user).inclusions}
        own = [path for path in paths if not self.are_conflicting(user, path)]
        imported = [
            path for path in paths if (found := _TARGET.match(path)) and found[1] in modules
        ]
        return own or imported or paths

    def are_conflicting(self, one: str, other: str) -> bool:
        return _target_folder(one) != _target_folder(other)


def _target_folder(path: str) -> str:
    found = _TARGET.match(path)
    return found[0] if found else ""
