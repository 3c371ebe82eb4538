"""Where the block of instructions goes, so that it is loaded and the user's rules still are."""

import json
import subprocess
import tomllib
from itertools import permutations

import pytest

from symscout.agents import guidance
from symscout.cli.doctor import command as doctor

MINE = "Be brief.\n"
CODEX, CLAUDE_RULE, LISTED = (
    ".codex/config.toml",
    ".claude/rules/symscout.md",
    ".agents/symscout.md",
)
OPENCODE = "~/.config/opencode"
FALLBACKS = {f"~/{CODEX}": 'project_doc_fallback_filenames = ["../up.md", "TEAM.md", "CLAUDE.md"]'}


def mine(*names):
    return dict.fromkeys(names, MINE)


def block_for(owners):
    return f"<!-- symscout:start for {owners} -->\n{guidance.INSTRUCTIONS}\n<!-- symscout:end -->\n"


def write(machine, files):
    for name, text in files.items():
        machine.write(name, text)


def blocks(machine):
    """The files that hold the block."""
    return {
        f"~/{path.relative_to(machine.home).as_posix()}"
        if path.is_relative_to(machine.home)
        else path.relative_to(machine.root).as_posix()
        for path, content in machine.snapshot().items()
        if isinstance(content, bytes) and b"## Finding code" in content
    }


@pytest.fixture
def faults(machine, monkeypatch):
    def faults():
        rows = machine.run("doctor", "--json").json["result"]["findings"]
        return [f"{row['status']} {row['detail']}" for row in rows if row["status"] != "ok"]

    monkeypatch.setattr(doctor, "_CHECKS", {"agents": doctor._CHECKS["agents"]})
    return faults


@pytest.mark.parametrize(
    ("targets", "files", "expected"),
    [
        ("claude", {}, CLAUDE_RULE),
        ("claude", mine("AGENTS.md"), CLAUDE_RULE),
        ("claude", mine("AGENTS.md") | {"CLAUDE.md": "\n"}, CLAUDE_RULE),
        ("claude", mine("AGENTS.md", ".claude/CLAUDE.md"), ".claude/CLAUDE.md"),
        ("claude,opencode,kilo,generic", mine("CLAUDE.md"), "CLAUDE.md"),
        ("codex", {}, "AGENTS.md"),
        ("codex", mine("AGENTS.md", "AGENTS.override.md"), "AGENTS.override.md"),
        ("codex", mine("CLAUDE.md", "TEAM.md") | FALLBACKS, "TEAM.md"),
        ("codex", FALLBACKS, CODEX),
        ("codex", {"AGENTS.md": MINE * 4000}, CODEX),
        ("codex", mine("CLAUDE.md") | {CODEX: '\r\nmodel = "m"\r\n[a]\r\n'}, CODEX),
        ("codex", mine("lib/CLAUDE.md"), CODEX),
        ("codex", mine("../CONTEXT.md"), CODEX),
        ("codex", mine("CLAUDE.md") | {f"~/{CODEX}": 'developer_instructions = "Mine."'}, None),
        ("codex", mine("CLAUDE.md") | {CODEX: "developer_instructions = '''\nMine.'''"}, None),
        ("opencode,kilo", {}, LISTED),
        ("opencode", mine("CLAUDE.md", "CONTEXT.md"), "CLAUDE.md"),
        ("opencode", mine(".claude/AGENTS.md") | {"CLAUDE.md": ""}, LISTED),
        ("opencode", mine("CONTEXT.md") | {"opencode.json": '{"instructions": []}'}, LISTED),
        ("opencode", mine("../AGENTS.md", "CLAUDE.md"), LISTED),
        ("codex,vscode,opencode,kilo,windsurf", mine("AGENTS.md", "CLAUDE.md"), "AGENTS.md"),
        ("vscode", mine("CLAUDE.md"), ".github/instructions/symscout.instructions.md"),
        ("windsurf", mine("CLAUDE.md"), ".windsurf/rules/symscout.md"),
        (
            "gemini",
            mine("AGENTS.md") | {".gemini/settings.json": '{"context": {"fileName": "AGENTS.md"}}'},
            "AGENTS.md",
        ),
        ("claude --scope user", {}, f"~/{CLAUDE_RULE}"),
        ("opencode --scope user", mine("~/.claude/CLAUDE.md"), f"{OPENCODE}/symscout.md"),
        ("kilo --scope user", mine("~/.claude/CLAUDE.md"), "~/.config/kilo/symscout.md"),
        ("codex --scope user", mine("~/.codex/AGENTS.override.md"), "~/.codex/AGENTS.override.md"),
        (
            "codex --scope user",
            mine("~/.codex/AGENTS.md") | {"~/.codex/AGENTS.override.md": ""},
            "~/.codex/AGENTS.md",
        ),
    ],
)
def test_the_block_goes_where_it_hides_nothing(machine, faults, targets, files, expected):
    write(machine, files)
    before, words = machine.snapshot(), targets.split()
    outcome = machine.run("install-agent", *words)
    assert blocks(machine) == {expected} - {None}
    assert ("gets no block" in outcome.out) == (expected is None)
    assert machine.changes("install-agent", *words) == {}
    assert faults() == []
    machine.changes("uninstall-agent", *words)
    assert machine.snapshot() == before


