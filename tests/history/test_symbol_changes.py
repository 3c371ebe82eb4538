"""Two versions of some files, and the symbols that differ."""

from symscout.core.units import split_lines
from symscout.history.symbol_changes import Version, compare, follow_moves
from symscout.languages.extraction.extract import extract
from symscout.languages.registry import spec_for


def version(path, text):
    return Version(path, split_lines(text), extract(text, spec_for(path)).definitions)


def changes(**files):
    """Takes the old and new text of each file, with `_` for the dot in its name."""
    versions = ([version(n.replace("_", "."), t) for t in texts] for n, texts in files.items())
    found = follow_moves([change for old, new in versions for change in compare(old, new)])
    return [(change.verb, change.part.id) for change in found]


def test_an_inserted_overload_leaves_the_others_unchanged():
    old = "class A {\n  void f(int a) {}\n}\n"
    new = old.replace("{\n", "{\n  void f() {}\n")
    assert changes(A_java=(old, new)) == [("added", "A.java::A.f")]


def test_blank_lines_and_line_ends_do_not_count_but_a_doc_comment_does():
    old = "package a\n// F works.\nfunc F() {\n}\n"
    assert changes(a_go=(old, old.replace("{\n", "{\n\n").replace("\n", "\r\n"))) == []
    assert changes(a_go=(old, old.replace("works", "rests"))) == [("modified", "a.go::F")]


def test_a_move_is_followed_but_short_lookalikes_are_not_a_rename():
    old, new = "def f(): ...\ndef g(): ...\n", "def h(): ...\n"
    assert changes(a_py=(old, new), b_py=("", "def f(): ...\n")) == [
        ("added", "a.py::h"),
        ("removed", "a.py::g"),
        ("moved", "b.py::f"),
    ]
