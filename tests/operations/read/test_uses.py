"""Reading a symbol through its uses: context, examples, use sites and callers in `grep`."""

import pytest

from symscout import FindReferences, GetDefinition, Investigate, SearchText, TraceDataFlow
from symscout.operations.framework.registry import find_operation
from symscout.operations.framework.text import to_text
from symscout.operations.read.examples import GetUsageExamples
from symscout.operations.read.symbol_context import GetSymbolContext
from tests.operations.shop import failure


def test_context_has_callers_callees_siblings_and_types(depot):
    result = depot.run(GetSymbolContext(symbol="Store.fetch"))
    assert "return clamp" in result.symbol.source
    assert [(row.line, row.kind) for row in result.callers] == [(7, "value")]
    assert [row.name for row in result.callees] == ["clamp"]
    assert [row.name for row in result.siblings] == ["__init__", "__str__", "close"]
    assert [(row.name, row.depth) for row in result.types] == [("Row", 1), ("Key", 2)]


@pytest.mark.parametrize(("verbosity", "shown"), [("signature", 0), ("compact", 1), ("full", 2)])
def test_verbosity_decides_how_much_source_is_shown(depot, verbosity, shown):
    text = to_text(depot.run(GetSymbolContext(symbol="fetch", verbosity=verbosity)).lines())
    assert "Get one row." in text
    assert ("return clamp" in text) + ("key: Key" in text) == shown


def test_context_says_what_a_limit_cut(depot):
    result = depot.run(GetSymbolContext(symbol="clamp", limit=2))
    assert result.counts["callers"].model_dump() == {"total": 5, "truncated": True}
    assert "callers (2 of 5)" in to_text(result.lines())


def test_examples_differ_and_hold_the_whole_call(depot):
    result = depot.run(GetUsageExamples(symbol="clamp", limit=5, context_lines=0))
    assert [row.line for row in result.examples[:2]] == [8, 22]
    assert (15, 18) in [(row.start_line, row.end_line) for row in result.examples]


@pytest.mark.parametrize(
    "arguments",
    [
        {"symbol": "app/main.py:8", "name": "cap"},
        {"symbol": "app/main.py:8", "column": 11},
        {"symbol": "app/main.py:8:13"},
    ],
)
def test_a_use_site_leads_to_what_it_refers_to(depot, arguments):
    result = depot.run(GetDefinition(**arguments))
    assert (result.symbol.id, result.reference.confidence) == ("app/store.py::clamp", 1)


def test_a_construction_leads_to_the_class_and_names_the_constructor(depot):
    result = depot.run(GetDefinition(symbol="app/main.py:6", name="Store"))
    assert result.symbol.name == "Store"
    assert [other.id for other in result.alternatives] == ["app/store.py::Store.__init__"]


@pytest.mark.parametrize("symbol", ["app/main.py:8", "app/main.py:8:1"])
def test_a_place_without_a_reference_is_the_symbol_around_it(depot, symbol):
    result = depot.run(GetDefinition(symbol=symbol))
    assert (result.symbol.name, result.reference) == ("main", None)


@pytest.mark.parametrize(
    ("symbol", "name", "code"),
    [
        ("app/main.py:14", "reset", "ambiguous"),
        ("app/main.py:8", "n", "not_found"),
        ("app/main.py:8", "absent", "not_found"),
        ("main", "cap", "invalid_argument"),
    ],
)
def test_a_use_site_is_never_guessed(depot, symbol, name, code):
    assert failure(depot.run, GetDefinition(symbol=symbol, name=name)).code == code


@pytest.mark.parametrize("group_by", ["none", "file", "symbol"])
def test_grep_gives_the_callers_of_a_function_once(depot, group_by):
    result = depot.run(SearchText(query=["best"], callers=True, group_by=group_by))
    assert result.callers["app/store.py::clamp"].total == 5
    assert to_text(result.lines()).count("clamp is called by main app/main.py:8") == 1


def test_a_long_line_is_cut_around_the_name(project):
    line = f'    return "{"漢" * 300}", aim(), "{"x" * 900}"'
    project.write({"a.py": f"def aim(): ...\ndef far():\n{line}\n"})
    (example,) = project.run(GetUsageExamples(symbol="aim", context_lines=0)).examples
    assert "aim()" in example.text
    assert "aim()" in example.source


def test_exclude_tests_hides_those_inside_a_file_of_source(project):
    project.write("""
        #- src/lib.rs
        static SIZE: u32 = 1;
        fn area() -> u32 { SIZE }
        #[test]
        fn is_small() { let _n = SIZE; }
    """)

    def lines(**given):
        lists = (
            project.run(FindReferences(symbol="SIZE", **given)).references,
            project.run(GetUsageExamples(symbol="SIZE", **given)).examples,
            project.run(TraceDataFlow(symbol="SIZE", **given)).steps,
        )
        return [{row.line for row in rows} - {1} for rows in lists]

    assert lines() == [{2, 4}] * 3
    assert lines(exclude_tests=True) == [{2}] * 3


@pytest.mark.parametrize(
    ("operation", "symbol"),
    [
        ("references", "clamp"),
        ("examples", "clamp"),
        ("calls", "clamp"),
        ("predict", "clamp"),
        ("hierarchy", "Store"),
        ("flow", "main.n"),
    ],
)
def test_a_mistyped_path_is_not_taken_for_proof_of_no_use(depot, operation, symbol):
    result = depot.run(find_operation(operation).request(symbol=symbol, path="ap"))
    assert result.total == 0
    assert "Nothing in the index passes the filters." in result.warnings


def test_investigate_counts_the_edges_that_it_does_not_list(project):
    callers = "".join(f"def user_{n}(): hub()\n" for n in range(201))
    result = project.write({"a.py": f"def hub(): ...\n{callers}"}).run(
        Investigate(question="who calls hub")
    )
    assert (len(result.edges), result.total_edges) == (200, 201)
