"""Read a query: what kind it is, what it asks for, and which of its words matter how much."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise

from symscout.core.words import fold, identifiers, split_identifier, stem
from symscout.search.questions import Question, QuestionKind, parse_strictly
from symscout.search.reports import Frame, read_report
from symscout.view.written_names import read_name

_QUALIFIED_NAME = re.compile(r"[\w$]+(?:(?:\.|::|->|[#\\])[\w$]+)*(?:\(\)|[!?])?")
# What only a name with its parameters, or a line of a stack trace, starts with.
_NAME_SYNTAX = re.compile(r"""(?:at |File ")?[^\s(]*(?:\w\(|\(\*|>::|\.#|", line )""")
_LOOKS_LIKE_CODE = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}|_")
# A word that is called, quoted, or reached through a dot.
_WRITTEN_AS_CODE = re.compile(r"\b\w++(?=\()|(?<=`)\w+(?=`)|(?<=\w\.)\w{3,}|(?<=::)\w+|(?<= \.)\w+")
_CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+\b")
_ABOUT_TESTS = re.compile(
    r"(?i:\b(?:tests?|specs?) (?:for|of|that|which|covering)\b"
    r"|\b(?:which|what) (?:\w+ )?tests?\b|\btest (?:helper |case )?(?:function|method|class)\b"
    r"|^(?:unit )?test|\btest(?:s|ed)$|\btest_)|Tests?$"
)
_CONJUNCTION = re.compile(r",? and ")
_QUESTION = re.compile(r"(?i)\?$|^(?:how|what|when|where|which|who|why)\b")
# In words.
_LONGEST_PHRASE, _LONGEST_PROSE = 20, 30
_LONGEST_SHORT_QUESTION, _LONGEST_QUESTION = 13, 80
_MOST_PARTS = 3
_TITLE, _QUOTED, _PROSE, _PASTED = 3.0, 2.0, 1.0, 0.5
STOP_WORDS = frozenset(
    """a about an and are as at be been being but by can could did do does for from had has have
    how i if in into is it its me my of on or our should so than that the their them then there
    these they this those to us was we were what when where whether which who why will with would
    you your""".split()  # noqa: SIM905
)
# They frame a question or a change, and say little of its subject.
_LOW_WEIGHT_WORDS = frozenset(
    map(
        stem,
        """add allow also avoid between bug code correctly decide don ensure fix handle happen
        implement implementation improve instead issue like logic make not only properly s support t
        through use via work""".split(),  # noqa: SIM905
    )
)
_LOW_WEIGHT = 0.4


class QueryKind(StrEnum):
    IDENTIFIER = "identifier"
    PROSE = "prose"
    QUESTION = "question"
    REPORT = "report"


@dataclass(frozen=True)
class Query:
    text: str
    kind: QueryKind
    # Stems to look up, compounds included, with their weights.
    terms: dict[str, float]
    # The stems of the single words in its title, or in all of a short query.
    words: frozenset[str]
    # Words that may be the names of symbols, as they are spelt.
    names: frozenset[str]
    # Neighbouring words run together, as a name or a file's title would have them.
    joined: frozenset[str]
    # Its first two words, which are most often its subject.
    leading: list[str]
    # For the bundled table, which counts words, and for a transformer, which reads them.
    text_to_embed: str
    text_for_model: str
    wants_tests: bool
    intent: Question | None = None
    # The stems of each side of "A and B".
    parts: list[list[str]] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    # The stems of each logged message.
    messages: list[list[str]] = field(default_factory=list)


def analyse_query(text: str) -> Query:
    text = text.strip()
    if _QUALIFIED_NAME.fullmatch(text) and (text.isascii() or "_" in text):
        return _identifier(text)
    if "\n" not in text and _NAME_SYNTAX.match(text) and (written := read_name(text)):
        return replace(_identifier(".".join(written.steps)), text=text)
    length, is_asked = len(text.split()), "\n" not in text and _QUESTION.search(text)
    if text.count("\n") > 1 or length > (_LONGEST_QUESTION if is_asked else _LONGEST_PROSE):
        return _report(text)
    is_long = length > (_LONGEST_SHORT_QUESTION if is_asked else _LONGEST_PHRASE)
    return _prose(text, QueryKind.QUESTION if is_long else QueryKind.PROSE)


def _identifier(text: str) -> Query:
    words = _words(text, keep_all=True)
    # One word may as well be a topic, but nobody writes `retryAfter` for one.
    intent = (
        Question(QuestionKind.EXACT_NAME, ".".join(identifiers(text))) if len(words) > 1 else None
    )
    return Query(
        text,
        QueryKind.IDENTIFIER,
        terms=dict.fromkeys([*words, *_compounds(text)], 1.0),
        words=frozenset(words),
        names=frozenset(identifiers(text)[-1:]),
        joined=frozenset(),
        leading=words[:2],
        text_to_embed=text,
        text_for_model=text,
        wants_tests=_ABOUT_TESTS.search(text) is not None,
        intent=intent,
    )


def _prose(text: str, kind: QueryKind) -> Query:
    intent = parse_strictly(text)
    is_about_name = intent is not None and intent.kind not in (
        QuestionKind.MODEL,
        QuestionKind.ROUTE,
    )
    subject = intent.subject if intent and is_about_name else text
    words = _words(subject) or _words(subject, keep_all=True)
    parts = [part for side in _CONJUNCTION.split(subject) if (part := _words(side))]
    return Query(
        text,
        kind,
        terms=_weighted(subject) or dict.fromkeys(words, 1.0),
        words=frozenset(words),
        names=_names(subject) | frozenset(_CAPITALISED.findall(subject)),
        joined=_joined(subject),
        leading=words[:2],
        text_to_embed=subject,
        text_for_model=subject,
        wants_tests=_ABOUT_TESTS.search(text) is not None
        or bool(intent and intent.kind is QuestionKind.TESTS),
        intent=intent,
        parts=parts if 1 < len(parts) <= _MOST_PARTS else [],
    )


def _report(text: str) -> Query:
    report = read_report(text)
    quoted = " ".join(report.quoted)
    terms: dict[str, float] = {}
    for part, weight in (
        (report.pasted, _PASTED),
        (report.prose, _PROSE),
        (quoted, _QUOTED),
        (report.title, _TITLE),
    ):
        terms |= {term: share * weight for term, share in _weighted(part).items()}
    return Query(
        text,
        QueryKind.REPORT,
        terms=terms,
        words=frozenset(_words(report.title)),
        names=_names(f"{report.title}\n{report.prose}"),
        joined=_joined(report.title),
        leading=_words(report.title)[:2],
        text_to_embed=f"{report.title}\n" * 3 + report.prose,
        text_for_model=" ".join(f"{report.title} {report.prose}".split()),
        # A report is about the code that failed, however much it speaks of tests.
        wants_tests=False,
        frames=report.frames,
        messages=[words for message in report.messages if len(words := _words(message)) > 2],
    )


def _words(text: str, keep_all: bool = False) -> list[str]:
    words = (word for identifier in identifiers(text) for word in split_identifier(identifier))
    return [stem(word) for word in words if keep_all or word not in STOP_WORDS]


def word_pairs(text: str) -> set[tuple[str, str]]:
    """The stems of each two neighbouring words."""
    return set(pairwise(_words(text, keep_all=True)))


def _compounds(text: str) -> list[str]:
    return [stem(fold(name)) for name in identifiers(text) if len(split_identifier(name)) > 1]


def _weighted(text: str) -> dict[str, float]:
    words = {word: _LOW_WEIGHT if word in _LOW_WEIGHT_WORDS else 1.0 for word in _words(text)}
    return words | dict.fromkeys(_compounds(text), 1.0)


def _names(text: str) -> frozenset[str]:
    """Plain words such as "filter" or "INFO" are not taken for the symbols of those names."""
    return frozenset(
        (*filter(_LOOKS_LIKE_CODE.search, identifiers(text)), *_WRITTEN_AS_CODE.findall(text))
    )


def _joined(text: str) -> frozenset[str]:
    words = [fold(word) for word in identifiers(text)]
    return frozenset(stem(a + b) for a, b in pairwise(words) if STOP_WORDS.isdisjoint((a, b)))
