"""Claude Code's hooks, from the JSON on standard input to the context that the agent reads."""

import json
import subprocess
import sys

import pytest

from tests.server.daemons import blocked, wait_until
from tests.support import Project

FILES = """
    #- tax.py
    class Table:
        def __init__(self):
            self.base_rate = 1

        def tax_rate(self, country):
            extra = len(country)
            return self.base_rate + extra
    #- cart.py
    from tax import Table
    def pay():
        return Table().tax_rate("fr")
"""
# On a busy machine a hook would rightly give up.
WITHOUT_TIME_LIMIT = """
import sys
from symscout.cli.main import main
from symscout.client import hook
hook._SECONDS = 60
sys.exit(main())
"""


@pytest.fixture(scope="module")
def till(daemon, tmp_path_factory):
    with Project(tmp_path_factory.mktemp("hooks") / "till") as project:
        assert daemon.query("index", project.write(FILES).root)["ok"]
        yield project


@pytest.fixture
def hook(daemon, till):
    def run(*words, program=("-c", WITHOUT_TIME_LIMIT), folder=till.root, text=None, **message):
        done = subprocess.run(
            [sys.executable, "-P", *program, "hook", *words],
            input=json.dumps(message) if text is None else text,
            env=daemon.environment | {"CLAUDE_PROJECT_DIR": str(folder)},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert (done.returncode, done.stderr) == (0, "")
        if not done.stdout:
            return None
        # Any other key could approve or block a tool call.
        (reply,) = json.loads(done.stdout).values()
        assert reply.keys() == {"hookEventName", "additionalContext"}
        return reply["additionalContext"].splitlines()

    return run


def last_verdict(daemon):
    return (daemon.home / "daemon" / "hooks.log").read_text().split()[-2]


def test_a_new_session_gets_a_map_and_a_resumed_one_does_not(hook):
    assert any(line.startswith("tax.py: Table") for line in hook("session-start", source="startup"))
    assert hook("session-start", source="resume") is None


def test_a_prompt_gets_the_code_that_it_names_and_is_not_logged(hook, daemon):
    assert hook(hook_event_name="UserPromptSubmit", prompt="Is base_rate right? See cart.py") == [
        "symscout: code that the prompt names",
        "tax.py:3 in Table: self.base_rate = 1; used by Table.tax_rate tax.py:7",
        "cart.py (3 lines): pay 2-3",
    ]
    assert hook("prompt", prompt="pay attention to the table") is None
    assert "base_rate" not in daemon.log + (daemon.home / "daemon" / "hooks.log").read_text()


def test_lines_seen_out_of_context_get_their_symbols(hook, till):
    read = {"file_path": str(till.root / "tax.py")}
    assert hook("after-read", tool_input=read) is None
    assert hook("after-read", tool_input=read | {"offset": 6, "limit": 1}) == [
        "symscout: tax.py:6-6 is part of Table.tax_rate (5-7)"
    ]
    found = {"mode": "content", "content": "cart.py:3:    return Table()\n../other.py:1:x"}
    assert hook("after-read", tool_name="Grep", tool_response=found)[1:] == [
        "cart.py: 3 in pay (2-3)"
    ]


IN_PAY, DEFINED = "cart.py: 3 in pay (2-3)", "symscout: Table.tax_rate is defined at tax.py:5-7"
CALL = '3:    return Table().tax_rate("fr")'


@pytest.mark.parametrize(
    ("command", "printed", "told"),
    [
        ('grep -rn "tax_rate\\|levy" . 2>/dev/null | head -20', f"./cart.py:{CALL}", IN_PAY),
        ("rg -n -t py -A2 tax_rate cart.py", CALL, IN_PAY),
        ("cd .. && git grep -ne tax_rate -- till/cart.py", CALL, IN_PAY),
        # The shell is already in that folder when the hook runs.
        ("cd till && grep -n tax_rate *.py", f"cart.py:{CALL}", IN_PAY),
        ("grep -rl --include '*.py' tax_rate .", "./cart.py\n./tax.py", DEFINED),
        ("grep -r tax_rate .", "", None),
        ("grep tax_rate cart.py build.log", "cart.py:3: warning: tax_rate is slow", None),
        ("pytest | grep tax_rate", "test_tax_rate failed", None),
        ("grep 'tax_rate", "cart.py", None),
    ],
)
def test_a_search_in_the_shell_is_served_too(hook, command, printed, told):
    call = {"tool_input": {"command": command}, "tool_response": {"stdout": printed}}
    assert (hook("after-read", tool_name="Bash", **call) or [None])[-1] == told


def test_any_other_shell_command_is_declined_without_a_trace(hook, daemon):
    assert hook("prompt", text="not json") is None
    assert hook("after-read", tool_name="Bash", tool_input={"command": "cargo test"}) is None
    assert last_verdict(daemon) == "bad-input"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("country):", "country, year):", "Table.tax_rate has a new signature; check pay cart.py:3"),
        ("+ extra", "- extra", "Table.tax_rate is used by pay cart.py:3"),
        ("def tax_rate", "def levy", "Table.tax_rate is gone, but its name is still in pay"),
        ("len(country)", "len(country", "tax.py no longer parses"),
    ],
)
def test_an_edit_is_indexed_and_its_risks_are_named(hook, daemon, till, old, new, told):
    file = till.root / "tax.py"
    file.write_text(file.read_text().replace(old, new))
    try:
        edit = {"file_path": str(file), "old_string": old, "new_string": new}
        # It gives up if the daemon's own update, set off by the watcher, is slow.
        assert told in wait_until(lambda: hook("after-edit", tool_input=edit))[-1]
    finally:
        daemon.query("index", till.write(FILES).root)


@pytest.mark.parametrize(
    ("words", "text", "verdict"),
    [
        (["prompt"], "not json", "bad-input"),
        (["prompt"], "[1]", "bad-input"),
        (["before-lunch"], "{}", "unknown-event"),
        ([], '{"hook_event_name": "PreToolUse"}', "unknown-event"),
        (["after-edit", "--no-such-flag"], '{"tool_input": [5], "cwd": 5}', "quiet"),
    ],
)
def test_bad_input_blocks_nothing(hook, daemon, words, text, verdict):
    assert hook(*words, text=text) is None
    assert last_verdict(daemon) == verdict


def test_it_gives_up_silently_and_doctor_says_why(hook, daemon, project):
    with blocked(daemon, project.write(FILES).root):
        late = hook("prompt", program=("-m", "symscout"), folder=project.root, prompt="tax_rate")
    assert late is None
    verdict = last_verdict(daemon)
    assert verdict in ("late", "indexing")
    findings = daemon.envelope("doctor", cwd=project.root)["result"]["findings"]
    assert any(row["check"] == "hooks" and f"({verdict})" in row["detail"] for row in findings)


def test_no_secret_reaches_the_agent(hook, daemon, project):
    source = 'DB_URL = "postgres://app:' + 'hush@db/shop"\n'
    project.write({"db.py": source, ".env": "API_KEY=hush\n"})
    assert daemon.query("index", project.root)["ok"]
    told = "\n".join(hook("prompt", folder=project.root, prompt="Are DB_URL and API_KEY right?"))
    assert "app:REDACTED@db" in told
    assert "hush" not in told
