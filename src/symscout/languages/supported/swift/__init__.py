"""Swift.

Limits: all of a repository's modules share one namespace; a closure or `.member` that is passed to
a library has no types, unless that is a standard collection; the values of an enum's case have
none either; overloads that differ only in their result, in `async` or in the `where` of their
extension are not told apart; operators and subscripts give no references; an extension of a type
alias does not reach the type behind it; every branch of an `#if` is read.
"""

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec, Visibility
from symscout.languages.supported.swift.gaps import GAPS
from symscout.languages.supported.swift.imports import SwiftImports
from symscout.languages.supported.swift.standard import STANDARD_BASES, STANDARD_CALLS

SEMANTICS = Semantics(
    family="swift",
    imports=SwiftImports,
    global_names=True,
    implicit_self=True,
    overloads=True,
    strict_arguments=True,
    extends_outside_types=True,
    infers_from_calls=True,
    standard_calls=STANDARD_CALLS,
    standard_bases=STANDARD_BASES,
    call_operator="callAsFunction",
    self_names=words("self"),
    self_type_names=words("Self"),
    super_names=words("super"),
    transparent_types=words("Optional"),
    final_types={
        "Bool": words(""),
        "Int": words("UInt Int32 Int64 UInt8 UInt32 UInt64 Double Float CGFloat TimeInterval"),
        "Double": words("Float CGFloat TimeInterval"),
        "String": words("Character StaticString Substring"),
    },
    common_members=words(
        "append async cancel compactMap contains count data decode default description encode "
        "error failure filter first flatMap forEach get hash index init insert isEmpty joined key "
        "keys last main map name none rawValue reduce remove removeAll resume self some sorted "
        "success sync url utf8 value values wait write zero"
    ),
)

_DIRECTIVE = lazy_pattern(rb"(?m)^[ \t]*#(?:if|elseif|else|endif|error|warning)\b.*")


def _without_directives(source: bytes) -> bytes:
    """The grammar ends a class at an `#if` inside it."""
    return _DIRECTIVE.sub(lambda line: b" " * len(line[0]), source)


SPECS = (
    LanguageSpec(
        name="swift",
        grammar="swift",
        queries=("swift/symbols.scm", "swift/inference.scm", "swift/references.scm"),
        switch_queries=("swift/switches.scm",),
        gaps=GAPS,
        semantics=SEMANTICS,
        extensions=(".swift",),
        test_globs=("*[a-z0-9]Tests.swift",),
        visibility=Visibility.PRIVATE,
        member_visibility=Visibility.PRIVATE,
        preprocess=_without_directives,
    ),
)
