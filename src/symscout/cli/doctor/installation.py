"""Checks of what every command needs."""

import os
import platform
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement

from symscout import __version__
from symscout.cli.doctor.findings import CheckContext, Finding, note, ok, problem, warning
from symscout.client.record import daemon_file
from symscout.core.errors import SymscoutError
from symscout.core.settings import REPOSITORY_FILE
from symscout.models import default_model, hub
from symscout.models.choices import generator_choice, reranker_choice, wanted_embedder
from symscout.models.interface import ModelChoice
from symscout.models.presets import Role
from symscout.models.sources import install_hint, is_installed, resolve
from symscout.models.static import BUNDLED_NAME, bundled_embedder
from symscout.multirepo.libraries.library import library_cache
from symscout.multirepo.published.cache import STORE_PREFIX, entries_in
from symscout.storage.sqlite_support import supported_sqlite
from symscout.system.git import git
from symscout.system.privacy import is_exposed, restricting_commands

# The first with `git worktree list -z`.
_OLDEST_GIT = (2, 36)
_LEAST_FREE_BYTES = 500_000_000


def python(context: CheckContext) -> Iterator[Finding]:
    yield ok(f"symscout {__version__} on Python {platform.python_version()}, {sys.executable}")
    for requirement in map(Requirement, metadata.requires("symscout") or ()):
        if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
            continue
        name, wanted = requirement.name, requirement.specifier
        command = shlex.join([sys.executable, "-m", "pip", "install", f"{name}{wanted}"])
        try:
            found = metadata.version(name)
        except metadata.PackageNotFoundError:
            yield problem(f"{name} is missing", f"Run `{command}`.")
            continue
        if not wanted.contains(found, prereleases=True):
            yield problem(f"{name} is version {found}, not {wanted}", f"Run `{command}`.")


def build(context: CheckContext) -> Iterator[Finding]:
    # The library in which mypyc puts every compiled module.
    if find_spec("symscout._compiled__mypyc"):
        yield ok("compiled")
    else:
        fix = "Install it, not as editable, where there are a C compiler and Python's headers."
        yield note("not compiled, so indexing is slower", fix)


def sqlite(context: CheckContext) -> Iterator[Finding]:
    yield ok(f"version {supported_sqlite()}")


def git_program(context: CheckContext) -> Iterator[Finding]:
    oldest = ".".join(map(str, _OLDEST_GIT))
    if not (found := re.search(r"(\d+)\.(\d+)\S*", git(Path(os.sep), "version") or "")):
        yield warning("not found, so there is no history", f"Install git {oldest} or later.")
    elif (int(found[1]), int(found[2])) < _OLDEST_GIT:
        yield warning(f"version {found[0]} is too old for work trees", f"Upgrade it to {oldest}.")
    elif (root := context.root) and (root / ".git").exists() and git(root, "rev-parse") is None:
        fix = "`git status` there says why; another user's repository needs `safe.directory`."
        yield warning(f"it cannot read {root}, so there is no history", fix)
    else:
        yield ok(f"version {found[0]}")


def settings(context: CheckContext) -> Iterator[Finding]:
    try:
        preferences = context.session.preferences(context.options)
        chosen = preferences.settings(context.root).model_fields_set
    except SymscoutError as error:
        yield problem(error.message, error.hint or "Correct it.")
        return
    files = [
        Path(preferences.user_file),
        *([root / REPOSITORY_FILE] if (root := context.root) else []),
    ]
    read = " and ".join(str(file) for file in files if file.is_file())
    detail = f"set: {', '.join(sorted(chosen))}" if chosen else "the defaults"
    yield ok(detail + (f"; read {read}" if read else f"; there is no {files[0]}"))


