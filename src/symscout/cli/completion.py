"""`symscout completion`. shtab writes a script that holds every word, so Tab starts no process."""

import argparse
import os
import re
from collections.abc import Callable, Mapping

import shtab

from symscout.cli.arguments import Parser
from symscout.cli.overview import TOPICS
from symscout.cli.session import Session
from symscout.core.errors import unknown_name
from symscout.operations.framework.text import clipped, first_sentence

DESCRIPTION = "Print the completion script for bash, zsh or fish."
_SHELLS = ("bash", "zsh", "fish")
_LONGEST_DESCRIPTION = 80
# Bash splits `--flag=value` into three words, and shtab would take the `=` for the value.
_BASH_WITHOUT_EQUALS = """
_symscout() {
  local word words=()
  for word in "${COMP_WORDS[@]:0:COMP_CWORD}"; do [[ $word == = ]] || words+=("$word"); done
  local COMP_CWORD=${#words[@]} COMP_WORDS=("${words[@]}" "$2")
  _shtab_symscout
}
complete -o bashdefault -F _symscout symscout"""
# shtab's script can be in $fpath or be given to `eval`; with this it can be sourced too.
_ZSH_SOURCED = "[[ $zsh_eval_context[-1] == file ]] && compdef _shtab_symscout symscout && return"

# The parser that reads the words after these.
ParserOf = Callable[[list[str]], Parser]


def run(session: Session, words: list[str], commands: list[str], parser_of: ParserOf) -> int:
    parser = Parser("completion", DESCRIPTION, verbs=_SHELLS)
    parser.usage = f"%(prog)s [{' | '.join(_SHELLS)}]"
    options, _, names = parser.read(words)
    shell = names[0] if names else os.path.basename(session.environment.get("SHELL", ""))
    if len(names) > 1 or not (names or shell in _SHELLS):
        parser.error(f"name one shell: {', '.join(_SHELLS)}")
    if shell not in _SHELLS:
        raise unknown_name("shell", shell, _SHELLS)
    script = _script(_tree(commands, parser_of), shell)
    result = {"shell": shell, "script": script}
    return session.reply(options, "completion", result, script.splitlines())


def _script(tree: argparse.ArgumentParser, shell: str) -> str:
    if shell != "zsh":
        return shtab.complete(tree, shell) + _BASH_WITHOUT_EQUALS * (shell == "bash")
    script = shtab.complete(tree, shell, preamble=_ZSH_SOURCED)
    # As shtab writes them, its specs allow only one argument, and no `--flag=value`.
    return re.sub(r'("\*--[\w-]+)\[', r"\1=[", script.replace('"(*)::argument:', '"*:argument:'))


def _tree(commands: list[str], parser_of: ParserOf) -> argparse.ArgumentParser:
    """The commands' separate parsers as the one tree that shtab reads. It never parses a line."""
    root = argparse.ArgumentParser("symscout", add_help=False)
    _copy_flags(Parser("", ""), root)
    branches = root.add_subparsers()
    topics = list(dict.fromkeys([*TOPICS, *commands]))
    branches.add_parser("help", help="List the commands").add_argument("command", choices=topics)
    for name in commands:
        parser = parser_of([name])
        branch = branches.add_parser(name, help=_brief(parser.description), add_help=False)
        _copy_flags(parser, branch)
        verbs = {verb: parser_of([name, verb]) for verb in parser.verbs}
        if any(each.prog != parser.prog for each in verbs.values()):
            twigs = branch.add_subparsers()
            for verb, each in verbs.items():
                twig = twigs.add_parser(verb, help=_brief(each.description), add_help=False)
                _copy_flags(each, twig)
                _offer(twig.add_argument("argument", nargs="*"), shtab.FILE)
        elif verbs:
            branch.add_argument("argument", choices=list(verbs), nargs="*")
        else:
            _offer(branch.add_argument("argument", nargs="*"), shtab.FILE)
    return root


def _copy_flags(source: Parser, target: argparse.ArgumentParser) -> None:
    for flag, action in source.flags.items():
        if action.help == argparse.SUPPRESS:
            continue
        if action.nargs in (0, argparse.OPTIONAL):
            target.add_argument(flag, action="store_true", help=_brief(action.help))
            continue
        choices = list(source.choices.get(flag) or action.choices or ()) or None
        # As `append`, since zsh would not offer any other flag a second time.
        copy = target.add_argument(flag, action="append", choices=choices, help=_brief(action.help))
        if action.metavar == "DIR":
            _offer(copy, shtab.DIRECTORY)
        elif not choices and ("path" in flag or "file" in flag):
            _offer(copy, shtab.FILE)


def _offer(action: argparse.Action, paths: Mapping[str, object]) -> None:
    vars(action)["complete"] = paths


def _brief(text: str | None) -> str:
    sentence = first_sentence((text or "").replace("%%", "%")).removesuffix(".")
    return clipped(sentence, _LONGEST_DESCRIPTION).replace("%", "%%")
