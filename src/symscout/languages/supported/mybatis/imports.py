"""Find the class that a mapper names by an alias."""

from symscout.languages.imports import Target, any_of
from symscout.languages.supported.java.imports import JvmImports
from symscout.languages.templates.mybatis import ALIASES


class MyBatisImports(JvmImports):
    def locate(self, module: str, importer: str) -> Target | None:
        package, _, alias = module.partition(".")
        if package != ALIASES:
            return super().locate(module, importer)
        files = [*self.layout.named(f"{alias}.java"), *self.layout.named(f"{alias}.kt")]
        reached = self.reachable(importer, files, alias) if files else []
        return any_of(Target(namespace=self.layout.interface(path).package) for path in reached)
