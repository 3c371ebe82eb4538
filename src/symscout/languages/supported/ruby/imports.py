"""Find required files without knowing the load path."""

import posixpath

from symscout.languages.imports import ImportRule, Target, folders_above

# The query puts this before a path that starts at the requiring file.
_RELATIVE = "require_relative::"
_TEST_FOLDERS = ("test", "spec")


class RubyImports(ImportRule):
    def locate(self, module: str, importer: str) -> Target | None:
        if module == "::":
            return Target(namespace="")
        file = f"{module.removeprefix(_RELATIVE).removesuffix('.rb')}.rb"
        if module.startswith((_RELATIVE, ".")):
            found = self.layout.first([posixpath.join(posixpath.dirname(importer), file)])
        else:
            found = self.layout.ending_with(f"lib/{file}", importer) or self.layout.first(
                posixpath.join(above, tests, file)
                for above in folders_above(importer)
                for tests in _TEST_FOLDERS
            )
        return Target(found) if found else None