def test_rules_above_the_work_tree_are_out_of_opencodes_reach(machine):
    subprocess.run(["git", "init", "-q"], check=True)
    write(machine, mine("../CLAUDE.md"))
    machine.changes("install-agent", "codex")
    assert blocks(machine) == {"AGENTS.md"}


def test_codex_and_opencode_are_told_in_their_settings(machine):
    write(machine, mine("CONTEXT.md"))
    machine.changes("install-agent", "codex,opencode")
    assert tomllib.loads(machine.read(CODEX))["developer_instructions"] == block_for("codex")
    assert json.loads(machine.read("opencode.json"))["instructions"] == [LISTED]


def test_our_list_does_not_replace_the_users_in_a_weaker_file(machine):
    write(machine, {f"{OPENCODE}/config.json": '{"instructions": ["mine.md"]}'})
    machine.changes("install-agent", "opencode", "--scope", "user")
    listed = json.loads(machine.read(f"{OPENCODE}/config.json"))["instructions"]
    assert listed == ["mine.md", f"{OPENCODE}/symscout.md"]
    assert "instructions" not in json.loads(machine.read(f"{OPENCODE}/opencode.json"))


def test_the_order_of_installing_does_not_matter_and_each_step_can_be_undone(machine):
    results = []
    for order in permutations(("claude", "codex", "opencode")):
        earlier = []
        for client in order:
            earlier.append(machine.snapshot())
            machine.changes("install-agent", client)
        results.append(machine.snapshot())
        assert blocks(machine) == {CLAUDE_RULE, "AGENTS.md"}
        # Codex's AGENTS.md would otherwise hide a CLAUDE.md that is written later.
        assert "CLAUDE" in json.loads(machine.read("opencode.json"))["instructions"][0]
        for client in reversed(order):
            machine.changes("uninstall-agent", client)
            assert machine.snapshot() == earlier.pop()
    assert all(each == results[0] for each in results)


@pytest.mark.parametrize(
    ("ours", "owners", "users", "scope", "clients", "new"),
    [
        ("CLAUDE.md", "claude", "AGENTS.md", "project", "Claude Code", {CLAUDE_RULE}),
        ("CLAUDE.md", "claude", "../AGENTS.md", "project", "Claude Code", {CLAUDE_RULE}),
        (
            *("AGENTS.md", "codex, opencode", "CLAUDE.md", "project"),
            *("OpenCode and Kilo Code", {CODEX, "CLAUDE.md"}),
        ),
        (
            *(f"{OPENCODE}/AGENTS.md", "opencode", "~/.claude/CLAUDE.md", "user"),
            *("OpenCode", {f"{OPENCODE}/symscout.md"}),
        ),
    ],
)
def test_a_file_of_ours_that_hides_rules_is_found_and_repaired(
    machine, faults, ours, owners, users, scope, clients, new
):
    write(machine, mine(users))
    before = machine.snapshot()
    machine.write(ours, block_for(owners))
    shown = machine.path(users).resolve() if users.startswith("..") else users
    detail = f"symscout's instructions in {ours} hide yours in {shown} from {clients}"
    assert faults().count(f"problem {detail}") == 1

    changes = machine.changes("install-agent", "cursor", "--no-instructions", "--scope", scope)
    assert (changes[ours], blocks(machine)) == ("remove", new)
    assert not [each for each in faults() if "instructions" in each]
    machine.changes("uninstall-agent", "--scope", scope)
    assert machine.snapshot() == before


def test_the_block_follows_the_users_later_changes(machine, faults):
    write(machine, mine("TEAM.md") | FALLBACKS)
    machine.changes("install-agent", "codex")
    write(machine, mine("AGENTS.override.md") | {f"~/{CODEX}": ""})
    assert faults() == ["note Codex: its instructions should leave TEAM.md"]
    machine.changes("install-agent", "codex")
    assert (blocks(machine), machine.read("TEAM.md")) == ({"AGENTS.override.md"}, MINE)


def test_doctor_finds_settings_of_ours_that_replace_later_ones_of_the_users(machine, faults):
    write(machine, mine("CLAUDE.md"))
    machine.changes("install-agent", "codex")
    machine.write(f"~/{CODEX}", 'developer_instructions = "Mine."')
    assert f"in {CODEX} hide yours in {machine.path(f'~/{CODEX}')} from Codex" in faults()[0]
    machine.changes("install-agent", "codex")
    assert blocks(machine) == set()


def test_a_file_that_the_user_has_linked_to_stays(machine):
    machine.write("AGENTS.md", block_for("opencode"))
    machine.path("CLAUDE.md").symlink_to("AGENTS.md")
    machine.changes("install-agent", "opencode")
    assert machine.read("CLAUDE.md") == block_for("opencode")
