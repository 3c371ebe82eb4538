"""Each client connects, lists our tools, and loads the user's own instructions beside ours."""

import json
import re
import subprocess

import pytest

from symscout.server.mcp.selection import DEFAULT_TOOLS, RUNNER

pytestmark = pytest.mark.parametrize("transport", ["stdio", "http"])

TOOLS = {*DEFAULT_TOOLS, RUNNER}
OWN_RULE, OUR_HEADING = "Always answer in haiku.", "## Finding code"
HYDRATE, ANSWER = {"ids": ["tax_rate"]}, "tax.py:1-2 function tax_rate"
# The clients want a key before they call the stub, which reads none.
NO_KEY = "none"


def check_conversation(model, prefix, offered):
    """The model was offered our tools and both sets of instructions, and its call was answered."""
    assert set(offered) >= {prefix + name for name in TOOLS}
    first, last = json.dumps(model.turns[0]), json.dumps(model.turns[-1])
    assert (OWN_RULE in first, OUR_HEADING in first) == (True, True)
    assert ANSWER in last


def test_claude_code(desk, transport):
    # It loads this file only while there is no CLAUDE.md.
    desk.project.write({"AGENTS.md": OWN_RULE})
    trust = {"hasTrustDialogAccepted": True, "enabledMcpjsonServers": ["symscout"]}
    desk.write_home(".claude.json", {"projects": {str(desk.project.root): trust}})
    desk.environment |= {"ANTHROPIC_BASE_URL": desk.model.url, "ANTHROPIC_API_KEY": NO_KEY}
    desk.set_up("claude", transport, "--approve", "--hooks")
    # On a busy machine a hook rightly gives up, so it gets several chances.
    searches = [("Bash", {"command": f"grep -rn -m{n} 'return len' ."}) for n in range(1, 5)]
    desk.model.calls = [("mcp__symscout__hydrate_symbols", HYDRATE), *searches]
    desk.run("claude", "-p", "hello")
    # It names most tools in a message, for the model to look up when it wants one.
    offered = re.findall(r"mcp__\w+", json.dumps(desk.model.turns[-1]))
    check_conversation(desk.model, "mcp__symscout__", offered)
    loaded = [
        each["name"] for each in desk.model.turns[-1]["tools"] if not each.get("defer_loading")
    ]
    assert "mcp__symscout__search_code" in loaded
    assert "tax.py: 2 in tax_rate (1-2)" in json.dumps(desk.model.turns[-1])


def test_codex(desk, transport):
    desk.project.write({"AGENTS.md": OWN_RULE})
    trust = f'[projects."{desk.project.root}"]\ntrust_level = "trusted"\n'
    desk.write_home(".codex/config.toml", trust)
    desk.set_up("codex", transport, "--approve")
    prompt = desk.run("codex", "debug", "prompt-input", "hello")
    assert (OWN_RULE in prompt, OUR_HEADING in prompt) == (True, True)

    def ask(method, **params):
        message = {"id": method, "method": method, "params": params}
        print(json.dumps(message), file=server.stdin, flush=True)
        answer = next(each for each in map(json.loads, server.stdout) if each.get("id") == method)
        assert "result" in answer, answer
        return answer["result"]

    with desk.start("codex", "app-server", stdin=subprocess.PIPE) as server:
        ask("initialize", clientInfo={"name": "test", "version": "1"})
        print(json.dumps({"method": "initialized"}), file=server.stdin, flush=True)
        thread = ask("thread/start", cwd=str(desk.project.root))["thread"]["id"]
        servers = {s["name"]: s for s in ask("mcpServerStatus/list", threadId=thread)["data"]}
        assert set(servers["symscout"]["tools"]) == TOOLS
        call = {"server": "symscout", "tool": "hydrate_symbols", "arguments": HYDRATE}
        assert ANSWER in ask("mcpServer/tool/call", threadId=thread, **call)["content"][0]["text"]


def test_gemini_cli(desk, transport):
    desk.project.write({"GEMINI.md": OWN_RULE})
    desk.environment |= {"GOOGLE_GEMINI_BASE_URL": desk.model.url, "GEMINI_API_KEY": NO_KEY}
    desk.environment["GEMINI_CLI_HOME"] = str(desk.home / "other")
    desk.write_home("other/.gemini/trustedFolders.json", {str(desk.project.root): "TRUST_FOLDER"})
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
    }
    desk.write_home("other/.gemini/settings.json", settings)
    # One run is set up for the user, to show that the variable is followed.
    desk.set_up("gemini", transport, "--approve", *["--scope=user"] * (transport == "stdio"))
    desk.model.calls = [("mcp_symscout_hydrate_symbols", HYDRATE)]
    desk.run("gemini", "--model", "gemini-2.5-pro", "--prompt", "hello")
    tools = desk.model.turns[0]["tools"][0]["functionDeclarations"]
    check_conversation(desk.model, "mcp_symscout_", [each["name"] for each in tools])
    assert "<name>symscout</name>" in json.dumps(desk.model.turns[0])


def test_opencode(desk, transport):
    # It loads this file only while there is no AGENTS.md.
    desk.project.write({"CLAUDE.md": OWN_RULE})
    options = {"baseURL": f"{desk.model.url}/v1", "apiKey": NO_KEY}
    provider = {"npm": "@ai-sdk/anthropic", "options": options, "models": {"stub": {}}}
    settings = {"provider": {"stub": provider}, "model": "stub/stub"}
    desk.write_home(".config/opencode/opencode.json", settings)
    before = set(desk.project.root.iterdir())
    desk.set_up("opencode", transport)
    desk.model.calls = [("symscout_hydrate_symbols", HYDRATE)]
    desk.run("opencode", "run", "hello")
    check_conversation(desk.model, "symscout_", [t["name"] for t in desk.model.turns[0]["tools"]])

    written = (desk.project.root / "opencode.json").read_text()
    assert ("$schema" in written, str(desk.project.root) in written) == (True, False)
    desk.run("symscout", "uninstall-agent")
    assert set(desk.project.root.iterdir()) == before
