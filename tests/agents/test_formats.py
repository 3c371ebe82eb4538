"""Seeded files in odd layouts, whole and damaged: nothing crashes, and nothing is lost."""

import json
import random
import re
import tomllib
from pathlib import Path

import pytest

from symscout.agents.entries import TRANSPORT_KEYS, Dialect
from symscout.agents.formats.text import FormatError
from symscout.agents.parts import AllowRules, Hooks, Server
from symscout.agents.rule_parts import Guidance
from symscout.languages.jsonc import read_object

ROUNDS = 40
JSON_SERVER = Server(Path("a.json"), Dialect(), ["symscout"], bool)
TOML_SERVER = Server(Path("a.toml"), Dialect(tables=(("mcp_servers",),)), ["symscout"], bool)
PARTS = {
    "json": [JSON_SERVER, Hooks(Path(), ["symscout"]), AllowRules(Path(), ["one", "two"])],
    "toml": [TOML_SERVER],
    "markdown": [Guidance("", Path(), owner, "Body\n\nof it") for owner in ("claude", "codex")],
}
HTTP = Dialect().http_entry(4242, {}, "token")
TEXTS = ["a", "// no", "/* no", '"}],', "\\", "é\u2028😀", "# no", "[mcp_servers.symscout]"]
DAMAGE = [*"{}[]\",:=#/*\\\n\r'. \t\x0c\udcff", "", "null", "/*", "//", '"""', "1e999", "NaN"]


def json_file(rng):
    def gap():
        note = f"note{rng.randrange(10**6)}"
        return rng.choice(
            ["", "", " ", "\n", "\n  ", "\n\n\t", f' // {note} "\n', f"/* {note}, */"]
        )

    def written(value):
        if not isinstance(value, dict | list):
            return json.dumps(value, ensure_ascii=False)
        keys = [f'"{key}"{gap()}:' if isinstance(value, dict) else "" for key in value]
        values = value.values() if isinstance(value, dict) else value
        rows = [gap() + k + gap() + written(v) + gap() for k, v in zip(keys, values, strict=True)]
        inside = ",".join(rows) + rng.choice(["", "", "," + gap()])
        return f"{{{inside}}}" if isinstance(value, dict) else f"[{inside}]"

    members = {
        "mcpServers": {"other": {"args": rng.sample(TEXTS, 2)}},
        "hooks": {"PostToolUse": [{"hooks": [{"command": rng.choice(TEXTS)}]}]},
        "permissions": {"allow": rng.sample(TEXTS, 2)},
        "size": rng.choice([1.5, 10**30, None, True]),
    }
    return gap() + written(dict(rng.sample(list(members.items()), rng.randint(1, 4)))) + gap()


def toml_file(rng):
    def pair(key):
        text = json.dumps(rng.choice(TEXTS), ensure_ascii=False)
        value = rng.choice([text, f"[\n  {text}, # note1\n]", "'''\n[mcp_servers.symscout]\n'''"])
        return f"{key} = {value}" + rng.choice(["", f" # note{rng.randrange(10**6)}"])

    tables = ["[mcp_servers]", "[mcp_servers.other]", "[ 'mcp_servers' . \"a.b\" ]", "[[list]]"]
    rows = [pair("model")]
    for table in rng.sample(tables, rng.randrange(4)):
        rows += [*rng.choice([[], [""], ["", "# note2"]]), table, pair("key")]
    return "\n".join(rows) + rng.choice(["", "\n", "\n\n", "\n# note3"])


def markdown_file(rng):
    lines = ["# note1", "", "", "note2  ", "<!-- note3 -->", "`<!-- symscout:end -->`", "---"]
    return "\n".join(rng.choices(lines, k=rng.randrange(6)))


def files(kind):
    rng = random.Random(kind)
    make = {"json": json_file, "toml": toml_file, "markdown": markdown_file}[kind]
    for _ in range(ROUNDS):
        yield rng, make(rng).replace("\n", rng.choice(["\n", "\r\n"]))


def added(kind, text):
    for part in PARTS[kind]:
        text = part.add(text)
    return text


def removed(kind, text, rng):
    for part in rng.sample(PARTS[kind], len(PARTS[kind])):
        text = part.remove(text)
    return text


@pytest.mark.parametrize("kind", PARTS)
def test_adding_and_removing_gives_the_same_text(kind):
    for rng, text in files(kind):
        new = added(kind, text)
        assert new != text
        assert added(kind, new) == new
        assert removed(kind, new, rng) == text


@pytest.mark.parametrize(("kind", "read"), [("json", read_object), ("toml", tomllib.loads)])
def test_an_entry_can_be_rewritten_in_any_layout(kind, read):
    server = PARTS[kind][0]
    for _, text in files(kind):
        new = server.update(server.add(text), HTTP, dropped=TRANSPORT_KEYS)
        assert read(new)[server.dialect.tables[0][0]]["symscout"] == HTTP
        assert server.remove(new) == text


@pytest.mark.parametrize("kind", PARTS)
def test_a_damaged_file_is_refused_or_keeps_all_that_is_not_ours(kind):
    outcomes = set()
    for rng, whole in files(kind):
        text = added(kind, whole) if (had_ours := rng.random() < 0.5) else whole
        for _ in range(rng.randint(1, 2)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(DAMAGE) + text[at + rng.randrange(3) :]
        try:
            rest = removed(kind, added(kind, text), rng)
        except FormatError:
            outcomes.add("refused")
            continue
        outcomes.add("kept")
        assert re.findall(r"note\d+", rest) == re.findall(r"note\d+", text)
        # A file of nothing but comments is left with an empty object.
        assert had_ours or rest.split() in (text.split(), [*text.split(), "{}"])
    assert outcomes == {"refused", "kept"}


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ('{"mcpServers": {"symscout": {}, "a": 1}}', '{"mcpServers": { "a": 1}}'),
        ('{"mcpServers": { // Mine\n "symscout": {} }}', '{"mcpServers": { // Mine\n }}'),
        (
            '{"mcpServers": {"a": 1, // Mine\n "symscout": {}}}',
            '{"mcpServers": {"a": 1 // Mine\n }}',
        ),
    ],
)
def test_an_entry_written_by_hand_is_removed_from_json(text, rest):
    assert JSON_SERVER.remove(text) == rest


@pytest.mark.parametrize(
    "entry",
    [
        '[mcp_servers."symscout"]\nargs = [\n"mcp"]\n\n[mcp_servers.symscout.env]\nA = "b"\n',
        'symscout = { command = "symscout" }\n',
        'symscout.command = "symscout"\nsymscout.args = ["mcp"]\n',
    ],
)
def test_an_entry_written_by_hand_is_removed_from_toml(entry):
    above, below = "[mcp_servers]\n", "# Mine\n[mcp_servers.other]\n"
    assert TOML_SERVER.remove(above + entry + below).split() == (above + below).split()
