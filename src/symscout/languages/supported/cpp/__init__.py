"""C++. It shares a family, most patterns and the treatment of macros with C.

Limits: those of C. Templates are not instantiated, and a specialisation is not chosen by its
arguments. Operators, destructors, copies and implicit conversions have no callers. Overloads stay
candidates if only an argument of unknown type, a pointer to a class or a constraint would tell
them apart; of constraints, `is_integral` and `is_floating_point` are understood. A namespace that
a macro opens is left out of its members' ids. A `using` declaration holds only in its own file.
"""

import re
from dataclasses import replace

from symscout.core import expressions as x
from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.semantics import words
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported import c
from symscout.languages.supported.cpp.rewriting import preprocess

_ONLY_CPP = lazy_pattern(
    r"^[ \t]*(?:namespace\s+[\w:]*\s*\{|template\s*<|class\s+\w[\w ]*(?:[;:]|\s*\{)|using\s[^\n]*;"
    r"|(?:public|protected|private):|#[ \t]*include[ \t]*<[a-z_]+>|\w[\w (),*&<]*::\w"
    r"|#[ \t]*define[ \t]+\w+[\s\\]+namespace\s)",
    re.MULTILINE,
)

_NUMBERS = words(
    "bool char char8_t char16_t char32_t double float int int8_t int16_t int32_t int64_t long "
    "ptrdiff_t short size_t uint8_t uint16_t uint32_t uint64_t unsigned wchar_t"
)
_FLOATS = words("double float")
_TEXT = {"char": "", "wchar_t": "w", "char8_t": "u8", "char16_t": "u16", "char32_t": "u32"}
_STRINGS = "{0}string {0}string_view basic_string basic_string_view path bool"

# CUDA, HIP and Arduino.
_DIALECTS = (".cu", ".cuh", ".hip", ".ino")

SEMANTICS = replace(
    c.SEMANTICS,
    implicit_self=True,
    overloads=True,
    ranks_conversions=True,
    iterator_methods=words("begin cbegin crbegin data lower_bound rbegin top upper_bound"),
    type_tests={"?integral": _NUMBERS - _FLOATS, "?floating": _FLOATS},
    final_types={
        **dict.fromkeys(_NUMBERS, _NUMBERS),
        **{f"{unit}*": words(_STRINGS.format(prefix)) for unit, prefix in _TEXT.items()},
        **{f"{prefix}string": words(f"{prefix}string_view path") for prefix in _TEXT.values()},
        **dict.fromkeys(("ifstream", "istringstream"), words("istream")),
        **dict.fromkeys(("ofstream", "ostringstream"), words("ostream")),
        **dict.fromkeys(("fstream", "stringstream"), words("iostream istream ostream")),
    },
    result_types={
        "c_str": "char*",
        "what": "char*",
        **dict.fromkeys(("string", "to_string"), "string"),
        **{name: name for name in ("locale", "string_view", "wstring", "wstring_view")},
        **dict.fromkeys(("stderr", "stdin", "stdout"), "FILE"),
        **dict.fromkeys(("cerr", "clog", "cout"), "ostream"),
        **dict.fromkeys(("length", "size"), "size_t"),
        **dict.fromkeys(("cref", "ref"), "reference_wrapper"),
    },
    self_names=words("this"),
    transparent_types=words("optional shared_ptr unique_ptr weak_ptr") | {x.POINTER},
    builtins=c.SEMANTICS.builtins | {"std"},
    common_members=words(
        "append at back begin c_str clear count data emplace emplace_back empty end eof erase find "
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
        extensions=(
            ".cc",
            ".cpp",
            ".cxx",
            ".c++",
            ".hh",
            ".hpp",
            ".hxx",
            ".h++",
            ".ipp",
            ".tpp",
            *_DIALECTS,
        ),
        shared_extension=(".h", _ONLY_CPP),
        test_globs=("*_test.cc", "*_test.cpp", "*_unittest.cc"),
        repairable=False,
        preprocess=preprocess,
    ),
)
