"""`check` finds where a file goes wrong, and nothing in one that is right."""

import pytest

from symscout import ValidateFileSyntax
from symscout.editing.document import Document, Revision
from symscout.editing.syntax import added_problems
from symscout.languages.inspection.syntax import problems_in
from tests.languages.checks import FIXTURES, read_fixture


@pytest.mark.parametrize(
    ("path", "text", "places"),
    [
        ("a.py", "def f():\n    'é' +\n", [(2, 10)]),
        ("a.py", "if x:\n    a\n  b\n", [(3, 4)]),
        ("a.py", "type A = int\ndef f[T](x: T): ...\n", []),
        ("a.ts", "let é = (1;\nlet b = 2;\nlet c = [3;\n", [(1, 11), (3, 11)]),
        ("a.go", "package a\nfunc f() {", [(2, 10)]),
        ("a.json", '{\n  "a": 1\n  "b": 2\n}', [(3, 3)]),
        ("a.json", '{"a": "//", /* b */ "c": [1,]}', [(1, 13), (1, 28)]),
        ("tsconfig.json", '{"a": "//", /* b */ "c": [1,]}', []),
        ("a.toml", "[a]\nb = 1\nb = 2\n", [(3, 6)]),
        ("a.yaml", "a: 1\n b: 2\n", [(2, 3)]),
        ("a.yaml", "a: !Ref b\n---\nc: 1\n", []),
        ("a.scss", "a { b: url(//c); // }\n", [(1, 3)]),
    ],
)
def test_errors_have_their_places(scratch, path, text, places):
    result = scratch.write({path: text}).run(ValidateFileSyntax(path=path))
    assert [(error.line, error.column) for error in result.errors] == places
    assert result.valid == (not places)


def test_prose_is_not_called_valid(scratch):
    assert scratch.write({"a.md": "# A\n"}).run(ValidateFileSyntax(path="a.md")).valid is None


def test_the_sample_of_each_programming_language_has_none():
    samples = (read_fixture(path)[:2] for path in FIXTURES)
    found = {name: problems_in(name, text) for name, text in samples}
    # These two have comments and template directives on purpose.
    assert {name for name, problems in found.items() if problems} == {"sample.json", "sample.yaml"}


@pytest.mark.parametrize(
    ("line", "is_refused"),
    [
        ("val b = 3", False),
        ("val f = A?::toString", False),
        ("val b = (3", True),
        ("val = 3", True),
    ],
)
def test_a_gap_in_the_grammar_blocks_only_an_edit_that_is_broken(line, is_refused):
    text = "val f = A?::toString\n\nval a = 1\n\nval b = 2\n"
    edited = text.replace("val b = 2", line)
    before, after = problems_in("a.kt", text), problems_in("a.kt", edited)
    assert before
    revision = Revision(Document("a.kt", "kotlin", text.encode()), edited)
    assert bool(added_problems(before, after, revision)) == is_refused
