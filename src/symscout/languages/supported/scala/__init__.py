"""Scala.

Limits: a class and its companion object count as one type, and `Foo(x)` refers to that type rather
than to `apply`; implicits and givens are not followed, and what an implicit class adds is not
found on a receiver of known type; an import must start at the root package or at an object; what
an anonymous class inherits is not found.
"""

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.java.imports import JvmImports

SEMANTICS = Semantics(
    family="jvm",
    imports=JvmImports,
    global_names=True,
    relative_type_imports=True,
    implicit_self=True,
    overloads=True,
    bare_calls=True,
    extends_outside_types=True,
    self_names=words("this"),
    super_names=words("super"),
    final_types=(
        ("Boolean", words("")),
        ("Char", words("Int Long")),
        ("Int", words("Long Float Double")),
        ("Long", words("Float Double")),
        ("Float", words("Double")),
        ("Double", words("")),
        ("String", words("CharSequence")),
    ),
    builtins=words("java javax scala"),
    common_members=words(
        "+ ++ +: += - * / :+ :: < <= > >= apply as collect contains copy drop empty equals exists "
        "filter find flatMap fold foldLeft forall foreach get getOrElse hashCode head headOption "
        "isEmpty iterator keys length map mkString name nonEmpty orElse reverse size tail take "
        "toList toMap toOption toSeq toString toVector value values zip"
    ),
)

SPECS = (
    LanguageSpec(
        name="scala",
        grammar="scala",
        queries=("scala/symbols.scm", "scala/references.scm"),
        switch_queries=("scala/switches.scm",),
        semantics=SEMANTICS,
        extensions=(".scala", ".sc", ".sbt"),
        test_globs=("*[a-z0-9]Test.scala", "*[a-z0-9]Spec.scala", "*[a-z0-9]Suite.scala"),
    ),
)
