"""`use` names a namespace, and `require` a file."""

import posixpath

from symscout.languages.imports import ImportRule, Target, folders_above


class PhpImports(ImportRule):
    def locate(self, module: str, importer: str) -> Target | None:
        if "." not in module:
            return Target(namespace=module)
        # A path that starts with a slash follows `__DIR__` or a constant for some folder above.
        tail = module.lstrip("/")
        found = self.layout.first(posixpath.join(above, tail) for above in folders_above(importer))
        return Target(found) if found else None
