"""The completion scripts, in the shells that are installed."""

import shlex
import shutil
import subprocess

import pytest

OFFERS = {
    "disp": ["dispatch-sites"],
    "--json sea": ["search", "search-all"],
    "search --mo": ["--mode"],
    "search --time": ["--timeout"],
    "search --mode k": ["keyword"],
    "search --limit 3 --mo": ["--mode"],
    "repos p": ["prune"],
    "hook after": ["after-edit", "after-read"],
}


def in_bash(line):
    words = line.split()
    return (
        f"COMP_WORDS=(symscout {line}); COMP_CWORD={len(words)}; "
        f"_symscout symscout {words[-1]}; echo ${{COMPREPLY[*]}}"
    )


def in_zsh(line):
    """The completion system needs a terminal, so what is offered to it is filtered here."""
    return (
        f"words=(symscout {line}); CURRENT=$#words; PREFIX=$words[-1]; "
        "_describe() { print -- ${(M)${offers%%:*}:#$PREFIX*} }; _symscout"
    )


def in_fish(line):
    offers = f"complete -C {shlex.quote(f'symscout {line}')} | string split -f1 \\t"
    return f"echo -- ({offers} | string match -- '{line.split()[-1]}*')"


@pytest.mark.parametrize(
    ("shell", "flag", "prelude", "complete"),
    [
        ("bash", "--norc", "", in_bash),
        ("zsh", "--no-rcs", "compdef() {}", in_zsh),
        ("fish", "--no-config", "", in_fish),
    ],
)
def test_it_offers_commands_flags_and_values(cli, tmp_path, shell, flag, prelude, complete):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    script = tmp_path / "script"
    script.write_text("\n".join([prelude, cli("completion", shell).out, *map(complete, OFFERS)]))
    shown = subprocess.check_output([shell, flag, script], text=True).splitlines()
    assert [sorted(set(line.split()) - {"--"}) for line in shown] == list(OFFERS.values())


def test_an_unknown_shell_is_refused(cli):
    outcome = cli("completion", "bsh")
    assert (outcome.status, outcome.out) == (2, "")
    assert "Did you mean 'bash'?" in outcome.err
