"""Find what `require` loads without knowing `package.path`."""

import posixpath

from symscout.languages.imports import ImportRule, Target, folders_above

_SOURCE_FOLDERS = ("lua", "", "src", "lib")


class LuaImports(ImportRule):
    def locate(self, module: str, importer: str) -> Target | None:
        stem = module.replace(".", "/")
        found = self.layout.first(
            posixpath.join(above, folder, file)
            for above in reversed(list(folders_above(importer)))
            for folder in _SOURCE_FOLDERS
            for file in (f"{stem}.lua", f"{stem}/init.lua")
        )
        # A wrapper is often named after the outside module that it loads.
        return Target(found) if found and found != importer else None
