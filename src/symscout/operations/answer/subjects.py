"""Find the symbols and paths that a question is about, without taking plain words for names."""

import re
from typing import NamedTuple

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.files import Role
from symscout.core.filters import Filter
from symscout.core.symbols import CALLABLES, LABELS, TYPES, Symbol
from symscout.core.words import fold, identifiers, stem
from symscout.search.pipeline import ranked_units
from symscout.search.query import Query, QueryKind, analyse_query
from symscout.search.ranking import Ranking
from symscout.view.context import Context
from symscout.view.lookup import find_implementation

# Forms that only code has: `a.b`, `a_b`, `aB`, `a/b`, `a()` or anything in backticks.
_CODE = re.compile(r"`([^`\s]+)`|([\w$]+(?=\())|([\w$][\w$./:#-]*)")
_LOOKS_LIKE_CODE = re.compile(r"\w(?:\.|::|/|#)\w{2}|[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[^\W_]_|_[^\W_]")
_MOST_GUESSES = 12
# The share of the words that a lower-ranked guess must have in its name and summary.
_LEAST_SHARE = 0.5


class Subject(NamedTuple):
    # The likeliest first; none if there is no such thing.
    symbols: list[Symbol]
    # False if they only match its words.
    is_named: bool
    # With no symbols: what the user may have meant.
    hint: str = ""


def code_words(text: str) -> list[str]:
    found = (
        quoted or called or (word if _LOOKS_LIKE_CODE.search(word) else "")
        for quoted, called, word in _CODE.findall(text)
    )
    return list(dict.fromkeys(filter(None, (w.removesuffix("()").rstrip(".:") for w in found))))


def named(context: Context, name: str) -> Subject:
    """The symbols of this name: source before tests, and then the most used first."""
    try:
        found = [find_implementation(context, name)]
    except SymscoutError as error:
        if error.code not in (ErrorCode.AMBIGUOUS, ErrorCode.NOT_FOUND, ErrorCode.INVALID_ARGUMENT):
            raise
        if error.code is not ErrorCode.AMBIGUOUS:
            return Subject([], True, error.hint * bool(error.candidates))
        found = [find_implementation(context, each) for each in error.candidates]
    catalog = context.index.catalog

    def sort_key(symbol: Symbol) -> tuple[bool, float]:
        uses = catalog.centrality[catalog.symbols == symbol.key].max(initial=0)
        return context.index.is_secondary(symbol), -uses

    return Subject(sorted(found, key=sort_key) if len(found) > 1 else found, True)


def subject_of(context: Context, words: str) -> Subject:
    """The symbols that these words name, or else the code that they describe."""
    names = [words] if " " not in words else code_words(words)
    attempts = [named(context, name) for name in names]
    for attempt in attempts:
        if symbols := [symbol for symbol in attempt.symbols if symbol.kind not in LABELS]:
            return attempt._replace(symbols=symbols)
    if names == [words] and code_words(words):
        return attempts[0]
    query = analyse_query(words)
    hidden = Role.SOURCE if query.wants_tests else Role.TEST
    ranking = ranked_units(context, query, "hybrid", Filter(kinds=CALLABLES | TYPES, hidden=hidden))
    if is_lacking(query, ranking):
        return Subject([], False, attempts[0].hint if attempts else "")
    best, *others = context.index.symbols_of_units(ranking.rows[:_MOST_GUESSES].tolist())
    share_in = ranking.candidates.vocabulary.share_in
    # Among enough guesses, some two are always joined by a path.
    others = [s for s in others if share_in(f"{s.qualified_name} {s.doc[:200]}") >= _LEAST_SHARE]
    return Subject([best, *others], False)


def path_of(context: Context, words: str) -> str | None:
    """The one file or folder of this name.

    The name may be partial, lack its suffix, or use dots.
    """
    wanted = words.removeprefix("./").rstrip("/")
    spellings = {wanted, wanted.replace(".", "/").replace("::", "/")}
    found: dict[str, bool] = {}
    for file in context.index.indexed_files:
        whole = f"/{file.path}"
        for spelling in (each for each in spellings if f"/{each}" in whole):
            if (end := whole.find(f"/{spelling}/")) >= 0:
                path = whole[1 : end + len(spelling) + 1]
            elif f"/{spelling}" in (whole[-len(spelling) - 1 :], _tail(whole, spelling)):
                path = file.path
            else:
                continue
            found[path] = found.get(path, True) and bool(file.role)
    if wanted in found:
        return wanted
    return min(found, key=lambda path: (found[path], path.count("/"), path), default=None)


def _tail(path: str, spelling: str) -> str:
    return path.rpartition(".")[0][-len(spelling) - 1 :]


def absent_words(query: Query, ranking: Ranking) -> list[str]:
    """The question's words that occur nowhere in the repository, as it spells them."""
    vocabulary = ranking.candidates.vocabulary
    return [word for word, term in _significant_words(query).items() if term in vocabulary.absent]


def is_lacking(query: Query, ranking: Ranking) -> bool:
    """Whether the repository lacks so many of the question's words that any match is chance."""
    if not len(ranking.positions):
        return True
    is_short = query.kind is not QueryKind.REPORT
    return is_short and 2 * len(absent_words(query, ranking)) >= max(
        len(_significant_words(query)), 1
    )


def _significant_words(query: Query) -> dict[str, str]:
    """The question's words with their terms.

    `GraphQL` counts as one word, so "graph" is no match.
    """
    terms = {word: stem(fold(word)) for word in identifiers(query.text_to_embed)}
    return {word: term for word, term in terms.items() if query.terms.get(term, 0) >= 1}
