"""Cut a symbol into short runs of lines, and judge how likely each is to hold the answer."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from symscout.core.words import terms

_MOST_LINES, _FEWEST_LINES = 7, 3
_NON_CODE_LINE = re.compile(
    r"\s*(?:#(?!\[|\s*(?:if|def|el|end))|//|/?\*(?![\w(])|--\s|r?(?:\"{3}|'{3})|@doc\b|[\W_]*$"
    r"|(?:import|using|use|require)\s|from \S+ import\s|end$)"
)
_FENCE = re.compile("\"\"\"|'''")
# A line of code scores 1, and more if the question's words are on it or near it.
_NON_CODE_WEIGHT = 0.12
_FOR_WORDS, _FROM_NEIGHBOURS = 8.0, 0.3


class Block(NamedTuple):
    lines: list[int]
    # Its share of the total score of all the lines.
    share: float


def non_code_lines(texts: Sequence[str], numbers: Iterable[int]) -> set[int]:
    """The lines that do no work: comments, docstrings, imports and lone brackets."""
    found, in_docstring = set(), False
    for number in numbers:
        text = texts[number - 1]
        fences = len(_FENCE.findall(text))
        if in_docstring or _NON_CODE_LINE.match(text):
            found.add(number)
        # A string that starts in mid-line is a value.
        in_docstring ^= fences % 2 == 1 and number in found
    return found


def blocks_of(
    texts: Sequence[str], numbers: Sequence[int], rarity: Mapping[str, float]
) -> list[Block]:
    """`rarity` maps each word of the question to its share of the question's weight."""
    idle = non_code_lines(texts, numbers)
    numbers = [number for number in numbers if texts[number - 1].strip()]
    words = [rarity.keys() & terms(texts[number - 1]).split() for number in numbers]
    # A word that is on every line does not help to choose among them.
    counts = Counter(word for found in words for word in found)
    matches = [sum(rarity[word] / counts[word] ** 0.5 for word in found) for found in words]

    runs: list[list[int]] = []
    worths: list[float] = []
    for place, number in enumerate(numbers):
        near = sum(matches[max(place - 3, 0) : place + 4]) - matches[place]
        match = matches[place] + _FROM_NEIGHBOURS * near
        has_break = bool(runs) and number > runs[-1][-1] + 1 and len(runs[-1]) >= _FEWEST_LINES
        if not runs or has_break or len(runs[-1]) >= _MOST_LINES or number > runs[-1][-1] + 3:
            runs.append([])
            worths.append(0)
        runs[-1].append(number)
        worths[-1] += (_NON_CODE_WEIGHT if number in idle else 1) * (1 + _FOR_WORDS * match)
    return [Block(run, worth / sum(worths)) for run, worth in zip(runs, worths, strict=True)]
