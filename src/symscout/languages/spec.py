"""The few facts about a language that a query cannot state."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from symscout.languages.gaps import Gap
from symscout.languages.scanner import Scanner
from symscout.languages.semantics import Semantics
from symscout.languages.templates.translation import Template


class Visibility(Enum):
    """Whether a definition is public when neither `@public` nor `@private` marks it."""

    PUBLIC = auto()
    PRIVATE = auto()
    UNLESS_UNDERSCORE = auto()
    IF_CAPITALIZED = auto()

    def admits(self, name: str) -> bool:
        if self is Visibility.UNLESS_UNDERSCORE:
            return not name.startswith("_") or name.endswith("__")
        if self is Visibility.IF_CAPITALIZED:
            return name[:1].isupper()
        return self is Visibility.PUBLIC


@dataclass(frozen=True, kw_only=True)
class LanguageSpec:
    # What users see and filter by. Dialects with grammars of their own share it.
    name: str
    # A language has either a grammar with its queries, or a scanner.
    grammar: str = ""
    # Paths below `supported/`, joined in order into one query.
    queries: tuple[str, ...] = ()
    # The same for matches and switches, which are read only when asked for.
    switch_queries: tuple[str, ...] = ()
    scanner: Scanner | None = None
    extensions: tuple[str, ...]
    filenames: tuple[str, ...] = ()
    # Further names, such as `Dockerfile.dev`. A known extension comes first.
    name_pattern: re.Pattern[str] | None = None
    # Those of its extensions that unsupported formats have too, and what shows this language.
    ambiguous_extensions: tuple[tuple[str, ...], re.Pattern[str]] | None = None
    # Another language's extension, and what in a file's text shows that it is this one after all.
    shared_extension: tuple[str, re.Pattern[str]] | None = None
    # Programs that a `#!` line may name, without a version.
    interpreters: tuple[str, ...] = ()
    # File names that hold tests wherever they lie.
    test_globs: tuple[str, ...] = ()
    visibility: Visibility = Visibility.PUBLIC
    member_visibility: Visibility = Visibility.PUBLIC
    constructors: tuple[str, ...] = ()
    # What must stand in a block that has no other statement.
    empty_statement: str = ""
    # False where valid code often fails to parse, as C with macros does: a repair is wasted there.
    repairable: bool = True
    # Its grammar is a related language's, so what that cannot read may well be valid.
    is_approximate: bool = False
    # Its code is in embedded scripts, as that of a Vue component is.
    embeds_scripts: bool = False
    # Overwrites valid code that the grammar cannot read, keeping every offset.
    preprocess: Callable[[bytes], bytes] = bytes
    # The same, for what is looked for only in a file that does not parse as it is.
    gaps: tuple[Gap, ...] = ()
    # None for a language that gives symbols but no references.
    semantics: Semantics | None = None
    # Turns a template into the code that the grammar and queries read. A scanner beside it gives
    # the symbols.
    template: Template | None = None

    @property
    def is_template(self) -> bool:
        """Whether all of a file is one, and not just a string in it."""
        return self.template is not None and not self.template.clue

    def code_of(self, data: bytes) -> bytes:
        """What the grammar reads, for those who need its lines to be right but not its columns."""
        translation = (
            self.template.translate(data, "") if self.template and self.is_template else None
        )
        return translation.code if translation else data
