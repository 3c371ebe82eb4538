"""The conditions around the call of `f`."""

import pytest

from symscout.languages.inspection.guards import guards_of

CASES = {
    "if a:  # why\n  for b in c:\n    while d:\n      f()": ["if a", "while d"],
    "if a:\n  g()\nf()": [],
    "if f():\n  g()": [],
    "if (\n  a\n  and f()\n):\n  g()": [],
    "if (\n  a\n  and b\n):\n  f()": ["if (a and b)"],
    "if a:\n  g()\nelif b:\n  g()\nelse:\n  f()": ["not (a)", "not (b)"],
    "try:\n  g()\nexcept KeyError:\n  f()": ["except KeyError"],
    "x = f() if a else g()": ["if a"],
    "x = [f(b) for b in c if a]": ["if a"],
    "f('only if asked')": [],
    "if a: f()": ["if a"],
    "if (a) return f();": ["if (a)"],
    "if (a && f()) {": [],
    "if (a) {\n  g()\n} else {\n  f()\n}": ["not (a)"],
    "if (a)\n{\n  g();\n}\nelse if (b)\n{\n  f();\n}": ["not (a)", "if (b)"],
    "if a &&\n\tb {\n\tf()\n}": ["if a && b"],
    "if err := f(); err != nil {": [],
    "switch a {\ncase 1:\n\tg()\ncase 2:\n\tf()\n}": ["switch a", "case 2"],
    "match a {\n  B::C => g(),\n  B::D => f(),\n}": ["match a", "B::D =>"],
    "f(1) unless a": ["unless a"],
    "match = g(\n  f()\n)": [],
}


@pytest.mark.parametrize(("code", "expected"), CASES.items())
def test_guards(code, expected):
    lines = code.split("\n")
    number, line = next((n, line) for n, line in enumerate(lines, 1) if "f(" in line)
    assert [guard.text for guard in guards_of(lines, 1, number, line.index("f("))] == expected
