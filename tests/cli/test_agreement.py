"""Every operation gives one answer through the command line, a batch, Python, the API and MCP."""

import json

import pytest

from symscout import FindReferences
from symscout.cli.spelling import CommandLineSpelling, flag_of
from symscout.core.hints import Spelling, spelt_by
from symscout.operations.framework.registry import all_operations
from symscout.operations.framework.text import to_text
from symscout.server.mcp.selection import ToolSpelling, select
from tests.operations.shop import FILES
from tests.server.daemons import running_daemon
from tests.server.mcp_clients import over_http
from tests.support import Project

pytestmark = pytest.mark.slow

SAMPLES = {
    "search_code": {"query": "failed delivery", "limit": 3, "context": "full"},
    "explain_search": {"query": "failed delivery", "limit": 2},
    "search_symbols": {"query": "invoice", "kind": ["class", "function"], "exclude_tests": True},
    "search_files": {"query": "invoice", "language": ["python"]},
    "search_text": {"query": ["total", "invoice, address"], "group_by": "symbol"},
    "find_similar_code": {"symbol": "send_invoice", "min_similarity": 0, "include_source": True},
    "get_similarity_cluster": {"symbol": "send_invoice", "min_similarity": 0.3},
    "list_libraries": {"name": "web"},
    "find_duplicates": {"min_lines": 1},
    "get_definition": {"symbol": "Depot.Restock", "context_lines": 1},
    "hydrate_symbols": {"ids": ["odd/a,b.py::comma", "Parcel", "qqqq"]},
    "find_references": {"symbol": "Parcel", "min_confidence": 0},
    "get_call_hierarchy": {"symbol": "Statement.mail"},
    "find_call_path": {"source": "test_mail", "target": "send_invoice"},
    "get_type_graph": {"symbol": "Statement"},
    "explore_dependency_graph": {"path": "billing/invoice.py"},
    "find_affected_code": {"symbol": "send_invoice"},
    "find_tests_for_symbol": {"symbol": "Statement.mail"},
    "get_communities": {"chains": 2},
    "get_coupling": {"level": "file"},
    "find_god_types": {"limit": 2},
    "find_dispatch_sites": {},
    "find_dead_code": {"min_grade": "possibly"},
    "trace_data_flow": {"symbol": "Invoice.lines"},
    "get_symbol_context": {"symbol": "Invoice.total"},
    "get_usage_examples": {"symbol": "Invoice.total"},
    "search_todos": {"limit": 5},
    "search_decorators": {"limit": 5},
    "search_framework_patterns": {"limit": 5},
    "get_file_symbols": {"path": "billing/invoice.py"},
    "get_repo_map": {"focus": "billing", "view": "full", "budget": 200},
    "summarize_file": {"path": "billing/invoice.py"},
    "get_module_summary": {"path": "billing"},
    "get_symbol_card": {"symbol": ["Statement.mail", "Invoice"]},
    "get_file_content": {"path": "NOTES.md", "start_line": 2},
    "refresh_index": {"paths": ["NOTES.md"]},
    "get_index_stats": {"limit": 1},
    "ask_code": {"question": "who calls send_invoice"},
    "investigate": {"mode": "impact", "target": "send_invoice", "budget": 500},
    "get_context_bundle": {"task": "retry a failed delivery twice"},
    "what_changed": {"code_only": True},
    "diff_symbols": {"ref": "HEAD"},
    "analyze_change_impact": {"target": "HEAD"},
    "predict_impact": {"symbol": "send_invoice"},
    "get_blame": {"symbol": "Invoice.total"},
    "get_churn": {"days": 7},
    "validate_file_syntax": {"path": "billing/invoice.py"},
    "replace_symbol_body": {"symbol": "send_invoice", "source": "def mail(): ...", "dry_run": True},
    "insert_symbol": {"symbol": ["health", "Statement"], "source": "X = 1", "dry_run": True},
    "delete_symbol": {"symbol": "Statement", "dry_run": True},
    "edit_within_symbol": {"symbol": "health", "find": "...", "replace": "pass", "dry_run": True},
    "batch_rename": {"symbol": "health", "new_name": "alive", "include": "all", "dry_run": True},
    "batch_edit": {"edits": ['{"op": "delete", "symbol": "health"}'], "dry_run": True},
    "find_undocumented_symbols": {"limit": 3},
    "find_stale_descriptions": {},
    "list_repos": {},
    "explore_cross_repo_dependencies": {},
    "search_across_repos": {"query": "failed delivery", "repos": ["shop"], "limit": 3},
    "report_selection": {"query": "sum of the lines", "symbol": "Invoice.total"},
    "report_file_access": {"path": "billing/invoice.py", "action": "edit"},
    "forget_feedback": {"path": "billing"},
}
MORE_FILES = """
    #- billing/statement.py
    from billing.invoice import Invoice, send_invoice
    class Statement(Invoice):
        def mail(self):
            send_invoice(self, "a")
    #- tests/test_statement.py
    from billing.statement import Statement
    def test_mail():
        Statement([]).mail()
    #- web.py
    from flask import Flask
    app = Flask(__name__)
    # TODO: check the user
    @app.get("/health")
    def health(): ...
"""
# These describe the process or the moment, not the repository.
VOLATILE = {"watcher", "size_bytes", "served"}

