"""What an agent is offered, and what it is told."""

import json
import re
from typing import Literal

import pytest
from mcp import MCPError
from pydantic import BaseModel

from symscout.operations.framework.base import Request
from symscout.operations.framework.registry import Operation, all_operations, find_operation
from symscout.server.mcp.handlers import INSTRUCTIONS
from symscout.server.mcp.prompts import PROMPTS
from symscout.server.mcp.schemas import arguments_schema
from symscout.server.mcp.selection import DEFAULT_TOOLS, RUNNER, select
from symscout.server.mcp.tools import list_tools
from tests.server.mcp_clients import GENERATIONS, over_http

NAMES = [operation.name for operation in all_operations()]
EVERY_TOOL = ",".join([*NAMES, RUNNER])


@pytest.fixture(scope="module", params=GENERATIONS)
def agent(daemon, shop_files, request):
    with over_http(daemon, request.param, repo=shop_files.root) as agent:
        yield agent


def test_the_default_tools_are_few_and_cheap(agent):
    listing = agent.list_tools()
    assert [tool.name for tool in listing.tools] == [*filter(NAMES.count, DEFAULT_TOOLS), RUNNER]
    sent = listing.model_dump_json(by_alias=True, exclude_none=True)
    assert len(sent) / 4 < 2300


def check_portable(schema):
    assert schema.keys() <= {"type", "description", "enum", "items", "properties", "required"}
    assert schema["type"] in ("string", "integer", "number", "boolean", "array", "object")
    if schema["type"] == "array":
        check_portable(schema["items"])
    if schema["type"] == "object":
        assert schema["properties"]
        assert schema["properties"].keys() >= set(schema.get("required", ()))
        for each in schema["properties"].values():
            check_portable(each)


def test_every_tool_is_portable_and_says_whether_it_writes():
    for tool in list_tools(select(EVERY_TOOL)):
        check_portable(tool.input_schema)
        assert tool.output_schema is None
        writes = tool.name != RUNNER and find_operation(tool.name).writes
        assert tool.annotations.read_only_hint is not writes
    # Clients cut these at 2 KB.
    assert max(len(INSTRUCTIONS), len(list_tools(select(RUNNER))[0].description)) < 2000


def test_no_operation_takes_an_argument_that_the_tools_keep_for_themselves():
    for operation in all_operations():
        assert not operation.request.model_fields.keys() & {"repo", "format"}


def test_nested_models_unions_and_tuples_are_flattened():
    class Step(BaseModel):
        kind: Literal["move"]
        span: tuple[int, int] | None = None

    class Steps(Request):
        steps: list[Step]

    operation = Operation(**vars(find_operation("outline")) | {"request": Steps})
    assert arguments_schema(operation)["properties"]["steps"]["items"] == {
        "type": "object",
        "properties": {
            "kind": {"type": "string", "enum": ["move"]},
            "span": {"type": "array", "items": {"type": "integer"}},
        },
        "required": ["kind"],
    }


def test_tools_are_chosen_by_group_and_name(daemon):
    with over_http(daemon, tools="read,find_references") as agent:
        read = [each.name for each in all_operations() if each.group == "read"]
        assert agent.tool_names() == [*read, "find_references"]
    assert select("all").operations == tuple(o for o in all_operations() if o.group != "edit")
    with over_http(daemon, tools="grap") as agent, pytest.raises(MCPError, match="mean 'graph'"):
        agent.list_tools()


def test_a_reply_is_what_the_command_prints(agent, daemon, shop_files):
    printed = daemon.cli("search", "retry a delivery", "--repo", shop_files.root).stdout
    assert "def retry_delivery" in printed
    assert agent.text("search_code", query="retry a delivery", context=None) + "\n" == printed
    assert agent.envelope("search_code", query="tax") == daemon.query(
        "search", shop_files.root, query="tax"
    )


def test_unadvertised_and_stringified_arguments_are_taken(agent):
    hits = agent.envelope("search_code", query="invoice", kind='["class"]', limit="1")["result"]
    assert [hit["name"] for hit in hits["hits"]] == ["Invoice"]


def test_warnings_lead_the_reply(agent):
    text = agent.text("search_code", query="invoice", path="nowhere")
    assert text.startswith("warning: Nothing in the index passes the filters.\n")


