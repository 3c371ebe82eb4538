"""The flags of the three commands, what they refuse, and what `doctor` makes of the result."""

import json
import re
import shlex
import tomllib

import pytest

from symscout.agents import drafts, guidance
from symscout.cli.arguments import read_arguments
from symscout.cli.doctor import command as doctor
from symscout.client.hook import EVENTS
from symscout.operations.framework.registry import all_operations
from symscout.server.mcp.selection import DEFAULT_TOOLS, RUNNER
from symscout.system.privacy import admits_others
from tests.agents.conftest import EXE
from tests.support import ON_WINDOWS

SETTINGS = ".claude/settings.json"


def with_entry(machine, file=".mcp.json", **entry):
    machine.write(file, json.dumps({"mcpServers": {"symscout": entry}}))


def entry_in(machine, file=".mcp.json"):
    return json.loads(machine.read(file))["mcpServers"]["symscout"]


def words_in(hook):
    return [hook["command"], *hook["args"]] if "args" in hook else shlex.split(hook["command"])


def test_clients_are_found_by_program_and_by_folder(machine):
    machine.add_program("codex")
    for folder in (".cursor", "~/.gemini", ".roo"):
        machine.path(folder).mkdir()
    result = machine.run("install-agent", "--no-instructions", "--json").json["result"]
    files = [change["file"] for change in result["changes"]]
    assert files == [".codex/config.toml", ".gemini/settings.json", ".cursor/mcp.json"]
    assert list(result["recipes"]) == ["roo"]
    assert "~/.cursor/mcp.json" not in machine.changes("install-agent", "--scope", "user")


def test_with_no_client_the_set_up_suits_any(machine):
    outcome = machine.run("install-agent")
    assert "No agent was found" in outcome.out
    assert '"command": "symscout"' in outcome.out
    assert guidance.INSTRUCTIONS in machine.read("AGENTS.md")


def test_a_dry_run_writes_nothing(machine):
    assert "Would create  .mcp.json" in machine.run("install-agent", "claude", "--dry-run").out
    printed = tomllib.loads(machine.run("install-agent", "codex", "--print-config").out)
    assert "SYMSCOUT_HOME" in printed["mcp_servers"]["symscout"].pop("env_vars")
    assert printed == {"mcp_servers": {"symscout": {"command": "symscout", "args": ["mcp"]}}}
    assert "hook prompt" in machine.run("install-agent", "all", "--print-config", "--hooks").out
    assert "Cline: Add this to" in machine.run("install-agent", "cline").out
    assert machine.snapshot() == {}

    with_entry(machine, "~/.claude.json", command="symscout", args=["mcp"])
    before = machine.snapshot()
    for words in (["uninstall-agent"], ["migrate", "--port", "4242"]):
        assert list(machine.changes(*words, "--scope", "user", "--dry-run")) == ["~/.claude.json"]
        assert "Try --scope user" in machine.run(*words).out
    assert machine.snapshot() == before
    assert not (machine.top / "data").exists()


def test_hooks_go_beside_the_users_own_and_follow_the_program(machine, monkeypatch):
    mine = {"hooks": [{"type": "command", "command": "symscout hook prompt | tee 'log"}]}
    machine.write(f"~/{SETTINGS}", json.dumps({"hooks": {"UserPromptSubmit": [mine]}}))
    before, words = machine.snapshot(), ("install-agent", "claude", "--hooks", "--scope", "user")
    machine.changes(*words)
    moved = machine.bin.rename(machine.top / "it's a $bïn")
    monkeypatch.setenv("PATH", str(moved))
    machine.changes(*words)
    assert machine.changes(*words) == {}

    hooks = json.loads(machine.read(f"~/{SETTINGS}"))["hooks"]
    assert hooks["UserPromptSubmit"].pop(0) == mine
    assert [
        (event, group.get("matcher", ""), words_in(group["hooks"][0]))
        for event in ("SessionStart", "UserPromptSubmit", "PostToolUse")
        for group in hooks[event]
    ] == [
        (event, "|".join(tools), [str(moved / f"symscout{EXE}"), "hook", verb])
        for verb, (event, tools) in EVENTS.items()
    ]
    machine.changes("uninstall-agent", "--scope", "user")
    assert machine.snapshot() == before


