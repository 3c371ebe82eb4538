"""Dockerfiles. A stage is a function, which the stages that build on it or copy from it call.

Limits: a stage with no name is named by its number, as `--from` names it. Only the `ARG`s before
the first stage are symbols.
"""

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.symbols import Kind
from symscout.languages.scanner import code_scanner
from symscout.languages.semantics import Semantics
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.dockerfile.stages import scan_stages

SPECS = (
    LanguageSpec(
        name="dockerfile",
        scanner=code_scanner(scan_stages, (Kind.FUNCTION, Kind.VARIABLE), "#"),
        semantics=Semantics(family="dockerfile", separate_calls=True),
        extensions=(".dockerfile", ".containerfile"),
        filenames=("Dockerfile", "Containerfile"),
        name_pattern=lazy_pattern(r"(?i)(?:docker|container)file(?:[._-].*)?(?<!ignore)"),
    ),
)
