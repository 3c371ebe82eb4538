"""Read a query: what kind it is, and which of its words matter how much."""

import re
from dataclasses import dataclass
from enum import StrEnum

from symscout.core.words import fold, identifiers, split_identifier, stem

_QUALIFIED_NAME = re.compile(r"[\w$]+(?:(?:\.|::|->|[#\\])[\w$]+)*(?:\(\)|[!?])?")
_LOOKS_LIKE_CODE = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}|_")
_ABOUT_TESTS = re.compile(r"(?i)\b(?:tests?|testing|specs?|fixtures?)\b|\btest_|Tests?\b")
_LONGEST_PROSE = 30
_TITLE_WEIGHT = 3.0
_STOP_WORDS = frozenset(
    """a about an and are as at be been being but by can could did do does for from had has have
    how i if in into is it its me my of on or our should so than that the their them then there
    these they this those to us was we were what when where whether which who why will with would
    you your""".split()  # noqa: SIM905
)


class QueryKind(StrEnum):
    IDENTIFIER = "identifier"
    PROSE = "prose"
    REPORT = "report"


@dataclass(frozen=True)
class Query:
    text: str
    kind: QueryKind
    # Stems to look up, compounds included, with their weights.
    terms: dict[str, float]
    # The stems of the single words in its title, or in all of a short query.
    words: frozenset[str]
    # Folded spellings that may be the names of symbols.
    names: frozenset[str]
    wants_tests: bool

    @property
    def text_to_embed(self) -> str:
        title = self.text.partition("\n")[0]
        return f"{title}\n{title}\n{self.text}" if self.kind is QueryKind.REPORT else self.text


def analyse_query(text: str) -> Query:
    text = text.strip()
    if _QUALIFIED_NAME.fullmatch(text) and (text.isascii() or "_" in text):
        kind, title = QueryKind.IDENTIFIER, text
    elif len(text.split()) > _LONGEST_PROSE:
        kind, title = QueryKind.REPORT, text.partition("\n")[0]
    else:
        kind, title = QueryKind.PROSE, text

    keep_all = kind is QueryKind.IDENTIFIER
    words = _words(title, keep_all) or _words(title, keep_all=True)
    terms = dict.fromkeys([*words, *_compounds(title)], 1.0)
    if kind is QueryKind.REPORT:
        body = dict.fromkeys([*_words(text, keep_all), *_compounds(text)], 1.0)
        terms = body | dict.fromkeys(terms, _TITLE_WEIGHT)

    spelt = identifiers(text)
    names = spelt[-1:] if keep_all else filter(_LOOKS_LIKE_CODE.search, spelt)
    wants_tests = _ABOUT_TESTS.search(title) is not None
    return Query(text, kind, terms, frozenset(words), frozenset(map(fold, names)), wants_tests)


def _words(text: str, keep_all: bool) -> list[str]:
    words = (word for identifier in identifiers(text) for word in split_identifier(identifier))
    return [stem(word) for word in words if keep_all or word not in _STOP_WORDS]


def _compounds(text: str) -> list[str]:
    return [stem(fold(name)) for name in identifiers(text) if len(split_identifier(name)) > 1]
