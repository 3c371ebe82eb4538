"""A half-typed file, or one with conflict markers, keeps its intact symbols."""

from dataclasses import replace

import pytest

import symscout
from symscout.languages.extraction.extract import extract
from symscout.languages.parsing.grammar import Grammar
from symscout.languages.registry import spec_for
from tests.languages.checks import facts_of

# `$0` is the line being typed, between two methods.
FILES = {
    "a.py": "class A:\n    def f(self):\n        pass\n    $0\n"
    '    def g(self):\n        """Doc."""\n',
    "a.js": "class A {\n  f() {\n  }\n  $0\n  g() {\n    return `x`;\n  }\n}\n",
    "a.ts": "class A {\n  f(): void {\n  }\n  $0\n  g(): void {\n    run();\n  }\n}\n",
    "a.go": "package a\nfunc f() {\n}\n$0\nfunc g() {\n\trun()\n}\n",
    "a.rs": "impl A {\n    fn f() {\n    }\n    $0\n    fn g<'a>(x: &'a str) {\n    }\n}\n",
    "A.java": 'class A {\n  void f() {\n  }\n  $0\n  void g() {\n    run("(");\n  }\n}\n',
}


def places(facts):
    return {(d.qualified_name, d.start_line, d.end_line) for d in facts.definitions}


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("a.py", "def half(self, "),
        ("a.py", "sizes = [1, "),
        ("a.py", 'text = """half'),
        ("a.js", "half(a) {"),
        ("a.js", "text = `half"),
        ("a.ts", "half(a: "),
        ("a.go", "func half() {"),
        ("a.go", "type Half struct {"),
        ("a.rs", "fn half() {"),
        ("a.rs", "pub struct"),
        ("A.java", "class Half {"),
        ("A.java", 'String text = "half'),
    ],
)
def test_a_half_typed_line_leaves_its_neighbours_alone(name, typed):
    facts = facts_of(name, FILES[name].replace("$0", typed))
    assert places(facts) >= places(facts_of(name, FILES[name].replace("$0", "")))
    assert facts.problem.startswith("syntax error near line")


def test_the_definitions_between_and_after_two_mistakes_are_kept():
    source = "fn a() {\n    one(\n}\nfn b() {}\nfn c() {\n    if two {\n}\nfn d() {}\n"
    assert places(facts_of("a.rs", source)) >= {("b", 4, 4), ("d", 8, 8)}


def test_a_header_that_lost_its_brace():
    source = "class A {\n  void f(\n    run();\n  }\n  void g() {}\n}\n"
    assert places(facts_of("A.java", source)) >= {("A", 1, 6), ("A.g", 5, 5)}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_both_sides_of_a_conflict_are_kept_where_they_fit_together(newline):
    source = (
        "<<<<<<< HEAD\ndef ours(): ...\n||||||| base\ndef base(): ...\n"
        "=======\ndef theirs(): ...\n>>>>>>> topic\ndef after(): ...\n"
    )
    facts = facts_of("a.py", source.replace("\n", newline))
    assert places(facts) == {("ours", 2, 2), ("theirs", 6, 6), ("after", 8, 8)}
    assert facts.problem == "unresolved merge conflict"


def test_our_side_of_a_conflict_is_kept_where_they_do_not():
    source = "<<<<<<< HEAD\nfn ours() {\n=======\nfn theirs() {\n>>>>>>> topic\n}\nfn after() {}\n"
    assert places(facts_of("a.rs", source)) == {("ours", 2, 6), ("after", 7, 7)}


def test_markers_inside_a_string_are_no_conflict():
    assert not facts_of("a.py", 'A = """\n<<<<<<< a\n=======\n>>>>>>> b\n"""\n').problem


def test_syntax_that_the_grammar_does_not_know_costs_no_symbol():
    source = "interface Box<out T> {\n  get(): T;\n}\nfunction after() {}\n"
    assert places(facts_of("a.ts", source)) == {("Box", 1, 3), ("Box.get", 2, 2), ("after", 4, 4)}


@pytest.mark.parametrize(("repairable", "most"), [(True, 17), (False, 1)])
def test_a_hopeless_file_is_parsed_only_a_few_times(repairable, most, monkeypatch):
    parsed = []
    parse = Grammar.parse
    monkeypatch.setattr(Grammar, "parse", lambda *call: parsed.append(call) or parse(*call))
    extract("func broken( {\n" * 200, replace(spec_for("a.go"), repairable=repairable))
    assert 1 <= len(parsed) <= most


def test_the_outline_of_a_file_being_edited(project):
    project.write({"a.rs": FILES["a.rs"].replace("$0", "fn half() {")})
    symbols = project.run(symscout.GetFileSymbols(path="a.rs")).symbols
    assert [(row.id, row.start_line) for row in symbols] == [("a.rs::A.f", 2), ("a.rs::A.g", 5)]