def test_a_hook_is_a_line_for_the_shell_unless_windows_would_need_quotes(machine, monkeypatch):
    def hook_from(folder):
        machine.bin = machine.bin.rename(machine.top / folder)
        monkeypatch.setenv("PATH", str(machine.bin))
        machine.changes("install-agent", "claude", "--hooks", "--scope", "user")
        (group,) = json.loads(machine.read(f"~/{SETTINGS}"))["hooks"]["UserPromptSubmit"]
        return group["hooks"][0]

    assert ("args" in hook_from("two words")) == ON_WINDOWS
    hook = hook_from("plain")
    assert hook["command"] == f"{machine.bin.as_posix()}/symscout{EXE} hook prompt"
    assert "args" not in hook


def test_a_program_in_the_project_is_never_taken_for_ours(machine):
    machine.path(f"symscout{EXE}").touch(mode=0o755)
    machine.changes("install-agent", "claude", "--scope", "user")
    assert entry_in(machine, "~/.claude.json")["command"] == str(machine.bin / f"symscout{EXE}")


def test_only_listed_tools_that_read_are_approved_and_only_on_request(machine):
    for file in (".mcp.json", ".gemini/settings.json"):
        with_entry(machine, file, command="symscout", args=["mcp", "--tools=search_text,edit"])
    machine.write("kilo.jsonc", '{"permission": {"symscout_ask_code": "deny"}}')
    assert SETTINGS not in machine.changes("install-agent", "claude")
    outcome = machine.run("install-agent", "claude,gemini,kilo", "--approve")
    allowed = json.loads(machine.read(SETTINGS))["permissions"]["allow"]
    assert "mcp__symscout__search_text" in allowed
    assert not {f"mcp__symscout__{o.name}" for o in all_operations() if o.writes} & set(allowed)
    assert "trust" not in entry_in(machine, ".gemini/settings.json")
    assert "Gemini CLI is not told to trust" in outcome.out
    expected = {f"symscout_{name}": "allow" for name in (*DEFAULT_TOOLS, RUNNER)}
    permission = json.loads(machine.read("kilo.jsonc"))["permission"]
    assert permission == expected | {"symscout_ask_code": "deny"}


def test_an_entry_that_works_stays_and_a_broken_one_keeps_its_flags(machine):
    machine.add_program("uvx")
    with_entry(machine, command="uvx", args=["symscout", "mcp"])
    assert machine.changes("install-agent", "claude", "--no-instructions") == {}
    with_entry(machine, command="/gone/symscout", args=["mcp", "--tools", "all"], env={"A": "b"})
    machine.changes("install-agent", "claude")
    mended = {"command": "symscout", "args": ["mcp", "--tools", "all"], "env": {"A": "b"}}
    assert entry_in(machine) == mended


def test_migrating_carries_options_and_keeps_the_token_out_of_a_project(machine):
    entry = {"command": "symscout", "args": ["mcp", "--tools", "default,graph"], "mine": 1}
    for file, scope in ((".mcp.json", "project"), ("~/.claude.json", "user")):
        with_entry(machine, file, **entry)
        machine.changes("migrate", "--scope", scope, "--port", "1111")
        machine.changes("migrate", "--scope", scope, "--port", "4242")
    http = {"type": "http", "url": "http://127.0.0.1:4242/mcp?tools=default,graph", "mine": 1}
    token = machine.run("token").out.strip()
    for file, secret in ((".mcp.json", "${MCP_SYMSCOUT_TOKEN}"), ("~/.claude.json", token)):
        assert entry_in(machine, file) == http | {"headers": {"Authorization": f"Bearer {secret}"}}
    assert not admits_others(machine.path("~/.claude.json"))
    machine.changes("migrate", "--to", "stdio")
    assert entry_in(machine) == entry