def test_an_error_says_what_to_do(agent):
    assert "\n  shipping/parcel.py::Parcel.total" in agent.error("find_references", symbol="total")
    assert "Did you mean 'query'?" in agent.error("search_code", qurey="x")
    assert "Give text or json" in agent.error("search_code", query="x", format="xml")
    failure = agent.envelope("get_file_symbols", path="../secret")
    assert (failure["command"], failure["error"]["code"]) == ("outline", "invalid_argument")


def test_the_runner_lists_describes_and_runs(agent):
    listing = agent.text(RUNNER)
    assert "find_call_path(source, target): Find the shortest" in listing
    assert "forget_feedback" not in listing
    described = agent.text(RUNNER, operation="get_call_hierarchy", describe="true")
    assert "  symbol (string, required): " in described
    assert "  direction (callers|callees|both): " in described

    arguments = {"symbol": "Parcel"}
    for way in ({"arguments": arguments}, {"arguments": json.dumps(arguments)}, arguments):
        assert "class Parcel:" in agent.text(RUNNER, operation="get_definition", **way)
    assert "get_definition takes: " in agent.error(RUNNER, operation="get_definition")
    assert "JSON object" in agent.error(RUNNER, operation="get_definition", arguments="Parcel")


def test_what_writes_runs_only_as_a_listed_tool(agent, daemon, shop_files):
    assert "--tools default,refresh_index" in agent.error("refresh_index")
    with over_http(daemon, repo=shop_files.root, tools="default,refresh_index") as trusted:
        assert trusted.envelope("refresh_index")["ok"]
        assert "writes" in trusted.error(RUNNER, operation="index")


def test_resources(agent):
    def read(uri):
        return agent.read_resource(f"symscout://{uri}").contents[0].text

    assert "symscout://health" in [each.uri for each in agent.list_resources().resources]
    templates = agent.list_resource_templates().resource_templates
    assert "symscout://file/{+path}" in [each.uri_template for each in templates]
    assert "symbols" in read("health")
    assert "billing/invoice.py: Invoice" in read("map")
    assert "formatPrice" in read("outline/web/%5Bid%5D/price.ts")
    assert "def comma()" in read("file/odd/a,b.py")
    assert "self.weight" in read("symbol/shipping/parcel.py::Parcel.total")
    with pytest.raises(MCPError, match="not in a git repository"):
        read("changes")
    with pytest.raises(MCPError, match="Known: symscout://health"):
        read("nothing")
    with pytest.raises(MCPError, match=r"\.\./secret"):
        read("file/../secret")


def test_prompts_name_only_what_the_agent_can_run(agent, daemon):
    def triage(agent):
        return agent.get_prompt("triage", {"report": "It {hangs}"}).messages[0].content.text

    assert [prompt.name for prompt in agent.list_prompts().prompts] == list(PROMPTS)
    assert all(step in NAMES for plan in PROMPTS.values() for step in plan.steps)
    assert "It {hangs}" in triage(agent)
    assert "- get_blame (through run_operation): " in triage(agent)
    with over_http(daemon, tools="search") as narrow:
        assert re.findall(r"- (\w+):", triage(narrow)) == ["search_code", "search_text"]
    with pytest.raises(MCPError, match="Missing argument 'report'"):
        agent.get_prompt("triage")


def test_the_runner_takes_other_names_and_refuses_a_stray_key(agent):
    assert "class Parcel:" in agent.text(RUNNER, op="definition", args={"symbol_name": "Parcel"})
    assert "Missing argument 'operation', beside 'opration'" in agent.error(RUNNER, opration="x")
    assert "Missing argument 'operation'" in agent.error(RUNNER, arguments={"symbol": "Parcel"})
    assert "Take `get_symbol_card` to size up" in agent.text(RUNNER)


def test_hints_name_tools(agent):
    with pytest.raises(
        MCPError, match=r"Unknown tool 'Glob'\. Did you mean 'search_files'"
    ) as raised:
        agent.call_tool("Glob")
    assert raised.value.code == -32602
    assert '`search_text(regex="back.ff")`' in agent.text("search_text", query="back.ff")
    text = agent.error("get_file_symbols", path="billing")
    assert '`run_operation(operation="search_files", path=' in text
