"""Makefiles. A target is a function, which calls its prerequisites.

Limits: nothing is expanded, so a target such as `$(BIN)` is named as it is written. A name from a
file that is not visibly included is matched by name alone, as a guess.
"""

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.symbols import Kind
from symscout.languages.scanner import code_scanner
from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.bash.imports import BashImports
from symscout.languages.supported.make.rules import scan_rules

SPECS = (
    LanguageSpec(
        name="make",
        scanner=code_scanner(scan_rules, (Kind.FUNCTION, Kind.MACRO, Kind.VARIABLE), "#"),
        semantics=Semantics(
            family="make",
            imports=BashImports,
            global_names=True,
            loads_files=True,
            passes_on_wildcards=True,
            separate_calls=True,
            builtins=words("CURDIR MAKE MAKECMDGOALS MAKEFILE_LIST MAKEFLAGS SHELL"),
        ),
        extensions=(".mk", ".mak", ".make"),
        filenames=("Makefile", "GNUmakefile"),
        name_pattern=lazy_pattern(r"(?:GNU|BSD)?[Mm]akefile(?:\..*)?(?<!\.PL)"),
        interpreters=("make",),
    ),
)
