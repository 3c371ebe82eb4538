"""Choose the few lines of a hit that show why it matched."""

from collections.abc import Iterable, Mapping, Sequence

from symscout.core.symbols import CALLABLES, PASSAGES, Symbol
from symscout.search.boilerplate import boilerplate_lines
from symscout.search.vocabulary import words_in

_WHOLE_FACTOR = 2


def snippet_of(
    symbol: Symbol, lines: Sequence[str], numbers: range, rarity: Mapping[str, float], count: int
) -> list[int]:
    """The line with a symbol's name and its best others, in order."""
    if symbol.kind in PASSAGES:
        unwanted = boilerplate_lines(lines, numbers)
        kept = [
            number for number in numbers if number not in unwanted and lines[number - 1].strip()
        ]
        return sorted(best_matching_lines(lines, kept or numbers, rarity, count))
    code = range(symbol.start_line, symbol.end_line + 1)
    above = best_matching_lines(lines, (n for n in numbers if n < symbol.name_line), rarity, 1)
    # A short function says more whole than in pieces, and saves the call that would read it.
    if symbol.kind in CALLABLES and len(code) <= _WHOLE_FACTOR * count:
        matching = [n for n in above if words_in(lines[n - 1], rarity)]
        return sorted({*matching, *(number for number in code if lines[number - 1].strip())})
    body = [number for number in numbers if number > symbol.name_line]
    others = best_matching_lines(lines, body + above, rarity, count - 1)
    return sorted([symbol.name_line, *others])


def best_matching_lines(
    lines: Sequence[str], numbers: Iterable[int], rarity: Mapping[str, float], count: int
) -> list[int]:
    """The lines that add most of the query's words, best first. Of equals, the earlier wins."""
    words = {
        number: words_in(lines[number - 1], rarity)
        for number in numbers
        if lines[number - 1].strip()
    }
    worth = dict(rarity)
    chosen: list[int] = []
    while words and len(chosen) < count:
        best = max(words, key=lambda number: sum(worth[word] for word in words[number]))
        # A word already shown is worth less, so that the snippet covers the whole query.
        for word in words.pop(best):
            worth[word] /= 3
        chosen.append(best)
    return chosen
