"""`use` names a namespace, whose classes Composer loads, and `require` a file."""

import posixpath
from functools import cached_property

from symscout.core.paths import joined
from symscout.languages.imports import Target, any_of, digest
from symscout.languages.jsonc import read_object
from symscout.languages.packages import strings, table
from symscout.languages.projects import ProjectRule
from symscout.languages.supported.php.manifests import COMPOSER


class PhpImports(ProjectRule):
    ecosystem = COMPOSER
    manifests = project_files = ("composer.json",)
    reads_inclusions = True

    def locate(self, module: str, importer: str) -> Target | None:
        if "." not in module:
            return Target(namespace=module)
        # A path that starts with a slash follows `__DIR__` or a constant for some folder above.
        return any_of([next(self.layout.above(importer, module.lstrip("/")), None)])

    def reachable(self, user: str, paths: list[str], name: str) -> list[str]:
        """A class that has been required is not autoloaded."""
        if required := [path for path in paths if path in self.loaded.by(user)]:
            return required
        own = self._autoloaded(self.project_of(user), name)
        near = [path for path in paths if path in own] or super().reachable(user, paths, name)
        mapped = [path for path in near if path in self._autoloaded(self.project_of(path), name)]
        return mapped or near

    def are_conflicting(self, one: str, other: str) -> bool:
        """No class is written in parts."""
        return one != other

    def configuration(self, path: str) -> str:
        return super().configuration(path) + self._prefixes_digest

    def _autoloaded(self, project: str, name: str) -> set[str]:
        """The files in which PSR-4 would seek a class."""
        return {
            joined(folder, f"{name.removeprefix(prefix).replace('.', '/')}.php")
            for prefix, folder in self._prefixes.get(project, ())
            if name.startswith(prefix)
        }

    @cached_property
    def _prefixes(self) -> dict[str, list[tuple[str, str]]]:
        """For each project, its namespace prefixes with their folders."""
        found = {}
        for manifest in self.layout.named("composer.json"):
            settings, home = read_object(self.layout.read(manifest)), posixpath.dirname(manifest)
            found[home] = [
                (prefix.replace("\\", "."), joined(home, folder))
                for section in ("autoload", "autoload-dev")
                for prefix, folders in table(settings, section, "psr-4").items()
                for folder in strings(folders)
            ]
        return found

    @cached_property
    def _prefixes_digest(self) -> str:
        return digest(self._prefixes)