@pytest.mark.parametrize(
    ("entry", "words", "cause"),
    [
        ({"env": {"A": "b"}}, ["--port", "4242"], "would lose its entry's `env`"),
        ({"args": ["mcp", "--no-daemon"]}, ["--port", "4242"], "entry's --no-daemon"),
        ({}, ["--port", "0"], "no address to write"),
    ],
)
def test_a_migration_that_cannot_work_is_refused(machine, entry, words, cause):
    with_entry(machine, **{"command": "symscout", "args": ["mcp"]} | entry)
    before = machine.snapshot()
    assert cause in machine.run("migrate", *words).err
    assert machine.snapshot() == before


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        (".cursor/mcp.json", '{\n  "a": 1\n  "b": 2}', "not valid JSON (line 3, column 3"),
        (".cursor/mcp.json", "{} /* open", "Unclosed comment"),
        (".cursor/mcp.json", "[]", "not a JSON object"),
        (".cursor/mcp.json", '{"mcpServers": []}', "`mcpServers` is not a table"),
        (".cursor/mcp.json", '{"mcpServers": {}, "mcpServers": {}}', "is there twice"),
        (".cursor/mcp.json", "{}".encode("utf-16"), "not UTF-8"),
        pytest.param(".cursor/mcp.json", "[" * 100_000, "nested too deeply", id="deep"),
        (".cursor/mcp.json/inside", "", "not a regular file"),
        (".cursor", "", "is not a folder"),
        (".codex/config.toml", "a = \n", "not valid TOML (line 1"),
        (".codex/config.toml", "mcp_servers = {}\n", "in the way that it is written"),
        ("AGENTS.md", "<!-- symscout:start -->\nMine.\n", "not one start and one end (line 1)"),
    ],
)
def test_one_bad_file_stops_everything(machine, file, content, cause):
    machine.write(file, content)
    before = machine.snapshot()
    outcome = machine.run("install-agent", "claude,codex,cursor")
    assert (outcome.status, outcome.out) == (1, "")
    assert cause in outcome.err
    assert machine.snapshot() == before


@pytest.mark.parametrize("target", ["~/.profile", ".git/config"])
def test_a_projects_link_cannot_lead_a_write_elsewhere(machine, target):
    machine.write(target, "# Mine")
    machine.path("CLAUDE.md").symlink_to(machine.path(target))
    assert "a link leads out of the project" in machine.run("install-agent", "claude").err
    assert machine.read(target) == "# Mine"


def test_a_failed_write_undoes_the_earlier_ones(machine, monkeypatch):
    def write(path, data):
        if path.name == "SKILL.md":
            raise OSError(28, "No space left on device")
        path.write_bytes(data)

    machine.write("CLAUDE.md", "Be brief.\n")
    before = machine.snapshot()
    monkeypatch.setattr(drafts, "write_atomically", write)
    assert "No space left" in machine.run("install-agent", "claude").err
    assert machine.snapshot() == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--target", "cluade"], "Did you mean 'claude'?"),
        (["--target", ""], "Unknown target"),
        (["codex", "--hooks"], "Only Claude Code"),
        (["claude", "--repo", "~"], "--scope user"),
    ],
)
def test_a_mistaken_command_is_explained(machine, words, cause):
    outcome = machine.run("install-agent", *words)
    assert outcome.status == 2
    assert cause in outcome.err
    assert machine.snapshot() == {}


def test_doctor_says_which_clients_are_wired_in(machine, monkeypatch):
    def findings():
        rows = machine.run("doctor", "--json").json["result"]["findings"]
        return [f"{row['status']} {row['detail']}" for row in rows]

    monkeypatch.setattr(doctor, "_CHECKS", {"agents": doctor._CHECKS["agents"]})
    assert findings() == ["note none is set up"]
    machine.changes("install-agent", "claude,codex", "--hooks")
    machine.changes("migrate", "codex", "--port", "4242")
    machine.write(".vscode/mcp.json", '{"symscout"')
    with_entry(machine, "~/.cursor/mcp.json", command="gone", args=["mcp"])
    assert findings() == [
        "ok Claude Code: stdio and hooks, in .mcp.json",
        "warning Codex: http, in .codex/config.toml; no daemon is running",
        "warning .vscode/mcp.json: it is not valid JSON "
        "(line 1, column 12: Expecting ':' delimiter)",
        "problem Cursor: stdio, in ~/.cursor/mcp.json; its program, gone, is not found",
    ]


def test_the_guidance_names_only_what_exists():
    operations = {each.command: each for each in all_operations()}
    examples = re.findall(
        r"`symscout (?!help)([a-z][^`]*)`", guidance.INSTRUCTIONS + guidance.SKILL
    )
    assert len(examples) > 10
    for command, *words in map(shlex.split, examples):
        operations[command].request(**read_arguments(operations[command], words)[1])
    assert set(re.findall(r"`(\w+_\w+)`", guidance.INSTRUCTIONS)) <= set(DEFAULT_TOOLS)
