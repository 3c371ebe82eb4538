"""Kotlin.

Limits: a lambda that is passed to a library has no types, unless that is a standard scope or
collection function; a smart cast is followed only for a local, in the branch of its `is`; Java
getters used as properties, and the `componentN` calls of destructuring, give no references; an
extension is listed under the type that it extends, and a companion's members under its class.
"""

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.java.imports import JvmImports
from symscout.languages.supported.java.standard import FUNCTION_TYPES
from symscout.languages.supported.kotlin.gaps import GAPS
from symscout.languages.supported.kotlin.standard import STANDARD_CALLS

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
    infers_from_calls=True,
    standard_calls=STANDARD_CALLS,
    function_types=FUNCTION_TYPES,
    call_operator="invoke",
    uncallable_types=words("Any Array Boolean Char Double Float Int List Long Map Set String"),
    self_names=words("this"),
    final_types={
        "Boolean": words("Comparable"),
        "Char": words("Comparable"),
        "Int": words("Long Short Byte Number Comparable"),
        "Long": words("Number Comparable"),
        "Float": words("Number Comparable"),
        "Double": words("Number Comparable"),
        "String": words("CharSequence Comparable"),
        "Class": words("Type"),
        "KClass": words("KClassifier"),
        "List": words("Collection Iterable"),
        "MutableList": words("Collection Iterable List MutableCollection"),
        "Set": words("Collection Iterable"),
        "MutableSet": words("Collection Iterable MutableCollection Set"),
    },
    result_types={
        **dict.fromkeys(("joinToString", "lowercase", "toString", "uppercase"), "String"),
        "rangeTo": "ClosedRange",
        "to": "Pair",
        "toInt": "Int",
        "toLong": "Long",
    },
    builtins=words("also apply java javax kotlin lazy let repeat run runCatching with"),
    common_members=words(
        "add addAll all also any append apply associate check clear close compareTo contains copy "
        "count drop equals error filter find first firstOrNull flatMap fold forEach get hasNext "
        "hashCode invoke isEmpty isNotEmpty iterator joinToString key keys last length let map "
        "max message min name next plus put remove repeat require run second set single size sum "
        "replace sorted split substring toMap trim "
        "take to toList toSet toString use value values with zip"
    ),
)

SPECS = (
    LanguageSpec(
        name="kotlin",
        grammar="kotlin",
        queries=(
            "kotlin/symbols.scm",
            "kotlin/lambdas.scm",
            "kotlin/references.scm",
            "kotlin/operators.scm",
        ),
        switch_queries=("kotlin/switches.scm",),
        gaps=GAPS,
        semantics=SEMANTICS,
        extensions=(".kt", ".kts"),
        test_globs=("*[a-z0-9]Test.kt", "*[a-z0-9]Tests.kt"),
    ),
)
