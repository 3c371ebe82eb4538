"""Map Dart URIs to files, by the packages that `pubspec.yaml` files name."""

import posixpath
from functools import cached_property

from symscout.languages.imports import ImportRule, Target, closeness
from symscout.languages.supported.dart.manifests import package_name


class DartImports(ImportRule):
    manifests = ("pubspec.yaml",)

    def locate(self, module: str, importer: str) -> Target | None:
        if module.startswith("package:"):
            package, _, rest = module.removeprefix("package:").partition("/")
            homes = [home for name, home in self._packages if name == package]
            homes.sort(key=lambda home: -closeness(f"{home}/", importer))
            path = self.layout.first(posixpath.join(home, "lib", rest) for home in homes)
        else:
            path = self.layout.first([posixpath.join(posixpath.dirname(importer), module)])
        return Target(path) if path else None

    @cached_property
    def _packages(self) -> list[tuple[str, str]]:
        """Each package's name and folder."""
        return [
            (name, posixpath.dirname(path))
            for path in self.layout.named("pubspec.yaml")
            if (name := package_name(self.layout.read(path)))
        ]
