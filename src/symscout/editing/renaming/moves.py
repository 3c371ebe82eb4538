"""The files that are found by a symbol's name, and so must move when it changes."""

import posixpath
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from symscout.core import hints
from symscout.core.errors import unsafe_edit
from symscout.core.files import Role
from symscout.core.spellings import Form
from symscout.core.symbols import TYPES, Kind, Symbol
from symscout.core.words import fold
from symscout.editing.renaming.derived import Derivation
from symscout.editing.renaming.family import Family
from symscout.editing.renaming.name_forms import snake
from symscout.editing.renaming.naming import NAMING
from symscout.editing.renaming.sites import Site, uncertain
from symscout.view.context import Context

# Where a loader is optional: what shows that the repository has one.
_LOADERS = {
    "php": re.compile(r'"psr-[04]"|spl_autoload_register'),
    "ruby": re.compile(r"(?i)zeitwerk|Rails::(?:Application|Engine)|(?:gem|dependency) .rails\b"),
}
_RAILS_FOLDER = re.compile(r"(?:^|/)app/\w+/.+\.rb$")
_REQUIRE = r"\b(?:require|require_relative|require_dependency|load|autoload)\b[^\n]{0,200}?"
_ANY_CODE = frozenset(Form) - {Form.COMMENT}


class Move(NamedTuple):
    path: str
    # Gives the file's stem from the symbol's name.
    spell: Callable[[str], str]

    def target(self, new: str) -> str:
        folder, name = posixpath.split(self.path)
        return posixpath.join(folder, self.spell(new) + name[name.index(".") :])

    def derivations(self) -> Iterator[Derivation]:
        """The forms in which other files refer to the moved file."""
        reason, suffix = f"it may name {self.path}, which moves", self.path.rpartition(".")[2]
        trail = rf"(?:\.\w+)?\.{suffix}\b"
        yield Derivation(reason, self.spell, trail=trail, forms=_ANY_CODE, is_binding=True)
        if suffix == "rb":
            yield Derivation(
                reason, self.spell, lead=_REQUIRE, trail="[\"']", forms=_ANY_CODE, is_binding=True
            )


def moves_for(context: Context, family: Family) -> list[Move]:
    """The files to move. It fails if a folder would have to move."""
    moves = {}
    for member in family.members.values():
        if member.kind not in (*TYPES, Kind.MODULE) or not _is_found_by_name(context, member):
            continue
        if member.language == "ruby" or member.kind is Kind.MODULE or member.language == "perl":
            _check_no_folder(context, member, family.word)
        stem = posixpath.basename(member.path).partition(".")[0]
        is_nested = member.parent and member.language in ("java", "rust")
        if member.language == "ruby" and fold(stem) == fold(family.word):
            moves[member.path] = Move(member.path, snake)
        elif stem == family.word and member.language != "rust" and not is_nested:
            moves[member.path] = Move(member.path, str)
    return list(moves.values())


def _is_found_by_name(context: Context, symbol: Symbol) -> bool:
    if not NAMING[symbol.language].names_files or "." not in posixpath.basename(symbol.path):
        return False
    if symbol.language == "perl":
        return symbol.path.endswith(".pm")
    if (sign := _LOADERS.get(symbol.language)) is None or _RAILS_FOLDER.search(symbol.path):
        return True
    return any(
        sign.search(context.text(file.path))
        for file in context.index.indexed_files
        if file.language == symbol.language or file.path.endswith("composer.json")
    )


def _check_no_folder(context: Context, module: Symbol, word: str) -> None:
    extension = posixpath.splitext(module.path)[1]
    is_rust = module.language == "rust"
    if is_rust:
        body = context.source(module.path, module.start_line, module.end_line)
        if not re.search(r"\bmod \w+;", body):
            return
    # What lies in the module is in a folder above its file, or in one beside it.
    steps = module.path.split("/")
    homes = tuple(
        "/".join([*steps[:depth], name, ""])
        for depth in range(len(steps))
        for name in (word, snake(word) if module.language == "ruby" else word)
    )
    for path in context.index.files:
        is_inside = f"/{word}/" in f"/{path}" if is_rust else path.startswith(homes)
        if is_inside and path.endswith(extension):
            raise unsafe_edit(
                f"{module.qualified_name} names a folder of {path}, and folders are not moved.",
                f"Move the folder, and change the name with {hints.call('edit_within_symbol')}.",
            )


def named_files(context: Context, family: Family) -> Iterator[Site]:
    """Resources that are found by a type's name, as a service's list or a Razor page is."""
    if family.symbol.kind not in TYPES or family.semantics.family not in ("csharp", "jvm"):
        return
    for file in context.index.files.values():
        *stems, last = posixpath.basename(file.path).split(".")
        is_service = "META-INF/services/" in file.path and last == family.word
        is_page = stems == [family.word] and last in ("razor", "resx")
        if (is_service or is_page) and not file.role & Role.GENERATED:
            yield Site(file.path, None, uncertain("the file is found by the type's name"))
