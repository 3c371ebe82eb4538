"""Help, and what follows a wrong name."""

import shlex

import pytest

from symscout.cli.commands import descriptions
from symscout.cli.overview import ESSENTIALS, TOPICS
from symscout.operations.framework import choosing
from symscout.operations.framework.registry import all_operations


def test_the_first_help_fits_one_screen_and_its_examples_are_sound(cli):
    lines = cli("--help").out.splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80
    examples = [shlex.split(line)[1:] for line in lines if line.startswith(" " * 16 + "symscout")]
    assert [words[0] for words in examples] == list(ESSENTIALS)
    assert all(cli(*words).status in (0, 5) for words in examples)


def test_every_command_is_in_one_group(cli):
    everything = cli("help", "all").out
    commands = [*(each.command for each in all_operations()), *descriptions()]
    assert all(everything.count(f"\n  {command}  ") == 1 for command in commands)
    for topic in TOPICS[1:]:
        assert f"{topic.capitalize()}\n" in cli("help", topic).out
    assert cli("help", "search").out.startswith(cli("search", "--help").out)


@pytest.mark.parametrize("usage", ["diff [REF] [HEAD]", "rename SYMBOL NEW_NAME", "card SYMBOL..."])
def test_usage_brackets_only_the_optional_arguments(cli, usage):
    assert f"symscout {usage} [flags]" in cli(usage.split()[0], "--help").out


def test_overlapping_commands_say_which_to_take(cli):
    for words in (["card", "--help"], ["help", "context"], ["help", "read"], ["help", "all"]):
        assert "Take `card` to size up" in " ".join(cli(*words).out.split())
    named = {name for names in (*choosing.OVERLAPS, *choosing._TAUGHT.values()) for name in names}
    assert named <= {each.name for each in all_operations()}


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("serch x", "Did you mean 'search'?"),
        ("find x", "Did you mean 'search', 'files' or 'symbols'?"),
        ("cat a.py", "Did you mean 'read'?"),
        ("rg x", "Did you mean 'grep'?"),
        ("refs x", "Did you mean 'references'?"),
        ("find_refrences x", "Did you mean 'references'?"),
        ("zzzz", "`symscout help all`"),
        ("help grap", "'graph'"),
        ("search x --limt 3", "Did you mean --limit?"),
        ("search x --exclude-t", "Did you mean --exclude-tests?"),
        ("search x --limit many", "for '--limit'"),
    ],
)
def test_a_wrong_name_gets_the_nearest_few(cli, line, hint):
    outcome = cli(*line.split())
    assert outcome.status == 2
    assert hint in outcome.err
    assert len(outcome.err) < 160
