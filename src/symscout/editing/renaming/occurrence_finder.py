"""Find every occurrence of the word, and of the names made from it, and judge each."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain

from symscout.analysis.liveness.mentions import builders
from symscout.analysis.liveness.roots import decorators_of
from symscout.core.files import FileRecord
from symscout.core.spellings import Form, Spelling
from symscout.core.units import line_at
from symscout.editing.renaming.conventions import doubts
from symscout.editing.renaming.derived import Derivation, derivations
from symscout.editing.renaming.family import Family
from symscout.editing.renaming.moves import moves_for, named_files
from symscout.editing.renaming.naming import NAMING
from symscout.editing.renaming.sites import OTHER, OURS, Site, SiteStatus, Verdict, uncertain
from symscout.editing.renaming.texts import TextVerdicts, holds_no_code
from symscout.editing.renaming.verdicts import FileVerdicts
from symscout.languages.inspection.spellings import columns_of, spellings_in
from symscout.languages.notebooks.magics import HIDDEN_CODE
from symscout.languages.notebooks.script import is_notebook
from symscout.languages.registry import TEMPLATE_HOSTS, spec_for
from symscout.languages.roles import record_by_name
from symscout.view.context import Context
from symscout.view.unanalysed import unanalysed_mentions

_MOST_LINES = 8
_PASTED = re.compile(r"\b(\w+_) *##|## *(_\w+)")


class OccurrenceFinder:
    """Parses each file once. The verdicts are made again when the family grows."""

    def __init__(self, context: Context, family: Family) -> None:
        self._context, self._family = context, family
        self._read: dict[tuple[str, str], list[Spelling]] = {}
        self._texts: dict[str, str] = {}
        self._builder = ""
        self.moves = moves_for(context, family)
        self._derivations = [
            *derivations(context, family),
            *(each for move in self.moves for each in move.derivations()),
        ]
        parts = {family.word, *(each.spell(family.word) for each in self._derivations)}
        wanted = {part.lower() for part in parts}
        for file in context.index.indexed_files:
            text = context.text(file.path)
            if any(map(text.lower().__contains__, wanted)):
                self._texts[file.path] = text
            if not (self._builder or family.is_local) and family.is_usable_from(file.language):
                self._builder = self._builder_in(file, text)

    def _builder_in(self, file: FileRecord, text: str) -> str:
        for fragment, line in builders(self._family.word, text):
            return f"its name could be built from {fragment!r} at {file.path}:{line}"
        word = self._family.word
        for found in _PASTED.finditer(text) if file.language in ("c", "cpp") else ():
            start, end = found.groups("")
            if len(start + end) > 2 and word.startswith(start) and word.endswith(end):
                line = line_at(text, found.start())
                return f"a macro could build its name from {start + end!r} at {file.path}:{line}"
        return ""

    def _is_parsed(self, file: FileRecord) -> bool:
        """Whether its symbols and edges can be trusted. They can after a mere syntax error."""
        is_read = not file.parse_problem or file.parse_problem.startswith("syntax error")
        return is_read and self._family.is_usable_from(file.language)

    def spellings(self, path: str, word: str) -> list[Spelling]:
        """There are none in a file that is not parsed as code of the symbol's language."""
        file = self._context.index.files[path]
        if self._is_parsed(file) and (path, word) not in self._read:
            text = self._texts.get(path) or self._context.text(path)
            whole = NAMING[file.language].whole(word)
            if whole.search(text):
                read = partial(spellings_in, word, whole)
                self._read[path, word] = self._context.parsed(read, path, text)
        return self._read.get((path, word), [])

    def sites(self) -> list[Site]:
        """All occurrences, in order of place, apart from those that plainly mean something else."""
        sites = [*self._unread]
        for path in self._texts:
            sites += self._in_file(self._context.index.files[path])
        return sorted(sites, key=lambda site: (site.path, site.line, site.column))

    def _in_file(self, file: FileRecord) -> Iterable[Site]:
        own: Iterable[Site] = self._in_code(file) if self._is_parsed(file) else self._in_text(file)
        if file.language in TEMPLATE_HOSTS and self._is_parsed(file):
            own = chain(own, self._around_code(file))
        first: list[Site] = []
        last: list[Site] = []
        for each in self._derivations:
            (first if each.hides_word else last).extend(self._derived(file, each))
        found: dict[tuple[int, int], Site] = {}
        for site in (*first, *own, *last):
            known = found.get((site.line, site.column))
            is_news = known is None or known.verdict.status is SiteStatus.MENTION
            if is_news and site.verdict.status is not SiteStatus.OTHER:
                found[site.line, site.column] = site
        return found.values()

    def _in_code(self, file: FileRecord) -> Iterator[Site]:
        family, spellings = self._family, self.spellings(file.path, self._family.word)
        if not spellings:
            return
        verdicts = FileVerdicts(self._context, family, file.path, spellings)
        for spelling in spellings:
            self._context.deadline.check()
            verdict = verdicts.of(spelling)
            is_name = spelling.form is Form.DEFINITION
            defined = family.members.get(verdicts.graph.key_of(spelling)) if is_name else None
            if defined and (reasons := list(doubts(self._context, family, defined, spelling))):
                verdict = uncertain(reasons[0])
            elif defined == family.symbol and self._builder:
                verdict = uncertain(self._builder)
            elif spelling.form is Form.PARAMETER and self._is_fixture:
                verdict = uncertain("pytest may pass the fixture to this parameter")
            elif file.parse_problem and verdict.status is not SiteStatus.MENTION:
                verdict = uncertain(f"the file has a {file.parse_problem}")
            elif verdict.status is SiteStatus.MENTION and self._is_magic(file, spelling):
                verdict = uncertain("a magic or a shell command may use it")
            yield Site(file.path, spelling, verdict, defined is not None)

    def _around_code(self, file: FileRecord) -> Iterator[Site]:
        """Those in a template's markup."""
        read = {(each.line, each.column) for each in self.spellings(file.path, self._family.word)}
        return (site for site in self._in_text(file) if (site.line, site.column) not in read)

    def _is_magic(self, file: FileRecord, spelling: Spelling) -> bool:
        lines = self._context.lines(file.path) if is_notebook(file.path) else None
        return bool(lines and HIDDEN_CODE.search(lines[spelling.line - 1]))

    @cached_property
    def _is_fixture(self) -> bool:
        symbol = self._family.symbol
        return "fixture" in decorators_of(symbol, self._context.lines(symbol.path))

    def _in_text(self, file: FileRecord) -> Iterator[Site]:
        family, text = self._family, self._texts[file.path]
        before, after = family.naming.edges
        # In JSON, a line of code starts after a written `\n`.
        whole = rf"(?:(?<!{before})|(?<=\\[nt])){re.escape(family.word)}(?!{after})"
        flags = re.IGNORECASE if file.path.endswith((".vb", ".ps1")) else re.NOFLAG
        offsets = [found.start() for found in re.finditer(whole, text, flags)]
        verdicts = TextVerdicts(family, file, text)
        for offset, spelling in zip(offsets, _unparsed(text, offsets), strict=True):
            self._context.deadline.check()
            yield Site(file.path, spelling, verdicts.of(offset, family.word))

    def _derived(self, file: FileRecord, derivation: Derivation) -> Iterator[Site]:
        family, text = self._family, self._texts[file.path]
        if file.language in NAMING and not derivation.reaches(file.language):
            return
        by_name: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
        for found in derivation.pattern(family.word).finditer(text):
            if not (derivation.ignores_case and found["name"] == family.word):
                by_name[found["name"]].append(found)
        for name, matches in by_name.items():
            places = list(_unparsed(text, [found.start("name") for found in matches]))
            verdicts = (
                self._of_derived_code(file, derivation, name, places)
                if self._is_parsed(file)
                else self._of_derived_text(file, derivation, matches)
            )
            for found, place, verdict in zip(matches, places, verdicts, strict=True):
                self._context.deadline.check()
                part = replace(place, column=place.column + _part_at(found))
                yield Site(file.path, part, verdict, spell=derivation.spell)

    def _of_derived_code(
        self, file: FileRecord, derivation: Derivation, name: str, places: Sequence[Spelling]
    ) -> Iterator[Verdict]:
        family, spellings = self._family, self.spellings(file.path, name)
        verdicts = FileVerdicts(self._context, family, file.path, spellings)
        read = {(spelling.line, spelling.column): spelling for spelling in spellings}
        for place in places:
            spelling = read.get((place.line, place.column), place)
            meant = [] if derivation.is_binding else verdicts.graph.meanings(spelling)
            if spelling.form not in derivation.forms and not verdicts.is_embedded(spelling):
                yield OTHER
            elif meant and all(symbol.key in family.members for symbol in meant):
                yield OURS
            elif meant and not any(symbol.parent in family.types for symbol in meant):
                yield OTHER
            else:
                yield uncertain(derivation.reason)

    def _of_derived_text(
        self, file: FileRecord, derivation: Derivation, matches: Sequence[re.Match[str]]
    ) -> Iterator[Verdict]:
        verdicts = TextVerdicts(self._family, file, self._texts[file.path])
        for found in matches:
            verdict = verdicts.of(found.start("name"), found["name"])
            # What stands around it tells as much as its place in the file does.
            is_significant = derivation.is_binding and verdict.reason not in ("document", "comment")
            is_doubtful = is_significant or verdict.status is SiteStatus.UNCERTAIN
            yield uncertain(derivation.reason) if is_doubtful else OTHER

    @cached_property
    def _unread(self) -> list[Site]:
        """The files that may use the name, and cannot be edited."""
        context, family = self._context, self._family
        if family.is_local:
            return []
        made = {name: each for each in self._derivations for name in each.names(family.word)}
        lines: dict[str, set[int]] = {}
        for name, path, numbers, _ in unanalysed_mentions(context, {family.word, *made}):
            derivation = None if name == family.word else made[name]
            if context.index.files[path].skipped and self._may_use(path, derivation):
                lines.setdefault(path, set()).update(numbers)
        return [
            *named_files(context, family),
            *(_unread_site(context.index.files[path], sorted(lines[path])) for path in lines),
        ]

    def _may_use(self, path: str, derivation: Derivation | None) -> bool:
        spec = spec_for(path)
        if spec is None or spec.semantics is None:
            return not holds_no_code(path, record_by_name(path).role)
        return self._family.is_usable_from(spec.name) and (
            not derivation or derivation.reaches(spec.name)
        )


def _part_at(found: re.Match[str]) -> int:
    return found.start("part") - found.start("name")


def _unparsed(text: str, offsets: Iterable[int]) -> Iterator[Spelling]:
    return (
        Spelling(Form.UNKNOWN, line, column, (line, 0))
        for line, column in columns_of(text, offsets)
    )


def _unread_site(file: FileRecord, lines: Sequence[int]) -> Site:
    reason = f"it may hold the name, but is not indexed: {file.skipped}"
    if lines:
        listed = ", ".join(map(str, lines[:_MOST_LINES])) + ", …" * (len(lines) > _MOST_LINES)
        reason += f"; see line{'s' * (len(lines) > 1)} {listed}"
    return Site(file.path, None, uncertain(reason))
