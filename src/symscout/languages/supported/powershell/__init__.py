"""PowerShell, with Pester's tests. Names are matched whatever their case.

Limits: variables and aliases are not symbols. A top-level function is taken to be visible from
every script. A method's receiver is known only if it is `$this`, a class, or a variable that is
declared with a type or given `[Type]::new()`.
"""

from symscout.core.symbols import Kind
from symscout.languages.imports import Target
from symscout.languages.inclusions import InclusionRule
from symscout.languages.scanner import code_scanner
from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.bash.imports import BashImports
from symscout.languages.supported.powershell.script import scan_script


class _Scripts(InclusionRule, BashImports):
    def locate(self, module: str, importer: str) -> Target | None:
        return super().locate(module.replace("\\", "/"), importer)

    def are_conflicting(self, one: str, other: str) -> bool:
        return True


_KINDS = (
    *(Kind.FUNCTION, Kind.METHOD, Kind.CONSTRUCTOR, Kind.TEST),
    *(Kind.CLASS, Kind.ENUM, Kind.FIELD, Kind.VARIANT),
)

SPECS = (
    LanguageSpec(
        name="powershell",
        scanner=code_scanner(scan_script, _KINDS, "#", block_comment=("<#", "#>")),
        semantics=Semantics(
            family="powershell",
            imports=_Scripts,
            global_names=True,
            common_members=words(
                "add append clear close contains dispose equals invoke remove replace split start "
                "stop tostring trim write"
            ),
        ),
        extensions=(".ps1", ".psm1", ".psd1"),
        interpreters=("pwsh", "powershell"),
        test_globs=("*.Tests.ps1",),
    ),
)
