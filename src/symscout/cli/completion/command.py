"""`symscout completion`. The script holds the whole table, so that Tab starts no process."""

import os
import shlex
from collections.abc import Callable
from importlib.resources import files

from symscout.cli.arguments import Parser
from symscout.cli.completion.table import ParserOf, Row, rows
from symscout.cli.session import Session
from symscout.core.errors import unknown_name

DESCRIPTION = "Print the completion script for bash, zsh or fish."
_PLACE_OF_TABLE = "    # The rows go here.\n"


def _bash(row: Row) -> str:
    return f"{shlex.quote(row.key)}) kind={row.kind} offers+=({shlex.join(row.words)}) ;;"


def _zsh(row: Row) -> str:
    words = (word.replace(":", r"\:") + f":{text}" * bool(text) for word, text in row.words.items())
    return f"{shlex.quote(row.key)}) kind={row.kind} offers+=({shlex.join(words)}) ;;"


def _fish(row: Row) -> str:
    def quoted(text: str) -> str:
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"

    words = (quoted(word) + f"\\t{quoted(text)}" * bool(text) for word, text in row.words.items())
    return f"case {quoted(row.key)}; printf '%s\\n' {' '.join([row.kind, *words])}"


_SHELLS: dict[str, Callable[[Row], str]] = {"bash": _bash, "zsh": _zsh, "fish": _fish}


def run(session: Session, words: list[str], commands: list[str], parser_of: ParserOf) -> int:
    parser = Parser("completion", DESCRIPTION, verbs=_SHELLS)
    parser.usage = f"%(prog)s [{' | '.join(_SHELLS)}]"
    options, _, names = parser.read(words)
    shell = names[0] if names else os.path.basename(session.environment.get("SHELL", ""))
    if len(names) > 1 or not (names or shell in _SHELLS):
        parser.error(f"name one shell: {', '.join(_SHELLS)}")
    if shell not in _SHELLS:
        raise unknown_name("shell", shell, _SHELLS)
    table = "".join(f"    {_SHELLS[shell](row)}\n" for row in rows(commands, parser_of))
    template = (files(__package__) / f"symscout.{shell}").read_text(encoding="utf-8")
    script = template.replace(_PLACE_OF_TABLE, table)
    result = {"shell": shell, "script": script}
    return session.reply(options, "completion", result, script.splitlines())
