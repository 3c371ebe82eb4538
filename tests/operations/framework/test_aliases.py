"""Arguments under the names that other tools have taught."""

import pytest

from symscout import SymscoutError
from symscout.cli.arguments import read_arguments
from symscout.operations.framework import aliases
from symscout.operations.framework.registry import all_operations, find_operation


def request(command, arguments):
    return find_operation(command).request_for(command, arguments)


@pytest.mark.parametrize(
    ("command", "given", "meant"),
    [
        ("ask", {"query": "why", "maxTokens": 500}, {"question": "why", "budget": 500}),
        ("search", {"q": ["tax"], "top_k": 3, "explanation": "x"}, {"query": "tax", "limit": 3}),
        ("search", {"query": "a", "limit": 3, "max_results": "3"}, {"query": "a", "limit": 3}),
        ("search", {"query": "a", "include": "*.py"}, {"query": "a", "path": "*.py"}),
        ("search", {"query": "a", "exclude": "b/"}, {"query": "a", "path": ["!b/"]}),
        ("outline", {"relative_path": "a.py"}, {"path": "a.py"}),
        ("read", {"filePath": "a.py", "startLine": 2}, {"path": "a.py", "start_line": 2}),
        ("files", {"pattern": "*.py", "path": "a"}, {"query": "*.py", "path": "a"}),
        ("hydrate", {"symbol": "a.b"}, {"ids": ["a.b"]}),
        ("definition", {"name": "f"}, {"symbol": "f"}),
        ("definition", {"symbol": "a.py:3", "name": "f"}, {"symbol": "a.py:3", "name": "f"}),
        ("definition", {"file": "a.py", "line": 3, "name": "f"}, {"symbol": "a.py:3", "name": "f"}),
        ("references", {"name_path": "A/b", "relative_path": "a.py"}, {"symbol": "a.py::A.b"}),
        ("references", {"name": "b", "path": "a.py"}, {"symbol": "b", "path": "a.py"}),
        ("blame", {"file_path": "a.py"}, {"symbol": "a.py"}),
        ("callers", {"function_name": "f"}, {"symbol": "f", "direction": "callers"}),
        (
            "grep",
            {"pattern": "a|b", "-i": True, "-n": True, "-C": 2, "type": "py", "head_limit": 5},
            {"query": "a|b", "regex": True, "ignore_case": True, "context_lines": 2}
            | {"language": "python", "limit": 5},
        ),
        (
            "grep",
            {"pattern": "a(", "fixed_strings": True, "output_mode": "files_with_matches"},
            {"query": "a(", "regex": False, "output": "files"},
        ),
        ("grep", {"query": 404, "case_sensitive": "false"}, {"query": "404", "ignore_case": True}),
        (
            "edit",
            {"symbol": "f", "file_path": "a.py", "old_string": "x", "new_string": ""},
            {"symbol": "a.py::f", "find": "x", "replace": ""},
        ),
        ("delete", {"symbolName": "f", "dryRun": True}, {"symbol": "f", "dry_run": True}),
    ],
)
def test_a_plain_meaning_is_taken(command, given, meant):
    assert request(command, given) == find_operation(command).request(**meant)


@pytest.mark.parametrize(
    ("command", "given", "message"),
    [
        ("ask", {"question": "a", "query": "b"}, "values differ"),
        ("delete", {"symbol": "f", "dry_run": True, "dryRun": False}, "values differ"),
        ("references", {"symbol": "f", "line": 3}, "needs a file"),
        ("search", {"regex": "a.*b"}, "Unknown argument 'regex'"),
        ("rename", {"symbol": "f", "name": "g"}, "Unknown argument 'name'"),
        ("replace", {"symbol": "f", "body": "return 1"}, "Unknown argument 'body'"),
        ("delete", {"file_path": "a.py"}, "Missing argument 'symbol'"),
        ("delete", {"file_path": "a.py", "line": 3}, "Unknown argument 'line'"),
        ("delete", {"symbol": "f", "file_path": ""}, "file is empty"),
        ("delete", {"query": "f"}, "Unknown argument 'query'"),
    ],
)
def test_a_doubtful_meaning_is_refused(command, given, message):
    with pytest.raises(SymscoutError, match=message):
        request(command, given)


def test_aliases_lead_to_real_arguments_and_shadow_none():
    for operation in all_operations():
        fields = operation.request.model_fields.keys()
        assert fields.isdisjoint(aliases.aliases_of(operation))
    for name, table in aliases._OF_ONE_OPERATION.items():
        assert table.keys() <= find_operation(name).request.model_fields.keys()


def test_aliases_are_flags_too():
    words = ["--name", "f", "--max-results=3", "--excludeTests", "--lang", "go,c", "--lang", "lua"]
    _, given = read_arguments(operation := find_operation("references"), words)
    assert request("references", given) == operation.request(
        symbol="f", limit=3, exclude_tests=True, language=["go", "c", "lua"]
    )
    _, given = read_arguments(find_operation("diff"), ["-p", "HEAD", "-k", "2"])
    assert request("diff", given) == request("diff", {"ref": "HEAD", "hunks": True, "limit": 2})
    with pytest.raises(SymscoutError, match="Unknown flag"):
        read_arguments(find_operation("replace"), ["f", "--new-source", "-"])
