"""Map Go import paths to folders, as the importer's `go.mod` and `go.work` say."""

import posixpath
from functools import cache, cached_property

from symscout.core.paths import joined
from symscout.core.relations import grouped
from symscout.languages.imports import ImportRule, Layout, Target, any_of, guess_at
from symscout.languages.supported.go.manifests import directives, module_name

_MODULE = "go.mod"
_WORKSPACE = "go.work"


def namespace_of(folder: str) -> str:
    # A dot would read as a step into another namespace.
    return f"/{folder}".replace(".", "%")


def folder_of(namespace: str) -> str:
    return namespace[1:].replace("%", ".")


class GoImports(ImportRule):
    manifests = (_MODULE, _WORKSPACE)

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._build_list = cache(self._modules_of)

    def locate(self, module: str, importer: str) -> Target | None:
        manifest = next(self.layout.above(importer, _MODULE), None)
        home = posixpath.dirname(manifest or "")
        known = self._build_list(manifest) if manifest else {}
        steps = module.split("/")
        splits = [("/".join(steps[:n]), "/".join(steps[n:])) for n in range(len(steps), 0, -1)]
        for name, rest in splits:
            if name in known:
                folder = known[name]
                if folder is None:
                    return self._package(joined(home, "vendor", module))
                if found := self._package(joined(folder, rest)):
                    return found
        # The manifests do not account for it, as when `go.work` is kept out of the repository.
        for name, rest in splits:
            if name in self._modules and name not in known:
                packages = [self._package(joined(each, rest)) for each in self._modules[name]]
                return guess_at(packages) if manifest else any_of(packages)
        if self._modules or "/" not in module:
            return self._package(joined(home, "vendor", module))
        # With no manifest in sight, the longest end of the path that is a folder here.
        tails = ("/".join(steps[n:]) for n in range(len(steps)) if "." in steps[0] or not n)
        return next(filter(None, map(self._package, tails)), None)

    def bound_name(self, target: Target) -> str | None:
        declared = (self.layout.interface(path).package for path in self._files.get(target, ()))
        # A program that generates a package's code may lie in its folder, under a build tag.
        return next((name for name in declared if name not in ("", "main")), None)

    def _package(self, folder: str) -> Target | None:
        target = Target(namespace=namespace_of(folder))
        return target if target in self._files else None

    @cached_property
    def _files(self) -> dict[Target, list[str]]:
        """By package, the files that an importer sees."""
        paths = (path for path in self.layout.with_suffix(".go") if not path.endswith("_test.go"))
        return grouped((Target(namespace=namespace_of(posixpath.dirname(p))), p) for p in paths)

    def _modules_of(self, manifest: str) -> dict[str, str | None]:
        """The folder of each module that a module's build has; None for one that is downloaded."""
        home, mains, replacing = posixpath.dirname(manifest), [manifest], [manifest]
        if workspace := next(self.layout.above(manifest, _WORKSPACE), None):
            used = directives(self.layout.read(workspace), "use")
            members = [joined(posixpath.dirname(workspace), words[0], _MODULE) for words in used]
            if manifest in members:
                mains, replacing = members, [*members, workspace]
        found: dict[str, str | None] = {
            words[0]: None
            for main in mains
            for words in directives(self.layout.read(main), "require")
        }
        for path in replacing:
            for words in directives(self.layout.read(path), "replace"):
                is_local = words[-1] in (".", "..") or words[-1].startswith(("./", "../"))
                found[words[0]] = joined(posixpath.dirname(path), words[-1]) if is_local else None
        found |= {module_name(self.layout.read(main)): posixpath.dirname(main) for main in mains}
        return found | {module_name(self.layout.read(manifest)): home}

    @cached_property
    def _modules(self) -> dict[str, list[str]]:
        """The folders of the repository's modules, by name."""
        names = {path: module_name(self.layout.read(path)) for path in self.layout.named(_MODULE)}
        return grouped((name, posixpath.dirname(path)) for path, name in names.items() if name)

    @staticmethod
    def package(path: str, declared: str) -> str:
        """Black-box tests share a folder with their package, but not its names."""
        is_black_box = declared.endswith("_test") and path.endswith("_test.go")
        return namespace_of(posixpath.dirname(path)) + "_test" * is_black_box