every_operation = pytest.mark.parametrize("operation", all_operations(), ids=lambda o: o.name)


@pytest.fixture(scope="module")
def shop_files(tmp_path_factory):
    """The shop, with something for the graph's operations to find."""
    with Project(tmp_path_factory.mktemp("agreement") / "shop") as project:
        yield project.write(FILES).commit().write(MORE_FILES)


@pytest.fixture(scope="module")
def daemon(shop_files):
    with running_daemon(shop_files.root.parent / "data") as daemon:
        yield daemon


@pytest.fixture(scope="module")
def agent(daemon, shop_files):
    with over_http(daemon, repo=shop_files.root, tools="all,edit") as agent:
        yield agent


def as_flags(arguments):
    for name, value in arguments.items():
        for item in value if isinstance(value, list) else [value]:
            yield flag_of(name) if item is True else f"{flag_of(name)}={item}"


def stable(result):
    if isinstance(result, dict):
        return {name: stable(value) for name, value in result.items() if name not in VOLATILE}
    return list(map(stable, result)) if isinstance(result, list) else result


def test_every_operation_has_a_sample():
    assert SAMPLES.keys() == {operation.name for operation in all_operations()}


@every_operation
def test_front_ends_agree(operation, shop, cli, batch, daemon, agent, monkeypatch):
    arguments = SAMPLES[operation.name]
    words = operation.command, "--json", *as_flags(arguments)
    cli("index")
    monkeypatch.setenv("SYMSCOUT_DAEMON", "1")
    for spelling, envelope in (
        (CommandLineSpelling(operation), cli(*words, "--no-daemon").json),
        (CommandLineSpelling(operation), cli(*words, "--no-start").json),
        (Spelling(), *batch({"op": operation.name, "args": arguments})),
        (Spelling(), daemon.query(operation.command, shop.root, **arguments)),
        (ToolSpelling(select("all,edit")), agent.envelope(operation.name, **arguments)),
    ):
        with spelt_by(spelling):
            result = shop.run(operation.request(**arguments))
        assert (envelope["command"], envelope["warnings"]) == (operation.command, result.warnings)
        assert stable(envelope["result"]) == stable(result.model_dump(mode="json"))


@every_operation
def test_people_and_agents_get_one_text_form(operation, shop, cli, agent):
    arguments = SAMPLES[operation.name]
    outcome = cli(operation.command, *as_flags(arguments))
    assert outcome.status == 0
    assert outcome.out.strip()
    if operation.name == "get_index_stats":
        return
    for spelling, text in (
        (CommandLineSpelling(operation), outcome.err + outcome.out.removesuffix("\n")),
        (ToolSpelling(select("all,edit")), agent.text(operation.name, **arguments)),
    ):
        with spelt_by(spelling):
            result = shop.run(operation.request_for(operation.name, arguments, as_text=True))
            warnings = [f"warning: {each}" for each in result.warnings]
            assert text == to_text([*warnings, *result.lines()])


@every_operation
def test_help_describes_every_argument(operation, cli):
    outcome = cli(operation.command, "--help")
    assert outcome.status == 0
    assert f"  {operation.command} " in cli("help", "all").out
    for name, field in operation.request.model_fields.items():
        assert field.description
        assert flag_of(name) in outcome.out


def test_operations_lists_the_registry(cli):
    rows = cli("operations", "--json").json["result"]["operations"]
    for row, operation in zip(rows, all_operations(), strict=True):
        assert (row["name"], row["command"]) == (operation.name, operation.command)
        assert row["group"] == operation.group
        assert row["schema"]["properties"].keys() == operation.request.model_fields.keys()
        assert operation.name in cli("operations").out


def test_fifty_callers_with_a_limit_of_twenty_say_so_in_every_front_end(
    project, daemon, agent, cli, monkeypatch
):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "none")
    monkeypatch.setenv("SYMSCOUT_HOME", str(project.root.parent / "data"))
    words = "references", "target", "--limit", "20", "--repo", str(project.root)
    calls = "".join(f"def caller_{number}(): target()\n" for number in range(50))
    project.write({"app.py": f"def target(): ...\n{calls}"})
    arguments = {"symbol": "target", "limit": 20}
    line = json.dumps({"op": "find_references", "args": arguments})
    for result in (
        project.run(FindReferences(**arguments)).model_dump(),
        cli(*words, "--json").json["result"],
        json.loads(project.cli("batch", input=line).stdout)["result"],
        daemon.query("references", project.root, **arguments)["result"],
        agent.envelope("find_references", repo=str(project.root), **arguments)["result"],
    ):
        assert (len(result["references"]), result["total"], result["truncated"]) == (20, 50, True)
    assert "1-20 of 50 references" in cli(*words).out
