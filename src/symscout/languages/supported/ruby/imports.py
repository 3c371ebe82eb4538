"""Find required files on the load path that a file's gem or Gemfile implies."""

import posixpath
from collections.abc import Iterator

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.paths import is_inside, joined
from symscout.languages.imports import Target, any_of
from symscout.languages.packages import without_hash_comments
from symscout.languages.projects import ProjectRule
from symscout.languages.supported.ruby.manifests import RUBYGEMS

# The query puts this before a path that starts at the requiring file.
_RELATIVE = "require_relative::"
_TEST_FOLDERS = ("test", "spec")
_LOCAL_GEM = lazy_pattern(r"""(?:\bpath:|:path\s*=>)\s*["']([^"']+)""")


class RubyImports(ProjectRule):
    ecosystem = RUBYGEMS
    project_files = (".gemspec", "Gemfile")
    manifests = RUBYGEMS.globs
    reads_inclusions = True
    reopens_modules = True

    def locate(self, module: str, importer: str) -> Target | None:
        if module == "::":
            return Target(namespace="")
        file = f"{module.removeprefix(_RELATIVE).removesuffix('.rb')}.rb"
        if module.startswith((_RELATIVE, ".")):
            return any_of([self.layout.first([joined(posixpath.dirname(importer), file)])])
        if own := next(self.layout.above(importer, f"lib/{file}"), None):
            return Target(own)
        # A test runner puts the folder of the tests on the load path, before any gem's.
        helper = next(self.layout.above(importer, *(f"{t}/{file}" for t in _TEST_FOLDERS)), None)
        if helper and helper != importer and is_inside(importer, helper.removesuffix(f"/{file}")):
            return Target(helper)
        libraries = self.layout.ending_with(f"lib/{file}")
        return any_of(super().reachable(importer, libraries, "") or [helper])

    def local_dependencies(self, manifest: str) -> Iterator[str]:
        paths = _LOCAL_GEM.findall(without_hash_comments(self.layout.read(manifest)))
        return (joined(posixpath.dirname(manifest), path) for path in paths)

    def reachable(self, user: str, paths: list[str], name: str) -> list[str]:
        """A class may be reopened, so a required file rules out only others of its own name."""
        required = {path for path in paths if path in self.loaded.by(user)}
        projects = set(map(self.project_of, required))
        near = [p for p in paths if self.project_of(p) in projects]
        near = near or super().reachable(user, paths, name)
        taken = set(map(posixpath.basename, required))
        return [p for p in near if p in required or posixpath.basename(p) not in taken]

    def are_conflicting(self, one: str, other: str) -> bool:
        """Another gem may reopen a class, but not in a file of the same name."""
        is_namesake = posixpath.basename(one) == posixpath.basename(other)
        return is_namesake and super().are_conflicting(one, other)
