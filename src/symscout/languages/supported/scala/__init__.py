"""Scala.

Limits: a class and its companion object count as one type, and `Foo(x)` is taken to give a `Foo`;
implicit values, givens and `implicit def` conversions are not followed; a lambda has no types in a
second list of arguments, nor where it is passed to a library other than the standard collections;
names that a pattern binds have none, except in `Some(x)` and `Success(x)`; an import of several
steps must start at the root package or at an object.
"""

from symscout.core import expressions as x
from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.java.imports import JvmImports
from symscout.languages.supported.scala.standard import STANDARD_CALLS

SEMANTICS = Semantics(
    family="jvm",
    imports=JvmImports,
    global_names=True,
    relative_type_imports=True,
    implicit_self=True,
    overloads=True,
    bare_calls=True,
    extends_outside_types=True,
    fixed_bases=True,
    anonymous_classes=True,
    self_types=True,
    infers_from_calls=True,
    standard_calls=STANDARD_CALLS,
    call_operator="apply",
    calls_companions=True,
    self_names=words("this"),
    super_names=words("super"),
    final_types={
        "Boolean": words(""),
        "Char": words("Int Long"),
        "Int": words("Long Float Double"),
        "Long": words("Float Double"),
        "Float": words("Double"),
        "Double": words(""),
        "String": words("CharSequence"),
    },
    result_types={"copy": x.SELF, "mkString": "String", "toString": "String"},
    builtins=words("java javax scala"),
    common_members=words(
        "+ ++ +: += - * / :+ :: < <= > >= apply as collect contains copy drop empty equals exists "
        "filter find flatMap fold foldLeft forall foreach get getOrElse hashCode head headOption "
        "isEmpty iterator keys length map mkString name nonEmpty orElse reverse size tail take "
        "toList toMap toOption toSeq toString toVector value values zip "
        "append close delete put replace resolve run split trim update write"
    ),
)

SPECS = (
    LanguageSpec(
        name="scala",
        grammar="scala",
        queries=("scala/symbols.scm", "scala/lambdas.scm", "scala/references.scm"),
        switch_queries=("scala/switches.scm",),
        semantics=SEMANTICS,
        extensions=(".scala", ".sc", ".sbt"),
        test_globs=("*[a-z0-9]Test.scala", "*[a-z0-9]Spec.scala", "*[a-z0-9]Suite.scala"),
    ),
)