def data_folder(context: CheckContext) -> Iterator[Finding]:
    home = context.settings.home
    nearest = next(folder for folder in (home, *home.parents) if os.path.lexists(folder))
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        fix = "Mend that, or set SYMSCOUT_HOME to another folder."
        yield problem(f"cannot write in {nearest}: {error.strerror}", fix)
        return
    free = shutil.disk_usage(nearest).free
    yield ok(f"{home}{' (not made yet)' * (nearest != home)}, {free / 1e9:,.1f} GB free")
    if free < _LEAST_FREE_BYTES:
        fix = "`symscout repos` lists the indexes, and `symscout repos remove NAME` deletes one."
        yield warning("the disk is nearly full", fix)
    chosen = context.settings
    private = (
        chosen.indexes_folder,
        chosen.libraries_folder,
        chosen.published_folder,
        chosen.user_folder,
    )
    for folder in filter(is_exposed, (*private, Path(daemon_file()))):
        commands = "`, and then `".join(restricting_commands(folder))
        yield warning(f"others can read {folder}", f"Run `{commands}`.")


def libraries(context: CheckContext) -> Iterator[Finding]:
    chosen = context.settings
    entries = library_cache(chosen).entries()
    count, size = len({each.folder.parent for each in entries}), sum(each.size for each in entries)
    limit = f"{chosen.max_library_bytes / 1e6:,.0f} MB (max_library_bytes)"
    yield ok(f"{count} indexed in {chosen.libraries_folder}, {size / 1e6:,.1f} of {limit}")


def published(context: CheckContext) -> Iterator[Finding]:
    chosen = context.settings
    entries = entries_in(chosen.published_folder)
    if entries or chosen.shared_index:
        count = sum(not each.folder.name.startswith(STORE_PREFIX) for each in entries)
        size = sum(each.size for each in entries)
        limit = f"{chosen.max_published_bytes / 1e6:,.0f} MB (max_published_bytes)"
        yield ok(f"{count} fetched to {chosen.published_folder}, {size / 1e6:,.1f} of {limit}")


def models(context: CheckContext) -> Iterator[Finding]:
    chosen = context.settings
    if chosen.embeddings_backend == "none":
        yield ok("none: searches go by keyword")
    else:
        yield _bundled()
    if choice := wanted_embedder(chosen):
        yield _default(choice) if choice.is_default else _chosen(choice, "embedder")
    if chosen.reranker_enabled:
        yield _chosen(reranker_choice(chosen), "reranker")
    if chosen.descriptions_enabled or chosen.hyde_enabled:
        yield _chosen(generator_choice(chosen), "generator")


def _bundled() -> Finding:
    try:
        bundled_embedder()
    # The tokenizer's library raises bare Exception.
    except Exception as error:
        return problem(f"the bundled model does not load: {error}", "Install symscout again.")
    return ok(f"{BUNDLED_NAME}, bundled")


def _default(choice: ModelChoice) -> Finding:
    name, download = default_model.NAME, f"Run `symscout models download {default_model.NAME}`"
    if not default_model.is_at_hand(choice):
        failures = default_model.failures(choice.folder)
        if choice.may_download and not failures:
            return ok(f"{name} will be downloaded when it is first needed")
        cause = failures[-1].rstrip(".") if choice.may_download else "downloads are off"
        fix = f"{download}, or set default_model_folder to a copy of it."
        return warning(f"{name} is missing, so questions in other words do worse: {cause}", fix)
    folder = choice.local_copy or hub.place(default_model.HUB_NAME, choice.folder)
    if wrong := default_model.wrong_file(folder):
        fix = "Correct default_model_folder." if choice.local_copy else f"{download}."
        return problem(f"{folder / wrong} is missing, or has the wrong hash", fix)
    return ok(f"the embedder {name}, on {choice.backend}")


def _chosen(choice: ModelChoice, role: Role) -> Finding:
    """It is not loaded, which can take a minute and gigabytes."""
    try:
        source = resolve(choice, role)
    except SymscoutError as error:
        return problem(error.message, error.hint)
    what = f"the {role} {source.name}"
    if not is_installed(source.backend):
        return problem(f"{what} needs the {source.backend} back end", install_hint(source.backend))
    if os.path.isabs(source.origin):
        if not os.path.exists(source.origin):
            return problem(f"there is no {role} at {source.origin}", "Correct the setting.")
    elif not hub.is_downloaded(source.origin, choice.folder):
        fix = f"Run `symscout models download {source.origin}`."
        return warning(f"{what} is not downloaded", fix)
    return ok(f"{what}, on {source.backend}")
