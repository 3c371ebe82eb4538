"""`symscout install-agent`, `uninstall-agent` and `migrate`."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

from symscout.agents.clients import CLIENTS, GENERIC, Client
from symscout.agents.entries import Transport
from symscout.agents.installed import detect, find_installations
from symscout.agents.layout import Layout
from symscout.agents.migration import Migration
from symscout.agents.places import Places, Scope
from symscout.agents.setup import Change, InstallOptions, Setup, Tools
from symscout.cli import daemon
from symscout.cli.arguments import Options, Parser
from symscout.cli.session import Session
from symscout.core.errors import invalid_argument, unknown_name
from symscout.core.validation import split_names
from symscout.operations.framework.registry import all_operations
from symscout.operations.framework.text import Line, columns, strong
from symscout.server.mcp.selection import RUNNER, select
from symscout.server.token import ensure_token

INSTALL = "Set up coding agents: the MCP server, a few lines of instructions, and a skill."
UNINSTALL = "Take that out of the agents' files again, and leave the rest as it was."
MIGRATE = "Switch the agents' entries from stdio to HTTP, or back."
_TARGETS = (*CLIENTS, "all")
_INSTALL_FLAGS = {
    "--print-config": "Print the entries, and change nothing.",
    "--no-instructions": "Leave out the instructions and the skill.",
    "--hooks": "Add Claude Code's hooks, which give it context unasked.",
    "--approve": "Let the read-only tools run without confirmation.",
}
_DONE = {"create": "Created", "change": "Changed", "remove": "Removed"}


@dataclass(frozen=True)
class _Command:
    name: str
    session: Session
    options: Options
    flags: dict[str, Any]
    targets: list[Client]
    scope: Scope
    places: Places
    data_folder: Path
    setup: Setup

    @classmethod
    def read(cls, session: Session, parser: Parser, words: list[str]) -> Self:
        options, flags, positional = parser.read(words)
        names = [n for word in (*positional, *flags["target"]) for n in split_names(word) or [""]]
        for name in names:
            if name not in _TARGETS:
                raise unknown_name("target", name, _TARGETS)
        targets = [each for name, each in CLIENTS.items() if {name, "all"} & set(names)]
        scope, places = Scope(flags["scope"]), Places(session.root(options), session.environment)
        if scope is Scope.PROJECT and not places.has_project:
            message = f"{places.root} is your home folder, or holds it."
            raise invalid_argument(message, "Run this in a project, or with --scope user.")
        tools = Tools([RUNNER, *(o.name for o in all_operations() if not o.writes)], _listed)
        name, home = parser.prog.split()[-1], session.preferences(options).settings(None).home
        setup = Setup(places, scope, tools, home)
        return cls(name, session, options, flags, targets, scope, places, home, setup)

    def finish(self, if_unchanged: str, recipes: dict[str, str] | None = None) -> int:
        is_dry = self.flags["dry_run"]
        changes = self.setup.finish(is_dry=is_dry)
        notes = list(dict.fromkeys(self.setup.notes))
        lines = [*columns([_row(each, is_dry) for each in changes])] or [if_unchanged]
        for block in (notes, [*_recipe_lines(recipes or {})]):
            lines += ["", *block] if block else []
        result = {"scope": self.scope, "dry_run": is_dry, "changes": list(map(asdict, changes))}
        result |= {"notes": notes, "recipes": recipes or {}}
        return self.session.reply(self.options, self.name, result, lines)

    def nothing_found(self) -> str:
        found = find_installations(self.places, self.data_folder)
        names = {client.name for client in self.targets or CLIENTS.values()}
        other = [each.scope for each in found if each.client in names and each.scope != self.scope]
        where = "in this project" if self.scope is Scope.PROJECT else "for the user"
        return f"Nothing is set up {where}." + (f" Try --scope {other[0]}." if other else "")


def install(session: Session, words: list[str]) -> int:
    parser = _parser("install-agent", INSTALL, "those that are found")
    for flag, text in _INSTALL_FLAGS.items():
        parser.add_argument(flag, action="store_true", help=text)
    command = _Command.read(session, parser, words)
    flags, setup, scope, places = command.flags, command.setup, command.scope, command.places
    if not (clients := command.targets or detect(places, scope)):
        clients = [GENERIC]
        setup.notes.append("No agent was found, so this suits any; --target names one.")
    if flags["hooks"] and not any(client.has_hooks for client in clients):
        raise invalid_argument("Only Claude Code has these hooks.", "Add --target claude.")
    recipes = {each.name: Layout(each, scope, places).recipe for each in clients if each.recipe}
    has_guidance = not (flags["no_instructions"] or flags["print_config"])
    install_options = InstallOptions(has_guidance, flags["hooks"], flags["approve"])
    if flags["print_config"]:
        files = {
            k: v for client in clients for k, v in setup.samples(client, install_options).items()
        }
        result = {"files": files, "recipes": recipes}
        return session.reply(command.options, command.name, result, _config_lines(files, recipes))
    setup.install(clients, install_options)
    if scope is Scope.PROJECT and not places.own_program:
        setup.notes.append("symscout is not on PATH, so a new entry suits only this machine.")
    done = ", ".join(client.title for client in clients if not client.recipe)
    return command.finish(f"Already set up: {done}." if done else "No file is changed.", recipes)


def uninstall(session: Session, words: list[str]) -> int:
    command = _Command.read(session, _parser("uninstall-agent", UNINSTALL, "all"), words)
    command.setup.uninstall(command.targets or CLIENTS.values())
    for client in command.targets:
        if not client.files:
            command.setup.notes.append(f"Remove any entry from {client.title} yourself.")
    return command.finish(command.nothing_found())


def migrate(session: Session, words: list[str]) -> int:
    parser = _parser("migrate", MIGRATE, "all")
    transports = [each.value for each in Transport]
    parser.add_argument("--to", choices=transports, default="http", help="Default: http.")
    command = _Command.read(session, parser, words)
    transport, port = Transport(command.flags["to"]), partial(_port, session, command.options)
    # A dry run must not make the token either.
    token = (lambda: "TOKEN") if command.flags["dry_run"] else ensure_token
    migration = Migration(transport, command.scope, command.places.root, port, token)
    clients = command.targets or CLIENTS.values()
    if done := [client.title for client in clients if command.setup.migrate(client, migration)]:
        return command.finish(f"Already on {transport}: {', '.join(done)}.")
    return command.finish(command.nothing_found())


def _parser(name: str, description: str, default: str) -> Parser:
    parser = Parser(name, description, verbs=_TARGETS)
    parser.usage = "%(prog)s [TARGET...] [flags]"
    text = f"From: {', '.join(_TARGETS)}. Default: {default}."
    parser.add_argument("--target", action="append", default=[], metavar="NAMES", help=text)
    parser.choices["--target"] = _TARGETS
    text = "This project's files, or yours for every project. Default: project."
    parser.add_argument("--scope", choices=[s.value for s in Scope], default="project", help=text)
    parser.add_argument(
        "--dry-run", action="store_true", help="List the files, and change nothing."
    )
    return parser


def _listed(names: str | None) -> list[str]:
    selection = select(names)
    return [each.name for each in selection.operations] + [RUNNER] * selection.has_runner


def _port(session: Session, options: Options) -> int:
    if port := daemon.expected_port(session.preferences(options).settings(None)):
        return port
    message = "The port setting is 0 and no daemon is running, so there is no address to write."
    raise invalid_argument(message, "Choose one with --port, or with the setting.")


def _row(change: Change, is_dry: bool) -> list[str]:
    action = f"Would {change.action}" if is_dry else _DONE[change.action]
    return [action, change.file, f"{', '.join(change.parts)} for {', '.join(change.clients)}"]


def _recipe_lines(recipes: dict[str, str]) -> Iterator[Line]:
    for text in dict.fromkeys(recipes.values()):
        for client in (CLIENTS[name] for name in recipes if recipes[name] == text):
            yield [strong(client.title), f": {client.recipe}."]
        yield from text.splitlines()


def _config_lines(files: dict[str, str], recipes: dict[str, str]) -> Iterator[Line]:
    """The text of each file. A single one gets no heading, so that it can be piped."""
    if len(texts := [*files.values(), *recipes.values()]) == 1:
        yield from texts[0].splitlines()
        return
    for file, text in files.items():
        yield [strong(file)]
        yield from (*text.splitlines(), "")
    yield from _recipe_lines(recipes)
