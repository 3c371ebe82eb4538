"""Go.

Limits: build tags are ignored, so a function defined for several platforms is one of a few
candidates. What an anonymous struct embeds, and variables of a type switch, have no type.
"""

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec, Visibility
from symscout.languages.supported.go.gaps import GAPS
from symscout.languages.supported.go.imports import GoImports

SEMANTICS = Semantics(
    family="go",
    imports=GoImports,
    global_names=True,
    packages_name_themselves=True,
    structural_interfaces=True,
    constants_as_enums=True,
    builtins=words(
        "any append bool byte cap clear close comparable complex copy delete error float32 "
        "float64 int int16 int32 int64 int8 len make max min new panic print println recover "
        "rune string uint uint16 uint32 uint64 uint8 uintptr"
    ),
    common_members=words(
        "Add Bytes Clone Close Context Decode Del Delete Do Done Encode Err Error Flush Get Header "
        "Len Load Lock Name Put Read Reset Run Set Store String Unlock Unwrap Value Wait Write "
        "WriteHeader WriteString"
    ),
)

_GROUP_ON_ONE_LINE = lazy_pattern(rb"(?m)^([ \t]*const ?\(.*[^;(\s]) \)(?=[ \t]*(?://.*)?$)")


def _with_groups_ended(data: bytes) -> bytes:
    """The grammar needs the `;` that Go lets one leave out before the `)` of a group."""
    return _GROUP_ON_ONE_LINE.sub(rb"\1;)", data)


SPECS = (
    LanguageSpec(
        name="go",
        grammar="go",
        queries=("go/symbols.scm", "go/references.scm"),
        switch_queries=("go/switches.scm",),
        semantics=SEMANTICS,
        extensions=(".go",),
        visibility=Visibility.IF_CAPITALIZED,
        member_visibility=Visibility.IF_CAPITALIZED,
        gaps=GAPS,
        preprocess=_with_groups_ended,
    ),
)
