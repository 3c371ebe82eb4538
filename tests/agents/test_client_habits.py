"""What each client does in its own way, and the set-ups that 0.1.0 made for them."""

import json
import tomllib
from urllib.parse import quote

import pytest

from symscout.agents.variables import NEEDED_VARIABLES
from symscout.cli.doctor import command as doctor
from symscout.system.privacy import admits_others
from tests.agents.conftest import DEVIN

CODEX = ".codex/config.toml"
CODEX_ENTRY = '[mcp_servers.symscout]\ncommand = "symscout"\nargs = ["mcp"]\n'
SCHEMA = '"$schema": "https://opencode.ai/config.json"'


def loaded(machine, file):
    return json.loads(machine.read(file))


def passed_by_codex(machine):
    return tomllib.loads(machine.read(CODEX))["mcp_servers"]["symscout"]["env_vars"]


def test_codex_is_told_to_pass_our_variables_on(machine, monkeypatch):
    monkeypatch.setattr(doctor, "_CHECKS", {"agents": doctor._CHECKS["agents"]})
    machine.write(CODEX, CODEX_ENTRY)
    assert "`env_vars` lacks SYMSCOUT_HOME" in machine.run("doctor").out
    machine.changes("install-agent", "codex")
    assert {"SYMSCOUT_HOME", "XDG_DATA_HOME", "VIRTUAL_ENV"} < set(passed_by_codex(machine))
    assert max(map(len, machine.read(CODEX).splitlines())) <= 100
    assert "lacks" not in machine.run("doctor").out
    machine.changes("uninstall-agent")
    assert machine.snapshot() == {}


@pytest.mark.parametrize("mine", ['["MINE", "GOPATH"]', '[\n  "MINE", # why\n  "GOPATH",\n]'])
def test_the_variables_that_the_user_named_stay(machine, mine):
    machine.write(CODEX, f"{CODEX_ENTRY}env_vars = {mine}\n")
    machine.changes("install-agent", "codex")
    assert sorted(passed_by_codex(machine)) == sorted([*NEEDED_VARIABLES, "MINE"])
    assert machine.read(CODEX).endswith(f"{mine[1:]}\n")
    assert "would lose its entry's `env_vars`" in machine.run("migrate", "--port", "4242").err


def test_an_entry_that_cannot_take_the_variables_is_left_working(machine):
    machine.write(CODEX, '[mcp_servers]\nsymscout = { command = "symscout", args = ["mcp"] }\n')
    assert machine.changes("install-agent", "codex", "--no-instructions") == {}


def test_gemini_has_a_home_of_its_own_and_needs_trust(machine, monkeypatch):
    monkeypatch.setenv("GEMINI_CLI_HOME", str(machine.path("~/other")))
    machine.path("~/other/.gemini").mkdir(parents=True)
    result = machine.run("install-agent", "--scope", "user", "--json").json["result"]
    assert {each["file"].removeprefix("~/other/") for each in result["changes"]} == {
        ".gemini/settings.json",
        ".gemini/GEMINI.md",
        ".agents/skills/symscout/SKILL.md",
    }
    assert "a folder that you have trusted" in result["notes"][0]
    assert "a folder that you have trusted" in machine.run("install-agent").out


@pytest.mark.parametrize("original", [None, "{}", f"{{\n  {SCHEMA}\n}}"])
def test_the_schema_that_opencode_adds_keeps_no_file(machine, original):
    if original:
        machine.write("opencode.json", original)
    before = machine.snapshot()
    machine.changes("install-agent", "opencode")
    if SCHEMA not in (text := machine.read("opencode.json")):
        machine.write("opencode.json", text.replace("{", f"{{\n  {SCHEMA},", 1))
    machine.changes("install-agent", "opencode")
    machine.changes("uninstall-agent")
    assert machine.snapshot() == before


@pytest.mark.parametrize("again", [["install-agent", "opencode"], ["migrate", "--port", "4242"]])
def test_opencodes_address_holds_no_path(machine, again):
    machine.changes("install-agent", "opencode,codex")
    notes = machine.run("migrate", "--port", "4242").out
    assert "Codex's entry names a folder on this machine" in notes
    assert "OpenCode" not in notes
    text = machine.read("opencode.json")
    assert '4242/mcp"' in text
    machine.write(
        "opencode.json", text.replace("/mcp", f"/mcp?tools=all&repo={quote(str(machine.root))}")
    )
    machine.changes(*again)
    assert machine.read("opencode.json") == text.replace("/mcp", "/mcp?tools=all")


@pytest.mark.parametrize(("scope", "folder"), [("project", ".devin"), ("user", DEVIN)])
@pytest.mark.parametrize("upgrades", [True, False])
def test_an_entry_in_devins_former_file_is_moved_or_removed(machine, scope, folder, upgrades):
    old, new = f"{folder}/config.json", f"{folder}/mcp_config.json"
    servers = {"mcpServers": {"symscout": {"command": "symscout", "args": ["mcp"], "mine": 1}}}
    machine.write(old, json.dumps({"theme": "dark"} | servers))
    if upgrades:
        machine.changes("install-agent", "windsurf", "--approve", "--scope", scope)
        assert loaded(machine, new) == servers
        assert list(loaded(machine, old)) == ["theme", "permissions"]
        # It may hold the token.
        assert scope == "project" or not admits_others(machine.path(new))
    machine.changes("uninstall-agent", "--scope", scope)
    assert loaded(machine, old) == {"theme": "dark"}
    assert not machine.path(new).exists()


@pytest.mark.parametrize(("old", "new"), [("Grep|Read", "Grep|Read|Bash"), ("Read", "Read")])
def test_the_hook_comes_to_follow_bash_unless_the_user_chose_its_tools(machine, old, new):
    file = ".claude/settings.json"
    machine.changes("install-agent", "claude", "--hooks")
    text = machine.read(file)
    machine.write(file, text.replace("Grep|Read|Bash", old))
    machine.changes("install-agent", "claude")
    assert machine.read(file) == text.replace("Grep|Read|Bash", new)
