"""Decide what a question asks and what it is about, and pass it to the code that answers it."""

from typing import Literal

from symscout.core.errors import invalid_argument
from symscout.core.filters import Filter
from symscout.core.symbols import LABELS, VALUES
from symscout.operations.answer import calls, reach, structure
from symscout.operations.answer.evidence import Part
from symscout.operations.answer.explanation import explain
from symscout.operations.answer.packer import Packer
from symscout.operations.answer.subjects import Subject, code_words, named, path_of, subject_of
from symscout.operations.framework.text import count_of
from symscout.search.confidence import Strength
from symscout.search.questions import Question, QuestionKind, parse_question
from symscout.view.lookup import find_implementation, path_in

Mode = Literal["discover", "trace", "data", "impact", "dependency", "module"]

_MODES: dict[QuestionKind, Mode] = {
    QuestionKind.EXPLANATION: "discover",
    QuestionKind.DEFINITION: "discover",
    QuestionKind.CALLERS: "trace",
    QuestionKind.CALLEES: "trace",
    QuestionKind.PATH: "trace",
    QuestionKind.DATA: "data",
    QuestionKind.IMPACT: "impact",
    QuestionKind.TESTS: "impact",
    QuestionKind.DEPENDENCIES: "dependency",
    QuestionKind.DEPENDENTS: "dependency",
    QuestionKind.MODULE: "module",
}
# What a mode asks when the question's wording does not say.
_DEFAULT_KINDS = {
    "discover": QuestionKind.EXPLANATION,
    "trace": QuestionKind.PATH,
    "data": QuestionKind.DATA,
    "impact": QuestionKind.IMPACT,
    "dependency": QuestionKind.DEPENDENCIES,
    "module": QuestionKind.MODULE,
}
_ABOUT_PATHS = (QuestionKind.DEPENDENCIES, QuestionKind.DEPENDENTS, QuestionKind.MODULE)
_FOR_ALL_OVERLOADS = (QuestionKind.DEFINITION, QuestionKind.CALLERS)


