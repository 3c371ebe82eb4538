"""Find what `require` loads, by a rockspec or else by the usual values of `package.path`."""

import posixpath
from functools import cached_property

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.paths import folders_above, is_inside, joined
from symscout.languages.imports import ImportRule, Target, any_of

_SOURCE_FOLDERS = ("lua", "src", "lib")
_ROCK_MODULE = lazy_pattern(r"""(?<![\w.-])([\w.-]+)["']?\s*]?\s*=\s*["']([^"'\n]+\.lua)["']""")


class LuaImports(ImportRule):
    manifests = ("*.rockspec",)

    def locate(self, module: str, importer: str) -> Target | None:
        listed = self._rock_modules.get(module, [])
        if own := [path for home, path in listed if is_inside(importer, home)]:
            return any_of(own)
        stem, above = module.replace(".", "/"), list(folders_above(importer))
        roots = [joined(f, each) for f in reversed(above) for each in (*_SOURCE_FOLDERS, "")]
        # Below a folder of sources, a file's neighbours have longer names.
        sources = next((f for f in above if posixpath.basename(f) in _SOURCE_FOLDERS), None)
        inner = above[: above.index(sources)] if sources else []
        outer = [root for root in roots if not any(is_inside(root, each) for each in inner)]
        for folders in ([sources] if sources else [], outer, roots):
            files = ((joined(f, f"{stem}.lua"), joined(f, stem, "init.lua")) for f in folders)
            # A wrapper is often named after the outside module that it loads.
            if found := any_of(p for p in map(self.layout.first, files) if p != importer):
                return found
        return any_of(path for _, path in listed)

    @cached_property
    def _rock_modules(self) -> dict[str, list[tuple[str, str]]]:
        """By name, the folder of each rock that has the module, and its file."""
        found: dict[str, list[tuple[str, str]]] = {}
        for rockspec in self.layout.with_suffix(".rockspec"):
            for name, file in _ROCK_MODULE.findall(self.layout.read(rockspec)):
                if path := next(self.layout.above(rockspec, file), None):
                    home = path.removesuffix(joined(file)).rstrip("/")
                    found.setdefault(name, []).append((home, path))
        return found
