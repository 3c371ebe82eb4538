"""Calls, chains, types, dependencies, impact and tests, on one shared repository."""

import json

import pytest

from symscout.cli.main import main
from symscout.operations.framework.text import to_text
from symscout.operations.graph.call_paths import FindCallPath
from symscout.operations.graph.calls import GetCallHierarchy
from symscout.operations.graph.dependencies import ExploreDependencyGraph
from symscout.operations.graph.hierarchy import GetTypeGraph
from symscout.operations.graph.impact import FindAffectedCode, FindTestsForSymbol
from tests.operations.shop import failure
from tests.operations.warehouse import ODD_FILE, warehouse, warehouse_files
from tests.support import not_on_windows

__all__ = ["warehouse", "warehouse_files"]


def names(rows):
    return [row.qualified_name for row in rows]


def test_callers_form_a_tree_through_dispatch(warehouse):
    request = GetCallHierarchy(symbol="encode", direction="callers", depth=3, exclude_tests=True)
    assert to_text(warehouse.run(request).lines()).split("\n") == [
        "store/codec.py:1-2 function encode",
        "Callers",
        "  store/codec.py:2 encode  (recursive)",
        "  store/disk.py:6 Disk.save",
        "    store/base.py:9 Store.keep  (0.5: dispatch through a base type or interface)",
        "      app/main.py:6 handle",
    ]


def test_a_later_page_names_the_parent_of_its_rows(warehouse):
    request = GetCallHierarchy(symbol="handle", direction="callees", depth=2, offset=1, limit=1)
    result = warehouse.run(request)
    assert (result.total, result.truncated) == (4, True)
    assert "under store/base.py::Store.keep" in to_text(result.lines())


def test_dispatch_leaves_out_types_that_the_receiver_cannot_have(warehouse):
    assert names(warehouse.run(GetCallHierarchy(symbol="remember")).calls) == ["Memory.save"]


def test_guesses_and_callbacks_are_counted_until_asked_for(warehouse):
    guessed = warehouse.run(GetCallHierarchy(symbol="guess"))
    assert (guessed.calls, guessed.possible) == ([], 2)
    shown = warehouse.run(GetCallHierarchy(symbol="guess", min_confidence=0))
    assert names(shown.calls) == ["Left.turn", "Right.turn"]
    passed = warehouse.run(GetCallHierarchy(symbol="report", direction="callees"))
    assert (passed.calls, passed.callbacks, passed.possible) == ([], 1, 0)
    shown = warehouse.run(GetCallHierarchy(symbol="report", direction="callees", callbacks=True))
    assert [(call.name, call.edge) for call in shown.calls] == [("decode", "value")]


@pytest.mark.parametrize("side", ["callers", "callees"])
def test_shorthands_preset_the_direction(warehouse, capsys, side):
    assert main([side, "Store.keep", "--json"]) == 0
    envelope = json.loads(capsys.readouterr().out)
    assert envelope["command"] == "calls"
    assert {call["direction"] for call in envelope["result"]["calls"]} == {side}


def test_a_chain_cites_each_hop_with_its_conditions(warehouse, capsys):
    assert main(["path", "handle", "encode"]) == 0
    assert capsys.readouterr().out.split("\n")[1:-1] == [
        "Chain 1: 3 hops",
        "  app/main.py:6 handle -> Store.keep",
        "    store.keep(item)",
        "  store/base.py:9 Store.keep -> Disk.save"
        "  (0.5: dispatch through a base type or interface)",
        "    when 6: not (item is None)",
        "    when 8: if item.is_new",
        "    self.save(item)",
        "  store/disk.py:6 Disk.save -> encode",
        "    return encode(item)",
    ]


@pytest.mark.parametrize(
    ("source", "target", "more", "hops"),
    [
        ("encode", "encode", {}, [1]),
        ("handle", "Memory", {}, [2]),
        ("report", "decode", {}, [1]),
        ("svc/main.go::main", "Square.Area", {}, [2]),
        ("handle", "encode", {"max_hops": 2}, []),
        ("handle", "encode", {"min_confidence": 0.6}, []),
    ],
)
def test_lengths_of_chains(warehouse, source, target, more, hops):
    result = warehouse.run(FindCallPath(source=source, target=target, **more))
    assert [len(chain.hops) for chain in result.paths] == hops


def test_a_chain_the_other_way_is_pointed_out(warehouse):
    result = warehouse.run(FindCallPath(source="encode", target="handle"))
    assert result.found_nothing
    assert "other way" in result.warnings[0]


@pytest.mark.parametrize(
    ("symbol", "expected"),
    [
        ("Disk", [("base", "Store"), ("subtype", "Cached"), ("alias", "Default")]),
        ("Default", [("alias_of", "Disk"), ("base", "Store")]),
        ("Store.save", [("override", "Disk.save"), ("override", "Memory.save")]),
        ("Shape", [("implementation", "Square")]),
        ("Square.Area", [("overrides", "Shape.Area")]),
    ],
)
def test_subtypes_and_supertypes(warehouse, symbol, expected):
    rows = warehouse.run(GetTypeGraph(symbol=symbol)).relatives
    assert [(row.relation, row.qualified_name) for row in rows] == expected


