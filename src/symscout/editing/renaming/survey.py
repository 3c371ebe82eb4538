"""Find every occurrence of the word in the repository, and judge it."""

import re
from collections.abc import Iterator
from functools import cached_property, partial

from symscout.core.files import FileRecord, Role
from symscout.core.spellings import Form, Spelling
from symscout.core.units import split_lines
from symscout.editing.renaming.conventions import doubts
from symscout.editing.renaming.family import Family
from symscout.editing.renaming.naming import NAMING
from symscout.editing.renaming.sites import Site, Standing, Verdict, mention, uncertain
from symscout.editing.renaming.verdicts import FileVerdicts
from symscout.graph.liveness.mentions import builders
from symscout.graph.liveness.roots import decorators_of
from symscout.indexer.reading import SkippedFileError, hides_text, read_bytes
from symscout.languages.inspection.spellings import spellings_in
from symscout.languages.registry import spec_for
from symscout.workspace.context import Context

# In settings, templates and other languages: a path such as `pkg.cli:main`, or a call.
_BEFORE_STEP = re.compile(r"\w(?:\.|::?|[#\\])$")
_END_OF_VALUE = re.compile(r"""(?:[.:]\w+)*\s*(?:$|["',;#<\[\]}])""")
_LARGEST_SKIPPED = 64 << 20


class Survey:
    """Files are read and parsed once; the verdicts follow the family, which may grow."""

    def __init__(self, context: Context, family: Family) -> None:
        self._context, self._family = context, family
        self._read: dict[tuple[str, str], list[Spelling]] = {}
        self._texts: dict[str, str] = {}
        self._builder = ""
        word = family.word
        for file in context.index.indexed_files:
            text = context.text(file.path)
            if word in text:
                self._texts[file.path] = text
            if not (self._builder or family.is_local) and family.speaks(file.language):
                self._builder = self._builder_in(file, text)

    def _builder_in(self, file: FileRecord, text: str) -> str:
        for fragment, line in builders(self._family.word, text):
            return f"its name could be built from {fragment!r} at {file.path}:{line}"
        return ""

    def spellings(self, path: str, word: str) -> list[Spelling] | None:
        """None for a file that is not code of the symbol's language, or could not be parsed."""
        file = self._context.index.files[path]
        if not self._family.speaks(file.language):
            return None
        if (path, word) not in self._read:
            text = self._texts.get(path) or self._context.text(path)
            whole = NAMING[file.language].whole(word)
            if not whole.search(text):
                return []
            # Anything worse than a syntax error has left no symbols or edges to trust.
            if file.parse_problem and not file.parse_problem.startswith("syntax error"):
                return None
            read = partial(spellings_in, word, whole)
            self._read[path, word] = self._context.parsed(read, path, text)
        return self._read[path, word]

    def sites(self) -> list[Site]:
        """All but those that are plainly something else, in order of place."""
        sites = [*self._skipped]
        for path in self._texts:
            self._context.deadline.check()
            file, spellings = (
                self._context.index.files[path],
                self.spellings(path, self._family.word),
            )
            sites += self._in_text(file) if spellings is None else self._in_code(file, spellings)
        found = [site for site in sites if site.verdict.standing is not Standing.OTHER]
        return sorted(found, key=lambda site: (site.path, site.line, site.column))

    def _in_code(self, file: FileRecord, spellings: list[Spelling]) -> Iterator[Site]:
        family = self._family
        verdicts = FileVerdicts(self._context, family, file.path, spellings)
        for spelling in spellings:
            verdict = verdicts.of(spelling)
            is_name = spelling.form is Form.DEFINITION
            defined = family.members.get(verdicts.key_of(spelling)) if is_name else None
            if defined and (reasons := list(doubts(self._context, family, defined))):
                verdict = uncertain(reasons[0])
            elif defined == family.symbol and self._builder:
                verdict = uncertain(self._builder)
            elif spelling.form is Form.PARAMETER and self._is_fixture:
                verdict = uncertain("pytest may pass the fixture to this parameter")
            elif file.parse_problem and verdict.standing is not Standing.MENTION:
                verdict = uncertain(f"the file has a {file.parse_problem}")
            yield Site(file.path, spelling, verdict, defined is not None)

    @cached_property
    def _is_fixture(self) -> bool:
        symbol = self._family.symbol
        return "fixture" in decorators_of(symbol, self._context.lines(symbol.path))

    def _in_text(self, file: FileRecord) -> Iterator[Site]:
        whole = self._family.naming.whole(self._family.word)
        for number, line in enumerate(split_lines(self._texts[file.path]), 1):
            for match in whole.finditer(line):
                spelling = Spelling(Form.UNKNOWN, number, match.start(), (number, 0))
                before, after = line[: match.start()], line[match.end() :]
                yield Site(file.path, spelling, self._of_text(file, before, after))

    def _of_text(self, file: FileRecord, before: str, after: str) -> Verdict:
        family = self._family
        if family.speaks(file.language):
            return uncertain(f"the file was not parsed: {file.parse_problem}")
        if file.role & (Role.PROSE | Role.GENERATED):
            return mention("document")
        is_code = file.language in NAMING
        owners = family.symbol.qualified_name.split(".")[:-1] or re.findall(
            r"\w+", family.symbol.path
        )
        step = _BEFORE_STEP.search(before)
        if file.role & Role.DATA and not _END_OF_VALUE.match(after):
            return mention("data")
        if step and (not is_code or before[: step.start() + 1].endswith(tuple(owners))):
            return uncertain("a path in another kind of file may name it")
        if not is_code and after.startswith("("):
            return uncertain("a file that is not parsed may call it")
        return mention("another language" if is_code else "data")

    @cached_property
    def _skipped(self) -> list[Site]:
        """The files of this language that are not in the index, and hold the word or may."""
        context, word, found = self._context, self._family.word.encode(), []
        whole = re.compile(rb"(?<!\w)%b(?!\w)" % re.escape(word))
        for file in filter(hides_text, context.index.files.values()):
            spec = spec_for(file.path)
            if spec and self._family.speaks(spec.name):
                try:
                    data = read_bytes(context.workspace.root, file.path, _LARGEST_SKIPPED)[0]
                except SkippedFileError:
                    data = word
                if whole.search(data):
                    reason = f"it may hold the name, but is not indexed: {file.skipped}"
                    found.append(Site(file.path, None, uncertain(reason)))
        return found
