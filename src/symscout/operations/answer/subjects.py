"""Find the symbols and paths that a question is about, without taking plain words for names."""

import re
from typing import NamedTuple

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.files import Role
from symscout.core.filters import Filter
from symscout.core.symbols import CALLABLES, LABELS, TYPES, Symbol
from symscout.search.confidence import Strength, lacks_subject
from symscout.search.pipeline import confidence_in, ranked_units
from symscout.search.query import analyse_query
from symscout.view.context import Context
from symscout.view.lookup import find_implementation
from symscout.view.remote import read_route

# Forms that only code has: `a.b`, `a_b`, `aB`, `a/b`, `a()` or anything in backticks.
_CODE = re.compile(r"`([^`\s]+)`|([\w$]+(?=\())|([\w$][\w$./:#-]*)")
_LOOKS_LIKE_CODE = re.compile(r"\w(?:\.|::|/|#)\w{2}|[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[^\W_]_|_[^\W_]")
_MOST_GUESSES, _LONGEST_NAMING = 12, 6
# The share of the words that a lower-ranked guess must have in its name and summary.
_LEAST_SHARE = 0.5


class Subject(NamedTuple):
    # The likeliest first; none if there is no such thing.
    symbols: list[Symbol]
    # False if they only match its words.
    is_named: bool
    # With no symbols: what the user may have meant.
    hint: str = ""
    match: Strength = Strength.STRONG

    @property
    def overloads(self) -> list[Symbol]:
        """The likeliest symbol, and those of the others that are overloads of it."""
        return [symbol for symbol in self.symbols if is_overload(symbol, self.symbols[0])]


def is_overload(one: Symbol, other: Symbol) -> bool:
    """A symbol counts as an overload of itself."""
    if one.kind not in CALLABLES or other.kind not in CALLABLES:
        return one.id == other.id
    return (one.path, one.qualified_name) == (other.path, other.qualified_name)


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
    catalog = context.index.own.catalog

    def sort_key(symbol: Symbol) -> tuple[bool, float]:
        uses = catalog.centrality[catalog.symbols == symbol.key].max(initial=0)
        return context.index.is_secondary(symbol), -uses

    return Subject(sorted(found, key=sort_key) if len(found) > 1 else found, True)


def subject_of(context: Context, words: str) -> Subject:
    """The symbols that these words name, or else the code that they describe."""
    names = [words] if " " not in words or read_route(words) else code_words(words)
    # A long phrase is about more than a name that it mentions.
    names = names if len(words.split()) <= _LONGEST_NAMING else []
    attempts = [named(context, name) for name in names]
    for attempt in attempts:
        if symbols := [symbol for symbol in attempt.symbols if symbol.kind not in LABELS]:
            return attempt._replace(symbols=symbols)
    if names == [words] and (code_words(words) or read_route(words)):
        return attempts[0]
    query = analyse_query(words)
    hidden = Role.SOURCE if query.wants_tests else Role.TEST
    only = Filter(kinds=CALLABLES | TYPES, hidden=hidden)
    ranking = ranked_units(context, query, "hybrid", only)
    if lacks_subject(query, ranking):
        return Subject([], False, attempts[0].hint if attempts else "")
    best, *others = context.index.symbols_of_units(ranking.rows[:_MOST_GUESSES].tolist())
    share_in = ranking.candidates.vocabulary.share_in
    # Among enough guesses, some two are always joined by a path.
    others = [s for s in others if share_in(f"{s.qualified_name} {s.doc[:200]}") >= _LEAST_SHARE]
    return Subject([best, *others], False, match=confidence_in(context, query, ranking, only).match)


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
