"""`symscout models`. It is not an operation, so that no tool can start a download."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from symscout.cli.arguments import Options, Parser, split_command
from symscout.cli.session import Session
from symscout.core.deadline import Deadline
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument, unknown_name
from symscout.models import default_model, hub
from symscout.models.presets import PRESETS, licence_notice, naming_hint, preset_named
from symscout.models.sources import EXTRAS, best_backend, install_hint, is_installed
from symscout.operations.framework.text import Line, columns

DESCRIPTION = "List the optional models; `models download NAME` and `models remove NAME`."
_PURPOSES = {
    "download": "Download a preset or a hub name (owner/model, or owner/model/file.gguf).",
    "remove": "Delete what was downloaded for a preset or a hub name.",
}
_BACKEND_HELP = "Which build of a preset; by default that of the embeddings_backend setting."


@dataclass(frozen=True)
class Row:
    name: str
    hub_name: str
    megabytes: int
    # `absent`, `partial` or `downloaded`.
    state: str
    # Known only of a preset.
    role: str | None = None
    backend: str | None = None
    licence: str | None = None


def run(session: Session, words: list[str]) -> int:
    verb, rest = split_command(words)
    if verb not in _PURPOSES:
        options, _, positional = Parser("models", DESCRIPTION, verbs=_PURPOSES).read(words)
        if positional:
            raise unknown_name("action", positional[0], _PURPOSES)
        return _list(session, options)
    parser = Parser(f"models {verb}", _PURPOSES[verb])
    parser.usage = "%(prog)s NAME [flags]"
    if verb == "download":
        parser.add_argument("--backend", metavar="NAME", help=_BACKEND_HELP)
    options, flags, names = parser.read(rest)
    if len(names) != 1:
        parser.error("name one model")
    if not (preset_named(names[0]) or hub.is_hub_name(names[0])):
        hint = naming_hint(names[0], "Give a preset from `symscout models`, or owner/model.")
        raise invalid_argument(f"Unknown model {names[0]!r:.100}.", hint)
    if verb == "remove":
        return _remove(session, options, names[0])
    return _download(session, options, names[0], flags["backend"])


def _list(session: Session, options: Options) -> int:
    folder = session.preferences(options).settings(None).models_folder
    rows = _rows(folder)
    installed = {backend: is_installed(backend) for backend in EXTRAS}
    result = {"folder": str(folder), "models": list(map(asdict, rows)), "backends": installed}
    return session.reply(options, "models", result, _listing(rows, folder, installed))


def _listing(rows: list[Row], folder: Path, installed: dict[str, bool]) -> Iterator[Line]:
    table = [("model", "role", "back end", "size", "licence", "")]
    for row in rows:
        size, state = f"{row.megabytes:,} MB", row.state * (row.state != "absent")
        table.append((row.name, row.role or "", row.backend or "", size, row.licence or "", state))
    yield from columns(table)
    yield ""
    yield f"The default is {default_model.NAME}. Downloads are kept in {folder}."
    yield from filter(None, (licence_notice(preset.name) for preset in PRESETS))
    for backend in (backend for backend, is_there in installed.items() if not is_there):
        yield f"The {backend} back end is missing. {install_hint(backend)}"


def _rows(folder: Path) -> list[Row]:
    sizes = hub.kept(folder)
    states = {
        name: "downloaded" if hub.is_downloaded(name, folder) else "partial" for name in sizes
    }
    rows = []
    for preset in PRESETS:
        for build in preset.builds:
            state = states.pop(build.hub_name, "absent")
            about = preset.role, build.backend, preset.licence
            rows.append(Row(preset.name, build.hub_name, build.megabytes, state, *about))
    return rows + [Row(name, name, round(sizes[name] / 1e6), states[name]) for name in states]


def _download(session: Session, options: Options, name: str, backend: str | None) -> int:
    settings = session.preferences(options).settings(None)
    if preset := preset_named(name):
        able = [build.backend for build in preset.builds]
        build = preset.build_for(backend or best_backend(able, settings.embeddings_backend))
        if build is None:
            hint = f"It runs on {' and '.join(able)}."
            raise invalid_argument(f"{preset.name} has no build for {backend!r:.100}.", hint)
        name = build.hub_name
    elif backend:
        raise invalid_argument("--backend is for presets.", "A hub name has only one build.")
    if notice := licence_notice(name):
        session.output.warnings([notice])
    with _progress(Deadline(options.timeout)) as listener:
        if name == default_model.HUB_NAME:
            path = default_model.download(settings.models_folder, listener)
        else:
            path = hub.download(name, settings.models_folder, listener)
    result = {"downloaded": name, "path": str(path)}
    return session.reply(options, "models", result, [f"{name} is in {path}"])


@contextmanager
def _progress(deadline: Deadline) -> Iterator[hub.Listener]:
    """A bar on a terminal, which leaves no trace."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import DownloadColumn, Progress

    def listen(file: str, done: int, total: int) -> None:
        deadline.check()
        bar.update(task, description=escape(repr(file)[1:-1]), completed=done, total=total)

    with Progress(
        *Progress.get_default_columns(),
        DownloadColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task("Downloading", total=None)
        yield listen


def _remove(session: Session, options: Options, name: str) -> int:
    folder = session.preferences(options).settings(None).models_folder
    preset = preset_named(name)
    builds = [build.hub_name for build in preset.builds] if preset else [name]
    if not (removed := [each for each in hub.kept(folder) if each in builds]):
        hint = "`symscout models` shows what is."
        raise SymscoutError(ErrorCode.NOT_FOUND, f"{name} is not downloaded.", hint)
    for each in removed:
        hub.remove(each, folder)
    lines = [f"Removed {each}" for each in removed]
    return session.reply(options, "models", {"removed": removed}, lines)
