"""Hints name operations and arguments as the front end that asked spells them."""

import ast
import shlex
from pathlib import Path

import pytest

import symscout
from symscout.cli.arguments import read_arguments
from symscout.cli.spelling import CommandLineSpelling
from symscout.core import hints
from symscout.operations.framework.registry import all_operations, find_operation
from symscout.server.mcp.selection import ToolSpelling, select


def hints_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func).startswith("hints."):
            yield node


def test_every_hint_is_written_during_a_request_and_names_something_real():
    arguments = {name for each in all_operations() for name in each.request.model_fields}
    # The front ends add this one to every operation on a repository.
    arguments.add("repo")
    texts = (path.read_text("utf-8") for path in Path(symscout.__file__).parent.rglob("*.py"))
    checked = 0
    for tree in (ast.parse(text) for text in texts if "hints." in text):
        functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
        assert set(hints_in(tree)) == {hint for each in functions for hint in hints_in(each)}
        for hint in hints_in(tree):
            if not (hint.args and isinstance(hint.args[0], ast.Constant)):
                continue
            name, checked = hint.args[0].value, checked + 1
            if hint.func.attr == "call":
                operation = find_operation(name)
                assert operation.name == name
                assert {each.arg for each in hint.keywords} <= operation.request.model_fields.keys()
            else:
                assert name in arguments
    assert checked > 50


@pytest.mark.parametrize(
    ("spelling", "listed", "unlisted", "argument"),
    [
        (hints.Spelling(), 'search_code(query="a b")', "get_index_stats", "min_score"),
        (CommandLineSpelling(), "search 'a b'", "stats", "--min-score"),
        (
            ToolSpelling(select("default")),
            'search_code(query="a b")',
            'run_operation(operation="get_index_stats")',
            "min_score",
        ),
        (ToolSpelling(select("all")), 'search_code(query="a b")', "get_index_stats", "min_score"),
    ],
)
def test_each_front_end_has_its_own_spelling(spelling, listed, unlisted, argument):
    with hints.spelt_by(spelling):
        assert hints.call("search_code", query="a b") == f"`{listed}`"
        assert hints.call("get_index_stats") == f"`{unlisted}`"
        assert hints.argument("min_score") == argument
    assert hints.call("get_index_stats") == "`get_index_stats`"


@pytest.mark.parametrize(
    ("name", "arguments", "line"),
    [
        ("get_call_hierarchy", {"symbol": "a.b", "direction": "callers"}, "callers a.b"),
        ("find_call_path", {"target": "b", "source": "a", "max_hops": 9}, "path a b --max-hops 9"),
        ("hydrate_symbols", {"ids": ["a,b.py::f", "g"]}, "hydrate a,b.py::f g"),
        ("search_code", {"query": "--force", "exclude_tests": False}, "search --query=--force"),
        ("search_text", {"query": ["a", "b.py"]}, "grep --query a --query b.py"),
        ("search_text", {"query": ["a"], "ignore_case": True}, "grep a --ignore-case"),
    ],
)
def test_a_suggested_command_line_is_short_and_makes_the_call(name, arguments, line):
    assert CommandLineSpelling().call(name, arguments) == line
    command, *words = shlex.split(line)
    operation = find_operation(command)
    _, given = read_arguments(operation, words)
    assert operation.request_for(command, given) == operation.request(**arguments)
