"""Dart.

Limits: `show` and `hide` are ignored, and a conditional import is its first choice. A `part` sees
its library's definitions but not its imports. Operators give no calls, and the parameters of
closures have no inferred types.
"""

import re

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec, Visibility
from symscout.languages.supported.dart.imports import DartImports

# A library without a name, and an abstract field.
_TOO_NEW = lazy_pattern(
    rb"^(?:@[\w.]+(?:\([^;@]*\))?\s*)*library;|(?<=^  )abstract(?= )", re.MULTILINE
)


def _without_new_syntax(source: bytes) -> bytes:
    return _TOO_NEW.sub(lambda match: re.sub(rb"\S", b" ", match[0]), source)


SEMANTICS = Semantics(
    family="dart",
    imports=DartImports,
    implicit_self=True,
    extends_outside_types=True,
    default_constructor="new",
    self_names=words("this"),
    super_names=words("super"),
    transparent_types=words("Future FutureOr"),
    builtins=words(
        "DateTime Duration Error Exception Function Future Iterable List Map Object Set Stream "
        "String Uri bool double int num override print"
    ),
    common_members=words(
        "add addAll cancel clear close contains first forEach hashCode isEmpty isNotEmpty join "
        "keys last length listen map remove then toList toString value values where write"
    ),
)

SPECS = (
    LanguageSpec(
        name="dart",
        grammar="dart",
        queries=("dart/symbols.scm", "dart/references.scm"),
        switch_queries=("dart/switches.scm",),
        semantics=SEMANTICS,
        extensions=(".dart",),
        preprocess=_without_new_syntax,
        test_globs=("*_test.dart",),
        visibility=Visibility.UNLESS_UNDERSCORE,
        member_visibility=Visibility.UNLESS_UNDERSCORE,
    ),
)
