"""C#.

Limits: operators, indexers and implicit conversions give no references, nor does `new()` as the
result of a lambda or an argument of most library methods. Every branch of an `#if` is read, unless
the branches are parts of one statement or declaration; then only the first is. Conditions and
properties in project files are not evaluated. A method that hides a base's counts as overriding it.
"""

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec, Visibility
from symscout.languages.supported.csharp.conditionals import with_every_branch
from symscout.languages.supported.csharp.imports import CSharpImports
from symscout.languages.supported.csharp.standard import FUNCTION_TYPES, STANDARD_CALLS

_COLLECTIONS = words("IEnumerable ICollection IReadOnlyCollection")

SEMANTICS = Semantics(
    family="csharp",
    imports=CSharpImports,
    global_names=True,
    nested_namespaces=True,
    implicit_self=True,
    overloads=True,
    strict_arguments=True,
    reified_generics=True,
    infers_from_calls=True,
    standard_calls=STANDARD_CALLS,
    function_types=FUNCTION_TYPES,
    self_names=words("this"),
    super_names=words("base"),
    transparent_types=words("Expression Nullable Task ValueTask"),
    final_types={
        "bool": words("Boolean"),
        "byte": words("short int long float double decimal Byte"),
        "short": words("int long float double decimal Int16"),
        "char": words("int long float double Char"),
        "int": words("long float double decimal Int32"),
        "long": words("float double decimal Int64"),
        "float": words("double Single"),
        "double": words("Double"),
        "decimal": words("Decimal"),
        "string": words("String IEnumerable ReadOnlySpan FormattableString PathString"),
    },
    standard_bases={
        **dict.fromkeys(
            ("list", "List", "Collection"), _COLLECTIONS | words("IList IReadOnlyList")
        ),
        **dict.fromkeys(("IList", "HashSet", "ISet", "ICollection", "IReadOnlyList"), _COLLECTIONS),
        **dict.fromkeys(("DbSet", "IOrderedQueryable"), words("IEnumerable IQueryable")),
        **dict.fromkeys(("IQueryable", "IReadOnlyCollection"), words("IEnumerable")),
        "Dictionary": _COLLECTIONS | words("IDictionary IReadOnlyDictionary"),
        "function": words("Action Delegate Func Predicate"),
        "WebApplication": words("IApplicationBuilder IEndpointRouteBuilder IHost"),
        "RouteGroupBuilder": words("IEndpointRouteBuilder IEndpointConventionBuilder"),
    },
    constructs_with_new=True,
    result_types={
        **dict.fromkeys(words("Substring ToLower ToString ToUpper Trim"), "string"),
        "GetHashCode": "int",
        "GetType": "Type",
    },
    common_members=words(
        "Add AddRange Any Append Clear Close CompareTo Contains ContainsKey CopyTo Count Current "
        "Dispose Equals First Flush GetEnumerator GetHashCode GetType IndexOf Insert Invoke Key "
        "Keys Length Message MoveNext Name Read Remove Select ToArray ToList ToString TryGetValue "
        "Value Values Where Write WriteLine"
    ),
)

SPECS = (
    LanguageSpec(
        name="csharp",
        grammar="csharp",
        queries=("csharp/symbols.scm", "csharp/lambdas.scm", "csharp/references.scm"),
        switch_queries=("csharp/switches.scm",),
        preprocess=with_every_branch,
        semantics=SEMANTICS,
        extensions=(".cs", ".csx"),
        test_globs=("*[a-z0-9]Test.cs", "*[a-z0-9]Tests.cs"),
        visibility=Visibility.PRIVATE,
        member_visibility=Visibility.PRIVATE,
    ),
)
