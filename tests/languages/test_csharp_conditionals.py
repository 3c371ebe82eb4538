"""Later branches of an `#if` are read, unless they would not parse beside the first."""

import pytest

from symscout.languages.extraction.extract import extract
from symscout.languages.registry import spec_for


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("#if X|class A {}|#elif Y|class B {}|#else // old|class C {}|#endif", "A B C"),
        ("#if X|class A {}|#else|#if Y|class B {}|#else|class C {}|#endif|#endif", "A B C"),
        ("enum E {|#if X|A,|#else|B,|#endif|}", "E A B"),
        ('class A {|#if X|string b = "{";|#else|int c;|#endif|}', "A b c"),
        ("#if X|class A : B|#else|class A : C|#endif|{}", "A"),
        ("#if X|class A : B {|#else|class A : C {|#endif|}", "A"),
        ("#if X|namespace N;|#else|namespace M;|#endif|class A {}", "A"),
        ("class A { int F() =>|#if X|1;|#else|2;|#endif|}", "A F"),
        ("if (a) {}|#if X|else {}|#else|else {}|#endif|class A {}", "A"),
    ],
)
def test_whole_branches_are_all_read(lines, names, newline):
    facts = extract(lines.replace("|", newline) + newline, spec_for("a.cs"))
    assert ([each.name for each in facts.definitions], facts.problem) == (names.split(), "")
