"""C++. It shares a family, most patterns and the treatment of macros with C.

Limits: those of C. Templates are not instantiated, and argument-dependent lookup is not done.
Operators, destructors and implicit conversions have no callers. Overloads that differ only in
`const`, pointers or template constraints are not told apart. `using` needs a
namespace's full name.
"""

import re
from dataclasses import replace

from symscout.languages.semantics import words
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported import c
from symscout.languages.supported.c.preprocessor import preprocess

_ONLY_CPP = re.compile(
    r"^[ \t]*(?:namespace\s+[\w:]*\s*\{|template\s*<|class\s+\w[\w ]*(?:[;:]|\s*\{)|using\s[^\n]*;"
    r"|(?:public|protected|private):|#[ \t]*include[ \t]*<[a-z_]+>|\w[\w (),*&<]*::\w)",
    re.MULTILINE,
)

SEMANTICS = replace(
    c.SEMANTICS,
    implicit_self=True,
    overloads=True,
    self_names=words("this"),
    transparent_types=words("optional shared_ptr unique_ptr"),
    builtins=c.SEMANTICS.builtins | {"std"},
    common_members=words(
        "append at back begin c_str clear count data emplace emplace_back empty end erase find "
        "first front get insert length lock pop_back push_back release reserve reset resize "
        "second size str substr swap unlock value what"
    ),
)

SPECS = (
    LanguageSpec(
        name="cpp",
        grammar="cpp",
        queries=("cpp/symbols.scm", "c/symbols.scm", "cpp/references.scm", "c/references.scm"),
        switch_queries=("c/switches.scm",),
        semantics=SEMANTICS,
        extensions=(".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".tpp"),
        shared_extension=(".h", _ONLY_CPP),
        test_globs=("*_test.cc", "*_test.cpp", "*_unittest.cc"),
        repairable=False,
        preprocess=preprocess,
    ),
)
