"""Each language gives the outline in its fixture, and odd text does no harm."""

import ast
import gc
import inspect
from importlib import import_module
from pathlib import Path

import pytest

from symscout.core.memory import without_collection
from symscout.core.symbols import VALUES, Kind
from symscout.languages.extraction.extract import extract
from symscout.languages.parsing.grammar import load_grammar
from symscout.languages.parsing.outline import Outline
from symscout.languages.registry import SPECS, spec_for
from tests.languages.checks import FIXTURES, check_outline, facts_of, outline_of, read_fixture

each_fixture = pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)


@each_fixture
def test_outline(path):
    check_outline(path)


def test_every_grammar_has_a_fixture():
    by_name = {spec_for(path.stem) for path in FIXTURES}
    by_text = {spec_for(*read_fixture(path)[:2]) for path in FIXTURES}
    assert (by_name | by_text) - {None} == set(SPECS)


@each_fixture
def test_an_empty_file_has_no_symbols(path):
    assert extract("", spec_for(*read_fixture(path)[:2])).definitions == []


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "def f(a): return a.b()"),
        ("a.ts", "const app = express(); app.get('/a', () => fetch('/b').then((c) => c.d()))"),
        ("a.kt", "fun f(a: A) = a.apply { b() }"),
        ("routes.rb", "Rails.application.routes.draw { resources :posts }"),
    ],
)
def test_reading_a_file_leaves_no_matches_to_the_collector(name, source):
    # Collecting a file's matches takes a quarter as long as reading it.
    with without_collection():
        gc.collect(0)
        facts_of(name, source)
        assert not any(isinstance(each, Outline) for each in gc.get_objects(0))


@each_fixture
def test_windows_line_endings_change_nothing(path):
    name, source, expected = read_fixture(path)
    assert outline_of(facts_of(name, source.replace("\n", "\r\n")).definitions) == expected


def test_only_line_feeds_end_lines():
    source = 'A = "🎉\u2028"\n\f\n# Fête 🎉\ndef café(): ...\n'
    assert outline_of(facts_of("a.py", source).definitions).splitlines() == [
        '1 constant A exported | A = "🎉 "',
        "4 function café exported | def café() | Fête 🎉",
    ]


@pytest.mark.parametrize("closed", [0, 16_000])
@pytest.mark.parametrize(("name", "keyword"), [("a.js", "function"), ("a.rs", "fn")])
@pytest.mark.slow
def test_deep_nesting_does_no_harm(name, keyword, closed):
    source = f"{keyword} first() {{}}\n{keyword} deep() " + "{" * 16_000 + "}" * closed
    facts = facts_of(name, source)
    assert facts.definitions[0].name == "first"
    assert bool(facts.problem) == (not closed)


@pytest.mark.slow
def test_a_class_may_have_twenty_thousand_methods():
    methods = "".join(f"  method{number}() {{}}\n" for number in range(20_000))
    assert len(facts_of("a.js", f"class Large {{\n{methods}}}\n").definitions) == 20_001


@pytest.mark.parametrize("module", ["argparse", "asyncio.tasks", "dataclasses", "enum", "typing"])
def test_python_agrees_with_its_own_parser(module):
    source = Path(inspect.getfile(import_module(module))).read_text(encoding="utf-8")
    found = [
        (d.qualified_name, d.start_line, d.name_line, d.end_line)
        for d in facts_of("a.py", source).definitions
        if d.kind not in {*VALUES, Kind.TYPE}
    ]
    assert found == list(definitions_in(ast.parse(source), ""))


def definitions_in(parent, prefix):
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            start = min(part.lineno for part in (node, *node.decorator_list))
            yield prefix + node.name, start, node.lineno, node.end_lineno
            yield from definitions_in(node, f"{prefix}{node.name}.")
        else:
            yield from definitions_in(node, prefix)


def test_a_doc_block_may_stand_a_line_apart_unless_it_heads_the_file():
    source = (
        "/** The licence. */\n\nfunction first() {}\n\n"
        "/** A section. */\n\n/** Sends it. */\n\nfunction second() {}\n\n"
        "/* A remark. */\n\nfunction third() {}\n"
    )
    assert [each.doc for each in facts_of("a.js", source).definitions] == ["", "Sends it.", ""]


@pytest.mark.parametrize("count", [3, 100])
def test_an_element_with_many_variables_becomes_valid_code(count):
    source = "<p>" + "".join(f"@let a{n} = b{n};" for n in range(count)) + "</p>"
    spec = spec_for("a.component.html")
    code = spec.code_of(source.encode())
    assert code.count(b"const ") == count
    assert not load_grammar(spec).parse(code).has_error
