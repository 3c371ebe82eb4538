"""Map Go import paths to folders, by the modules that `go.mod` files declare."""

import posixpath
from functools import cached_property

from symscout.languages.imports import ImportRule, Target
from symscout.languages.supported.go.manifests import module_name


def _namespace(folder: str) -> str:
    # A dot would read as a step into another namespace.
    return f"/{folder}".replace(".", "%")


class GoImports(ImportRule):
    manifests = ("go.mod",)

    def locate(self, module: str, importer: str) -> Target | None:
        for name, home in self._modules:
            if f"{module}/".startswith(f"{name}/"):
                return self._package(posixpath.join(home, module[len(name) + 1 :]).rstrip("/"))
        if self._modules or "/" not in module:
            return self._package(f"vendor/{module}")
        # With no manifest in sight, the longest end of the path that is a folder here.
        parts = module.split("/")
        tails = (
            "/".join(parts[start:]) for start in range(len(parts)) if "." in parts[0] or not start
        )
        return next(filter(None, map(self._package, tails)), None)

    def _package(self, folder: str) -> Target | None:
        return Target(namespace=_namespace(folder)) if folder in self.layout.folders else None

    @cached_property
    def _modules(self) -> list[tuple[str, str]]:
        """Each module's name and folder, the longest name first."""
        found = [
            (name, posixpath.dirname(path))
            for path in self.layout.named("go.mod")
            if (name := module_name(self.layout.read(path)))
        ]
        return sorted(found, key=lambda module: -len(module[0]))

    @staticmethod
    def package(path: str, declared: str) -> str:
        """Black-box tests share a folder with their package, but not its names."""
        return _namespace(posixpath.dirname(path)) + "_test" * declared.endswith("_test")
