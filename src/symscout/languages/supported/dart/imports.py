"""Map Dart URIs to files, by the packages that the importer's `pubspec.yaml` depends on."""

import posixpath
from functools import cache, cached_property

from symscout.core.paths import closest, joined
from symscout.core.relations import grouped
from symscout.languages.imports import ImportRule, Layout, Target, any_of
from symscout.languages.packages import read_yaml, string, table
from symscout.languages.supported.dart.manifests import package_name

_MANIFEST = "pubspec.yaml"
_OVERRIDES = "pubspec_overrides.yaml"
_MELOS = "melos.yaml"
_SECTIONS = ("dependency_overrides", "dependencies", "dev_dependencies")


class DartImports(ImportRule):
    manifests = (_MANIFEST, _OVERRIDES, _MELOS)

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._yaml = cache(lambda path: read_yaml(layout.read(path)))
        self._homes = cache(self._find_homes)

    def locate(self, module: str, importer: str) -> Target | None:
        if not module.startswith("package:"):
            return any_of(self.layout.existing([joined(posixpath.dirname(importer), module)]))
        package, _, rest = module.removeprefix("package:").partition("/")
        homes = self._homes(package, next(self.layout.above(importer, _MANIFEST), _MANIFEST))
        return any_of(self.layout.existing(joined(home, "lib", rest) for home in homes))

    def _find_homes(self, package: str, manifest: str) -> list[str]:
        """The folders that a package may be in, for another one."""
        home, settings = posixpath.dirname(manifest), self._yaml(manifest)
        named = self._packages.get(package, [])
        if home in named:
            return [home]
        overrides = table(self._yaml(joined(home, _OVERRIDES)), _SECTIONS[0])
        for listed in (overrides, *(table(settings, section) for section in _SECTIONS)):
            if path := string(table(listed, package).get("path")):
                return [joined(home, path)]
            if package in listed:
                # Only a workspace puts its own package in place of the registry's.
                is_linked = "resolution" in settings or any(self.layout.above(manifest, _MELOS))
                return closest(named, manifest) if is_linked else []
        return named

    @cached_property
    def _packages(self) -> dict[str, list[str]]:
        paths = self.layout.named(_MANIFEST)
        return grouped((package_name(self.layout.read(p)), posixpath.dirname(p)) for p in paths)
