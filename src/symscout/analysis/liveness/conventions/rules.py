"""The format of the convention files, and their loading.

`common.toml` holds for every language. A file in `languages/` or `frameworks/` adds rules for the
languages that it lists. Of the rules that fit a symbol, the one with the strongest verdict counts.
"""

import re
import tomllib
from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict

from symscout.core.symbols import CALLABLES, TYPES, VALUES, Kind, Symbol

_FOLDER = Path(__file__).parent
_KIND_GROUPS = {"callables": CALLABLES, "types": TYPES, "values": VALUES}


def _kinds(text: str) -> frozenset[Kind]:
    return frozenset().union(*(_KIND_GROUPS.get(word) or {Kind(word)} for word in text.split()))


# Kinds of symbol, or the names of their groups, with white space between them.
Kinds = Annotated[frozenset[Kind], BeforeValidator(_kinds)]
# Names with white space between them. Each is a regular expression that must match in full.
Names = Annotated[re.Pattern[str], BeforeValidator(lambda text: re.compile("|".join(text.split())))]
# A regular expression that may match anywhere. `^` and `$` match at each line.
Search = Annotated[re.Pattern[str], BeforeValidator(lambda text: re.compile(text, re.MULTILINE))]


class Verdict(StrEnum):
    """From strongest to weakest."""

    # It is alive, and so is all that is around it.
    ENTRY = "entry"
    # It is alive, but the type around it is judged by its own uses.
    ALIVE = "alive"
    # It is graded no surer than this.
    POSSIBLY = "possibly"
    PROBABLY = "probably"


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Condition(_Table):
    """It holds if every field that is given does."""

    kinds: Kinds | None = None
    names: Names | None = None
    qualified_name: Search | None = None
    path: Search | None = None
    vendored: bool | None = None
    exported: bool | None = None
    stub: bool | None = None
    signature: Search | None = None
    # The signature up to the name.
    modifiers: Search | None = None
    decorated: bool | None = None
    # It belongs to a type, which may be defined in another file or outside the repository.
    member: bool | None = None
    # It is hidden by its own name or modifier, and not merely by what is around it.
    private: bool | None = None
    # It is in a definition, of one of these kinds, with such a signature, with any decorator.
    nested: bool | None = None
    owner_kinds: Kinds | None = None
    owner_signature: Search | None = None
    owner_decorated: bool | None = None
    # Of the type that it belongs to. Bases and subtypes count at any depth.
    owner_bases: Names | None = None
    owner_has_outside_base: bool | None = None
    owner_has_public_subtype: bool | None = None
    # Some interface or trait has a member of its name.
    required: bool | None = None
    # Of a type itself.
    has_base: bool | None = None
    bases: Names | None = None
    has_outside_base: bool | None = None
    # It is in a block that implements a trait or protocol.
    implements: bool | None = None
    # A manifest in its folder, or in one above, shows that it is part of a library.
    published: bool | None = None
    # Its outermost namespace is named after a library that its file imports or a manifest lists.
    in_dependency: bool | None = None
    # The comment above it.
    comment: Search | None = None
    # Source: its own, that of the definition around it, and its file's.
    text: Search | None = None
    owner_text: Search | None = None
    file_text: Search | None = None
    unless: "Condition | None" = None


class Rule(Condition):
    verdict: Verdict = Verdict.ALIVE
    # Replies quote it for a symbol that is listed.
    why: str


class Spelling(_Table):
    """Other words by which code uses a name."""

    # Its one group is the part of the name that the forms are made from.
    name: re.Pattern[str]
    # With `{part}`, `{Part}` for the same with a capital, `{lower}`, `{kebab}` and `{owner}`.
    forms: tuple[str, ...]

    def of(self, symbol: Symbol) -> Iterator[str]:
        if match := self.name.fullmatch(symbol.name):
            part = match[1]
            kebab = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", part).lower()
            cases = {"Part": part[0].upper() + part[1:], "lower": part.lower(), "kebab": kebab}
            for form in self.forms:
                yield form.format(part=part, owner=symbol.owner_name.lstrip("_"), **cases)


class Manifest(_Table):
    """A file that shows its folder to hold a library for others to use."""

    file: Names
    text: Search | None = None


class Conventions(_Table):
    languages: tuple[str, ...] = ()
    # Those of them whose findings have been read on real code, and so may be graded "surely".
    checked: tuple[str, ...] = ()
    # What marks a definition as private, in its signature up to the end of its name.
    private: tuple[Search, ...] = ()
    spellings: tuple[Spelling, ...] = ()
    manifests: tuple[Manifest, ...] = ()
    # The files that list a project's libraries. The language's ecosystem reads them.
    dependency_files: tuple[Names, ...] = ()
    rules: tuple[Rule, ...] = ()


@cache
def convention_files() -> list[Conventions]:
    paths = sorted(_FOLDER.rglob("*.toml"))
    return [Conventions(**tomllib.loads(path.read_text("utf-8"))) for path in paths]


@cache
def conventions_of(language: str) -> Conventions:
    """All that the files say of one language, with the strongest rules first."""
    files = [file for file in convention_files() if language in (file.languages or [language])]
    rules = [
        rule for verdict in Verdict for f in files for rule in f.rules if rule.verdict is verdict
    ]
    return Conventions.model_construct(
        languages=(language,),
        checked=tuple(name for file in files for name in file.checked if name == language),
        private=tuple(pattern for file in files for pattern in file.private),
        spellings=tuple(spelling for file in files for spelling in file.spellings),
        manifests=tuple(manifest for file in files for manifest in file.manifests),
        dependency_files=tuple(names for file in files for names in file.dependency_files),
        rules=tuple(rules),
    )
