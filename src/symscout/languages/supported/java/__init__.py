"""Java.

Limits: type arguments are inferred from a call's arguments and receiver, never from where its
result goes, so the lambdas of `Comparator.comparing` and `Collectors` have no types.
What an anonymous class inherits is not found, nor are Lombok's builders.
"""

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec, Visibility
from symscout.languages.supported.java.gaps import GAPS
from symscout.languages.supported.java.imports import JvmImports
from symscout.languages.supported.java.standard import FUNCTION_TYPES, STANDARD_CALLS

SEMANTICS = Semantics(
    family="jvm",
    imports=JvmImports,
    global_names=True,
    implicit_self=True,
    separate_calls=True,
    overloads=True,
    infers_from_calls=True,
    standard_calls=STANDARD_CALLS,
    function_types=FUNCTION_TYPES,
    self_names=words("this"),
    super_names=words("super"),
    final_types={
        "boolean": words("Boolean"),
        "byte": words("short int long float double Byte Number"),
        "short": words("int long float double Short Number"),
        "char": words("int long float double Character"),
        "int": words("long float double Integer Number"),
        "long": words("float double Long Number"),
        "float": words("double Float Number"),
        "double": words("Double Number"),
        "Boolean": words("boolean"),
        "Character": words("char"),
        "Integer": words("int long double Number"),
        "Long": words("long double Number"),
        "Float": words("float double Number"),
        "Double": words("double Number"),
        "String": words("CharSequence Comparable"),
        "Class": words("Type"),
    },
    result_types={
        **dict.fromkeys(("toString", "substring", "trim", "format", "name", "getName"), "String"),
        **dict.fromkeys(("size", "length", "hashCode", "intValue", "ordinal"), "int"),
        **dict.fromkeys(("isEmpty", "equals", "contains", "booleanValue"), "boolean"),
        "longValue": "long",
        "doubleValue": "double",
        "getClass": "Class",
    },
    builtins=words("java javax"),
    common_members=words(
        "accept add addAll append apply build clear close compareTo contains containsKey "
        "entrySet equals flush get getClass getKey getMessage getName getValue hasNext hashCode "
        "isEmpty iterator keySet length next put read remove run set size stream toString "
        "valueOf values write"
    ),
)

SPECS = (
    LanguageSpec(
        name="java",
        grammar="java",
        queries=("java/symbols.scm", "java/references.scm"),
        switch_queries=("java/switches.scm",),
        gaps=GAPS,
        semantics=SEMANTICS,
        extensions=(".java",),
        test_globs=("*[a-z0-9]Test.java", "*[a-z0-9]Tests.java", "*[a-z0-9]IT.java"),
        visibility=Visibility.PRIVATE,
        member_visibility=Visibility.PRIVATE,
    ),
)
