"""Choose the few lines of a hit that show why it matched."""

from collections.abc import Mapping, Sequence

from symscout.core.words import terms

_SNIPPET_LINES = 6


def best_matching_lines(
    lines: Sequence[str], start: int, end: int, first: int, rarity: Mapping[str, float]
) -> list[int]:
    """Line `first`, then the lines of a range that add most of the query's words, in order."""
    words = {
        number: rarity.keys() & terms(lines[number - 1]).split()
        for number in range(start, end + 1)
        if number != first and lines[number - 1].strip()
    }
    worth = dict(rarity)
    chosen = [first]
    while words and len(chosen) < _SNIPPET_LINES:
        best = max(words, key=lambda n: (sum(worth[word] for word in words[n]), n > first, -n))
        # A word already shown is worth less, so that the snippet covers the whole query.
        for word in words.pop(best):
            worth[word] /= 3
        chosen.append(best)
    return sorted(chosen)
