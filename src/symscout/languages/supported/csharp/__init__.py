"""C#.

Limits: all of a file's types count as in its first namespace; `global using` holds only in its own
file; operators, indexers, `new()` without a type and
`: base(...)` give no references; every branch of an `#if` is read.
"""

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec, Visibility
from symscout.languages.supported.csharp.conditionals import with_every_branch
from symscout.languages.supported.csharp.imports import CSharpImports

SEMANTICS = Semantics(
    family="csharp",
    imports=CSharpImports,
    global_names=True,
    implicit_self=True,
    overloads=True,
    strict_arguments=True,
    reified_generics=True,
    self_names=words("this"),
    super_names=words("base"),
    transparent_types=words("Nullable Task ValueTask"),
    final_types=(
        ("bool", words("Boolean")),
        ("byte", words("short int long float double decimal Byte")),
        ("short", words("int long float double decimal Int16")),
        ("char", words("int long float double Char")),
        ("int", words("long float double decimal Int32")),
        ("long", words("float double decimal Int64")),
        ("float", words("double Single")),
        ("double", words("Double")),
        ("decimal", words("Decimal")),
        ("string", words("String IEnumerable ReadOnlySpan")),
    ),
    builtins=words("System"),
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
        queries=("csharp/symbols.scm", "csharp/references.scm"),
        switch_queries=("csharp/switches.scm",),
        preprocess=with_every_branch,
        semantics=SEMANTICS,
        extensions=(".cs", ".csx"),
        test_globs=("*[a-z0-9]Test.cs", "*[a-z0-9]Tests.cs"),
        visibility=Visibility.PRIVATE,
        member_visibility=Visibility.PRIVATE,
    ),
)