def test_a_type_graph_names_overrides_and_outside_bases(warehouse):
    result = warehouse.run(GetTypeGraph(symbol="Store", depth=1))
    assert [(r.name, r.overrides) for r in result.relatives] == [
        ("Disk", ["save"]),
        ("Memory", ["save"]),
    ]
    assert result.external_bases == ["dict"]


def test_dependencies_of_a_file_with_cycles_and_churn(warehouse):
    result = warehouse.run(
        ExploreDependencyGraph(path="app/main.py", direction="imports", churn=True)
    )
    assert {(e.target, e.imports, e.in_cycle) for e in result.edges} == {
        ("store/base.py", 1, False),
        ("store/codec.py", 1, True),
        ("store/disk.py", 1, True),
    }
    assert [cycle.example for cycle in result.cycles] == [
        ["app/main.py", "store/codec.py", "app/main.py"]
    ]
    assert {node.commits for node in result.nodes} == {1}


@pytest.mark.parametrize("level", ["folder", "module"])
def test_dependencies_between_groups(warehouse, level):
    result = warehouse.run(ExploreDependencyGraph(level=level, exclude_tests=True, churn=True))
    pairs = [(edge.source, edge.target) for edge in result.edges]
    assert pairs == [("app", "store"), ("store", "app"), ("svc", "svc/shape")]
    # One commit counts once, however many of a group's files it touched.
    assert {node.commits for node in result.nodes} == {1}


@not_on_windows("Windows allows no quote in a file's name.")
@pytest.mark.parametrize(
    ("diagram", "label"),
    [("mermaid", 'n0["app/a#34;b#93;#35;.py"]'), ("dot", r'n0 [label="app/a\"b]#.py"];')],
)
def test_diagrams_escape_names(warehouse, diagram, label):
    result = warehouse.run(ExploreDependencyGraph(path='app/a"b]#.py', diagram=diagram))
    assert label in result.diagram
    assert to_text(result.lines()) == result.diagram


def test_a_mistyped_path_is_not_an_empty_answer(warehouse):
    for request in (
        ExploreDependencyGraph(path="app/man.py"),
        FindAffectedCode(symbol="app/man.py"),
    ):
        assert "app/main.py" in failure(warehouse.run, request).candidates


def test_impact_by_distance(warehouse):
    result = warehouse.run(FindAffectedCode(symbol="Disk.save", depth=1, churn=True))
    assert [(a.qualified_name, a.confidence, a.commits) for a in result.affected] == [
        ("Store.keep", 0.5, 1)
    ]
    assert result.beyond == 1
    far = warehouse.run(FindAffectedCode(symbol="Disk.save")).affected[-1]
    # A sure call does not make up for the dispatch before it.
    assert (far.name, far.distance, far.confidence) == ("handle", 2, 0.5)


@pytest.mark.parametrize(
    ("symbol", "expected"),
    [
        ("render", [("/page", "web/views.py::page", 1)]),
        ("lookUp", [("/items", None, 1)]),
        ("web/server.js", [("/items", None, 0), ("/health", None, 0)]),
    ],
)
def test_impact_names_the_routes_on_the_way(warehouse, symbol, expected):
    routes = warehouse.run(FindAffectedCode(symbol=symbol)).routes
    assert [(route.route, route.handler, route.distance) for route in routes] == expected


def test_impact_reaches_overrides_and_importers(warehouse):
    overriding = warehouse.run(FindAffectedCode(symbol="Store.save", depth=1)).affected
    assert [a.qualified_name for a in overriding if a.relation == "overrides"] == [
        "Disk.save",
        "Memory.save",
    ]
    of_file = warehouse.run(FindAffectedCode(symbol="store/codec.py", depth=1))
    assert [a.id for a in of_file.affected] == [
        ODD_FILE,
        "app/main.py::report",
        "store/disk.py::Disk.save",
    ]
    assert of_file.total_tests == 4


@pytest.mark.parametrize(
    ("symbol", "reasons", "command"),
    [
        (
            "encode",
            ["calls encode", "refers to blob, which calls encode"],
            "pytest tests/test_store.py::test_encode tests/test_store.py::test_blob",
        ),
        (
            "decode",
            ["calls decode", "is set up by TestPrepared.setup_method, which calls decode"],
            "pytest tests/test_store.py::TestText::test_shared tests/test_store.py::TestPrepared",
        ),
        (
            "measure",
            ["calls Cached, which defines Cached.__len__, which calls measure"],
            "pytest tests/test_store.py::test_length",
        ),
        (
            "Square.Area",
            ["calls Total, which calls Square.Area"],
            "(cd svc && go test ./shape -run '^(TestTotal)$')",
        ),
    ],
)
def test_tests_that_reach_a_symbol(warehouse, symbol, reasons, command):
    result = warehouse.run(FindTestsForSymbol(symbol=symbol))
    assert [test.why for test in result.tests] == reasons
    assert result.commands == [command]
