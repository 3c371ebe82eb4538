"""Perl.

Limits: `$self` and `$class` are known by their names, and other receivers only if they come from
`new`; a list in `qw()` is read as one word, so it gives no attributes, and a parent only if it has
one; a module's default exports are not followed; POD is a doc only right above its sub.
"""

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec, Visibility

SEMANTICS = Semantics(
    family="perl",
    global_names=True,
    implicit_self=True,
    bare_calls=True,
    self_names=words("$self $class shift"),
    self_type_names=words("__PACKAGE__"),
    super_names=words("SUPER"),
    builtins=words(
        "bless close die join open pack print printf push read reverse seek select send splice "
        "split sprintf substr syswrite unlink unpack unshift warn"
    ),
    common_members=words(
        "can close fileno flush import isa new open print read seek sysread syswrite write"
    ),
)

SPECS = (
    LanguageSpec(
        name="perl",
        grammar="perl",
        queries=("perl/symbols.scm", "perl/references.scm"),
        semantics=SEMANTICS,
        extensions=(".pl", ".pm", ".t", ".psgi"),
        interpreters=("perl",),
        test_globs=("*.t",),
        visibility=Visibility.UNLESS_UNDERSCORE,
        member_visibility=Visibility.UNLESS_UNDERSCORE,
        constructors=("new",),
    ),
)
