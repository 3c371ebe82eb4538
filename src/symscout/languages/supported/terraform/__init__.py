"""Terraform and other HCL. A symbol is named by its address, as in `var.region`.

Limits: the attributes of a resource are neither symbols nor references, and only a module whose
`source` is a relative path is followed. In other HCL, such as Nomad's, blocks are only outlined.
"""

import posixpath

from symscout.core.paths import joined
from symscout.core.symbols import Kind
from symscout.languages.imports import ImportRule, Target
from symscout.languages.scanner import code_scanner
from symscout.languages.semantics import Semantics
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.terraform.blocks import scan_blocks

_SHARE_A_FOLDER = (".tf", ".tofu", ".pkr.hcl")


def _namespace(path: str) -> str:
    """One word, since a module sees nothing of the modules in the folders above it."""
    return "/" + path.replace(".", "_")


class _Modules(ImportRule):
    def locate(self, module: str, importer: str) -> Target | None:
        folder = joined(posixpath.dirname(importer), module)
        is_ours = module.startswith(".") and folder in self.layout.folders
        return Target(namespace=_namespace(folder)) if is_ours else None

    @staticmethod
    def package(path: str, declared: str) -> str:
        return _namespace(posixpath.dirname(path) if path.endswith(_SHARE_A_FOLDER) else path)


SPECS = (
    LanguageSpec(
        name="terraform",
        scanner=code_scanner(
            scan_blocks, (Kind.STRUCT, Kind.VARIABLE, Kind.CONSTANT, Kind.BLOCK), "#"
        ),
        semantics=Semantics(family="terraform", imports=_Modules, global_names=True),
        extensions=(".tf", ".tofu", ".hcl", ".nomad"),
    ),
)
