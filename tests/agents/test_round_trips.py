"""Install, install again, migrate and uninstall, for each client in each scope."""

import tomllib

import pytest

from symscout.agents.clients import CLIENTS
from symscout.languages.jsonc import read_object
from tests.agents.conftest import APPLICATIONS, DEVIN, EXE

# Each client's file of servers in a project and for the user, and its key for them.
FILES = {
    "claude": (".mcp.json", "~/.claude.json", "mcpServers"),
    "codex": (".codex/config.toml", "~/.codex/config.toml", "mcp_servers"),
    "gemini": (".gemini/settings.json", "~/.gemini/settings.json", "mcpServers"),
    "cursor": (".cursor/mcp.json", "~/.cursor/mcp.json", "mcpServers"),
    "vscode": (".vscode/mcp.json", f"~/{APPLICATIONS}/Code/User/mcp.json", "servers"),
    "opencode": ("opencode.jsonc", "~/.config/opencode/opencode.json", "mcp"),
    "kilo": (".kilo/kilo.jsonc", "~/.config/kilo/kilo.jsonc", "mcp"),
    "windsurf": (".devin/mcp_config.json", f"{DEVIN}/mcp_config.json", "mcpServers"),
}
JSON = """\
// Mine: "symscout" comes later.
{
\t"theme": "dünkel", /* } */
\t"KEY": {
\t\t"other": {"command": "other", "args": ["http://a//b"]} // keep this
\t}
}"""
TOML = """\
# Mine: [mcp_servers.symscout] comes later.
theme = "dünkel"

[KEY.other]
command = "other" # keep this
args = ["http://a//b"]
"""
OTHER = {"command": "other", "args": ["http://a//b"]}


def parsed(machine, file):
    return (tomllib.loads if file.endswith(".toml") else read_object)(machine.read(file))


def test_every_client_with_a_file_of_servers_is_covered():
    assert set(FILES) == {name for name, client in CLIENTS.items() if not client.recipe}


@pytest.mark.parametrize("scope", ["project", "user"])
@pytest.mark.parametrize("client", FILES)
def test_a_file_with_comments_crlf_a_bom_and_another_server(machine, client, scope):
    file, key = FILES[client][scope == "user"], FILES[client][2]
    text = (TOML if file.endswith(".toml") else JSON).replace("KEY", key).replace("\n", "\r\n")
    machine.write(file, "\ufeff" + text)
    for notes in ("AGENTS.md", "CLAUDE.md", "~/.gemini/GEMINI.md"):
        machine.write(notes, "# Notes\r\n\r\nBe brief.")
    before, flags = machine.snapshot(), ("--target", client, "--scope", scope)

    assert machine.changes("install-agent", *flags, "--approve")[file] == "change"
    servers, written = parsed(machine, file)[key], machine.path(file).read_bytes()
    program = "symscout" if scope == "project" else str(machine.bin / f"symscout{EXE}")
    entry = servers["symscout"]
    words = entry["command"] if key == "mcp" else [entry["command"], *entry["args"]]
    assert (words, servers["other"]) == ([program, "mcp"], OTHER)
    assert written.startswith(b"\xef\xbb\xbf")
    assert b"keep this\r\n" in written
    assert written.count(b"\n") == written.count(b"\r\n")

    installed = machine.snapshot()
    assert machine.changes("install-agent", *flags, "--approve") == {}
    assert machine.snapshot() == installed

    assert machine.changes("migrate", *flags, "--port", "4242") == {file: "change"}
    assert parsed(machine, file)[key]["symscout"]["url"].startswith("http://127.0.0.1:4242/mcp")
    machine.changes("migrate", *flags, "--to", "stdio")
    assert parsed(machine, file)[key] == servers

    machine.changes("uninstall-agent", *flags)
    assert machine.snapshot() == before


@pytest.mark.parametrize("scope", ["project", "user"])
def test_the_files_and_folders_that_were_made_go_again(machine, scope):
    made = machine.changes("install-agent", "all", "--hooks", "--approve", "--scope", scope)
    assert set(made.values()) == {"create"}
    assert machine.changes("uninstall-agent", "--scope", scope) == dict.fromkeys(made, "remove")
    assert machine.snapshot() == {}
    assert not (machine.top / "data").exists()


@pytest.mark.parametrize(
    "settings",
    ["", "\ufeff", "// Later", "{}", "{\n}\n", '{ "hooks": {}, "permissions": { "allow": [ ] } }'],
)
def test_what_was_empty_before_stays(machine, settings):
    machine.write(".claude/settings.json", settings)
    machine.write(".mcp.json", '{"secret": "hunter2", "mcpServers": {\n}}')
    machine.write("CLAUDE.md", "")
    machine.path(".claude/skills").mkdir()
    before = machine.snapshot()
    machine.changes("install-agent", "claude", "--hooks")
    machine.changes("install-agent", "claude", "--approve")
    assert "hunter2" not in (machine.top / "data/agents/originals.json").read_text()
    machine.changes("uninstall-agent")
    assert machine.snapshot() == before


def test_later_edits_survive_uninstalling(machine):
    machine.write(".mcp.json", '{"mcpServers": {}}')
    machine.changes("install-agent", "claude,gemini")
    machine.write(".mcp.json", '{"new": 1, ' + machine.read(".mcp.json")[1:])
    machine.write("GEMINI.md", machine.read("GEMINI.md") + "\nBe brief.\n")
    machine.write(".claude/skills/mine/SKILL.md", "Mine.")
    machine.changes("uninstall-agent")
    assert read_object(machine.read(".mcp.json")) == {"new": 1}
    assert machine.read("GEMINI.md").strip() == "Be brief."
    assert [each.name for each in machine.path(".claude/skills").iterdir()] == ["mine"]


def test_a_shared_file_keeps_one_block_until_its_last_client_goes(machine):
    machine.write("AGENTS.md", "Be brief.\n")
    machine.path("CLAUDE.md").symlink_to("AGENTS.md")
    before = machine.snapshot()
    assert machine.changes("install-agent", "claude,codex", "opencode")["AGENTS.md"] == "change"
    for client in ("codex", "claude", "opencode"):
        assert machine.read("AGENTS.md").count("## Finding code") == 1
        assert machine.path(".agents/skills/symscout/SKILL.md").exists()
        machine.changes("uninstall-agent", client)
    assert machine.snapshot() == before


def test_opencode_2_and_the_older_windsurf_get_their_own_shapes(machine):
    opencode, cascade = "~/.config/opencode/opencode.json", "~/.codeium/windsurf/mcp_config.json"
    machine.write(opencode, '{"mcp": {"servers": {}}}')
    machine.path(cascade).parent.mkdir(parents=True)
    before = machine.snapshot()
    machine.changes("install-agent", "--scope", "user")
    assert parsed(machine, opencode)["mcp"]["servers"]["symscout"]["type"] == "local"
    assert parsed(machine, cascade)["mcpServers"]["symscout"]["args"] == ["mcp"]
    machine.changes("uninstall-agent", "--scope", "user")
    assert machine.snapshot() == before
