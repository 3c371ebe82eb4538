"""Find the file that an `#include` names, without knowing the compiler's search path."""

import posixpath

from symscout.languages.imports import ImportRule, Target


class Includes(ImportRule):
    def locate(self, module: str, importer: str) -> Target | None:
        beside = self.layout.first([posixpath.join(posixpath.dirname(importer), module)])
        path = beside or self.layout.ending_with(module, importer)
        if not path and not {".", "/"} & set(module):
            # What C++'s `using` names.
            return Target(namespace=module)
        # A header that includes its own name wraps the system's.
        return Target(path) if path and path != importer else None