class QuestionRouter:
    def __init__(
        self, packer: Packer, question: str, mode: Mode | None, target: str, hops: int | None
    ) -> None:
        if not (question := question.strip()) and not target:
            raise invalid_argument("The question is empty.")
        self._packer, self._context = packer, packer.context
        self._question, self._target, self._hops = question or target, target, hops
        parsed = parse_question(self._question)
        self._mode_overrides_wording = mode is not None and _MODES[parsed.kind] != mode
        if mode and self._mode_overrides_wording:
            names = code_words(self._question)
            ends = names[:2] if len(names) > 1 and mode == "trace" else [self._question]
            parsed = Question(_DEFAULT_KINDS[mode], *([parsed.subject] if parsed.subject else ends))
        self._is_forced = mode is not None
        self._parsed = parsed

    def answer(self) -> Mode:
        """Fill the packer, and give the mode that was used."""
        kind, words = self._parsed.kind, self._parsed.subject
        path = self._path(words)
        if path is not None and kind not in (QuestionKind.PATH, QuestionKind.DATA):
            return self._about_path(path)
        if kind is QuestionKind.EXPLANATION:
            return self._explain()
        if kind is QuestionKind.DATA:
            return self._follow_value(words)
        subject = self._subject(words)
        if not subject.symbols:
            return self._no_such(words, subject)
        # "What is caching?" and "who uses the most memory?" only look like questions about a name.
        is_loose = not subject.is_named and not self._is_forced
        if is_loose and kind in (
            QuestionKind.DEFINITION,
            QuestionKind.CALLERS,
            QuestionKind.CALLEES,
            *_ABOUT_PATHS,
        ):
            return self._explain()
        if kind is QuestionKind.PATH and self._parsed.end:
            return self._trace(subject)
        if is_loose and subject.match is Strength.WEAK:
            return self._explain()
        mode = self._about_symbol(subject)
        self._note_choice(subject)
        return mode

    def _path(self, words: str) -> str | None:
        if self._target:
            return path_in(self._context, self._target) or None
        if not words or " " in words:
            return None
        is_meant = self._parsed.kind in _ABOUT_PATHS and not any(map(str.isupper, words[:1]))
        if is_meant or "/" in words or not named(self._context, words).symbols:
            is_plain = words.isalpha() and self._parsed.kind not in _ABOUT_PATHS
            return None if is_plain else path_of(self._context, words)
        return None

    def _subject(self, words: str) -> Subject:
        if self._target and not self._parsed.end:
            return Subject([find_implementation(self._context, self._target)], True)
        return subject_of(self._context, words)

    def _explain(self) -> Mode:
        question = self._question
        if self._target:
            question = (
                f"{question} `{find_implementation(self._context, self._target).qualified_name}`"
            )
        explain(self._packer, question, Filter())
        return "discover"

    def _about_path(self, path: str) -> Mode:
        packer, kind = self._packer, self._parsed.kind
        is_file = path in self._context.index.files
        if kind is QuestionKind.EXPLANATION:
            explain(packer, self._question, Filter(path=path))
        elif kind in (QuestionKind.MODULE, QuestionKind.DEFINITION):
            structure.module(packer, path)
            return "module"
        elif kind is QuestionKind.IMPACT and is_file:
            reach.impact(packer, path, self._hops)
        elif kind is QuestionKind.TESTS and is_file:
            reach.tests(packer, path)
        else:
            is_forward = kind in (QuestionKind.DEPENDENCIES, QuestionKind.CALLEES)
            ways = (False, True) if self._mode_overrides_wording else (not is_forward,)
            structure.dependencies(packer, path, ways)
            return "dependency"
        return _MODES[kind]

    def _about_symbol(self, subject: Subject) -> Mode:
        packer, kind, hops = self._packer, self._parsed.kind, self._hops
        symbol = subject.symbols[0]
        if kind is QuestionKind.DEFINITION:
            calls.define(packer, symbol)
        elif kind is QuestionKind.IMPACT:
            reach.impact(packer, symbol.id, hops)
        elif kind is QuestionKind.TESTS:
            reach.tests(packer, symbol.id)
        elif kind is QuestionKind.PATH:
            calls.callers_and_callees(packer, symbol, hops)
        elif kind is QuestionKind.CALLEES:
            calls.callees(packer, symbol, hops)
        elif kind is QuestionKind.CALLERS or (
            kind is QuestionKind.DEPENDENTS and not self._is_forced
        ):
            if not calls.callers(packer, subject.overloads, hops) and symbol.kind in VALUES:
                reach.add_mentions(packer, symbol.name)
            return "trace"
        else:
            return self._about_path(symbol.path)
        return _MODES[kind]

    def _trace(self, start: Subject) -> Mode:
        last = self._parsed.end
        end = subject_of(self._context, self._target or last)
        if not end.symbols:
            return self._no_such(last, end)
        chain = calls.find_chain(self._packer, start, end, self._hops)
        # "Copy headers from the request to the log" only looks like a trace.
        if not (chain or start.is_named or end.is_named or self._is_forced):
            return self._explain()
        if chain:
            calls.path(self._packer, chain)
        else:
            calls.no_path(self._packer, start, end, self._hops)
        if not (start.is_named and end.is_named):
            self._packer.finding += " The ends were matched by their words."
            self._note_doubt(start, end)
        return "trace"

    def _follow_value(self, words: str) -> Mode:
        name = self._target or next(iter(code_words(words)), words)
        found = named(self._context, name).symbols
        found = [s for s in found if s.kind in VALUES] or [s for s in found if s.kind not in LABELS]
        if not found and not self._target and not code_words(name):
            return self._explain()
        if not reach.data(self._packer, found[0].id if found else name, self._hops):
            return self._no_such(name, named(self._context, name))
        self._note_choice(Subject(found, True))
        return "data"

    def _no_such(self, words: str, subject: Subject) -> Mode:
        if not subject.is_named:
            return self._explain()
        packer, finding = self._packer, f"Weak match: nothing here is named {words:.100}."
        packer.finding = f"No symbol here is named {words:.100}."
        # It may be a key, an option or a name from a library.
        if reach.add_mentions(packer, words):
            packer.match = Strength.LIKELY
            packer.note_missing("its definition")
        else:
            packer.give_up(f"{finding} {subject.hint}".strip(), f"{words:.100}")
        return _MODES[self._parsed.kind]

    def _note_choice(self, subject: Subject) -> None:
        """Say so if the subject could have been another."""
        packer = self._packer
        if not subject.symbols:
            return
        first, is_secondary = subject.symbols[0], self._context.index.is_secondary
        covered = subject.overloads if self._parsed.kind in _FOR_ALL_OVERLOADS else [first]
        # A test helper of the same name does not make the project's own symbol ambiguous.
        others = [
            s
            for s in subject.symbols
            if s not in covered and is_secondary(s) == is_secondary(first)
        ]
        if not subject.is_named:
            packer.finding += " It is the best match for the words, not a name that you gave."
            self._note_doubt(subject)
        elif others:
            packer.note_missing(f"{count_of(len(others), 'other symbol')} of that name")
            calls.add_signatures(packer, others, Part.RELATED, "has the same name")

    def _note_doubt(self, *subjects: Subject) -> None:
        if any(subject.match is not Strength.STRONG for subject in subjects):
            self._packer.match = Strength.LIKELY
            self._packer.note_missing("a clear match for the words")
