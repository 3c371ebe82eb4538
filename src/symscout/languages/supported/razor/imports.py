"""The namespaces and imports files that a Razor file has by its place in a project."""

import posixpath
import re

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.imports import Target, any_of
from symscout.languages.packages import first
from symscout.languages.supported.csharp.imports import CSharpImports
from symscout.languages.templates.razor import CODE_BEHIND, IMPORTS_FILE, IMPORTS_FILES, NAMESPACE

_LEVEL = lazy_pattern(rf"{NAMESPACE}(\d+)")


class RazorImports(CSharpImports):
    def locate(self, module: str, importer: str) -> Target | None:
        if module == IMPORTS_FILE:
            return any_of(self._imports_files(importer)[:1])
        if module == CODE_BEHIND:
            is_there = f"{importer}.cs" in self.layout.paths
            return Target(namespace=self._namespace(importer)) if is_there else None
        if level := _LEVEL.fullmatch(module):
            steps = self._namespace(importer).split(".")
            kept = steps[: max(len(steps) - int(level[1]), 0)]
            return Target(namespace=".".join(kept)) if any(kept) else None
        return super().locate(module, importer)

    def are_conflicting(self, one: str, other: str) -> bool:
        """Two files of one name are two classes, whose namespaces would tell them apart."""
        return one != other

    def _imports_files(self, path: str) -> list[str]:
        extension = path.rpartition(".")[2].lower()
        above = self.layout.above(path, f"{IMPORTS_FILES.get(extension)}.{extension}")
        return [each for each in above if each != path]

    def _namespace(self, path: str) -> str:
        if (behind := f"{path}.cs") in self.layout.paths:
            return CSharpImports.package(behind, self.layout.interface(behind).package)
        for file in (path, *self._imports_files(path)):
            for inclusion in self.layout.interface(file).inclusions:
                if inclusion.module == NAMESPACE:
                    return _below(inclusion.path, posixpath.dirname(file), path)
        project = self.project_of(path)
        manifest = next(iter(self.projects.get(project, ())), "")
        root = first(r"<RootNamespace>([\w.]+)<", self.layout.read(manifest))
        return _below(root or posixpath.basename(manifest).removesuffix(".csproj"), project, path)


def _below(namespace: str, folder: str, path: str) -> str:
    """That of a file, given that of a folder above it."""
    steps = [namespace, *posixpath.dirname(path).removeprefix(folder).split("/")]
    return re.sub(r"[^\w.]", "_", ".".join(filter(None, steps)))
