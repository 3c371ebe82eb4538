"""Kotlin.

Limits: `it` and the receiver of a lambda have no type, so their members are found by name alone;
operators, and Java getters used as properties, give no references; an extension is listed under
the type that it extends, and a companion's members under its class; the grammar takes the body
of a class whose head ends in `by name` for a lambda, which hides its properties.
"""

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.java.imports import JvmImports
from symscout.languages.supported.kotlin.gaps import GAPS

SEMANTICS = Semantics(
    family="jvm",
    imports=JvmImports,
    global_names=True,
    implicit_self=True,
    overloads=True,
    strict_arguments=True,
    extends_outside_types=True,
    static_extensions=True,
    lambda_receivers=True,
    self_names=words("this"),
    final_types=(
        ("Boolean", words("Comparable")),
        ("Char", words("Comparable")),
        ("Int", words("Long Short Byte Number Comparable")),
        ("Long", words("Number Comparable")),
        ("Float", words("Number Comparable")),
        ("Double", words("Number Comparable")),
        ("String", words("CharSequence Comparable")),
    ),
    builtins=words("java javax kotlin"),
    common_members=words(
        "add addAll all also any append apply associate check clear close compareTo contains copy "
        "count drop equals error filter find first firstOrNull flatMap fold forEach get hasNext "
        "hashCode invoke isEmpty isNotEmpty iterator joinToString key keys last length let map "
        "max message min name next plus put remove repeat require run second set single size sum "
        "take to toList toSet toString use value values with zip"
    ),
)

SPECS = (
    LanguageSpec(
        name="kotlin",
        grammar="kotlin",
        queries=("kotlin/symbols.scm", "kotlin/references.scm"),
        switch_queries=("kotlin/switches.scm",),
        gaps=GAPS,
        semantics=SEMANTICS,
        extensions=(".kt", ".kts"),
        test_globs=("*[a-z0-9]Test.kt", "*[a-z0-9]Tests.kt"),
    ),
)
