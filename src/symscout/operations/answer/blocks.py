"""Cut a symbol into short runs of lines, and judge how likely each is to hold the answer."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from symscout.core.symbols import CALLABLES, PASSAGES
from symscout.core.words import terms
from symscout.operations.answer.candidates import Candidate
from symscout.search.query import Query, word_pairs

_MOST_LINES, _FEWEST_LINES = 6, 3
_NON_CODE_LINE = re.compile(
    r"\s*(?:#(?!\[|\s*(?:if|def|el|end))|//|/?\*(?![\w(])|--\s|r?(?:\"{3}|'{3})|@doc\b|[\W_]*$"
    r"|(?:import|using|use|require)\s|from \S+ import\s|end$)"
)
_FENCE = re.compile("\"\"\"|'''")
# Beside a line of code.
_NON_CODE_WEIGHT = 0.15


class BlockMeasures(NamedTuple):
    """The first four are about its symbol. Chances and counts of lines are logarithms."""

    chance: float
    symbol_lines: float
    is_container: float
    is_unwanted: float
    lines: float
    has_word: float
    # The share of the question that its words cover.
    cover: float
    # The same for its best line of code, where a word counts less the more lines have it.
    best_line: float
    # Two words that are neighbours in the question too.
    has_phrase: float
    is_heading: float
    is_last: float


# In log odds. `python -m benchmarks.blocks` fits them.
WEIGHTS = BlockMeasures(
    chance=0.73,
    symbol_lines=-0.6,
    is_container=-1.44,
    is_unwanted=-1.31,
    lines=1.41,
    has_word=0.76,
    cover=2.47,
    best_line=1.69,
    has_phrase=0.77,
    is_heading=-0.59,
    is_last=0.43,
)


class Block(NamedTuple):
    candidate: Candidate
    lines: list[int]
    measures: BlockMeasures

    @property
    def odds(self) -> float:
        return math.exp(sum(a * b for a, b in zip(self.measures, WEIGHTS, strict=True)))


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


def runs_of(texts: Sequence[str], numbers: Iterable[int]) -> list[list[int]]:
    """The lines that are not blank, a few at a time. A run ends at a blank line if it can."""
    runs: list[list[int]] = []
    for number in (number for number in numbers if texts[number - 1].strip()):
        gap, length = (number - runs[-1][-1] - 1, len(runs[-1])) if runs else (0, _MOST_LINES)
        if length >= _MOST_LINES or gap >= _FEWEST_LINES or (gap and length >= _FEWEST_LINES):
            runs.append([])
        runs[-1].append(number)
    return runs


def blocks_of(
    candidate: Candidate, texts: Sequence[str], query: Query, rarity: Mapping[str, float]
) -> Iterator[Block]:
    """`rarity` maps each word of the question to its share of the question's weight."""
    symbol, phrases = candidate.symbol, word_pairs(query.text_to_embed)
    non_code, runs = non_code_lines(texts, candidate.lines), runs_of(texts, candidate.lines)
    stems = {number: terms(texts[number - 1]).split() for run in runs for number in run}
    words = {number: rarity.keys() & found for number, found in stems.items()}
    counts = Counter(word for found in words.values() for word in found)
    matches = {
        n: sum(rarity[w] / counts[w] ** 0.5 for w in words[n]) for n in words.keys() - non_code
    }
    for run in runs:
        found = set[str]().union(*(words[number] for number in run))
        measures = BlockMeasures(
            chance=math.log(candidate.chance),
            symbol_lines=math.log1p(len(matches)),
            is_container=symbol.kind not in CALLABLES | PASSAGES,
            is_unwanted=candidate.is_unwanted,
            lines=math.log(sum(_NON_CODE_WEIGHT if number in non_code else 1 for number in run)),
            has_word=bool(found),
            cover=sum(rarity[word] for word in sorted(found)),
            best_line=max(matches.get(number, 0) for number in run),
            has_phrase=any(not phrases.isdisjoint(pairwise(stems[number])) for number in run),
            is_heading=symbol.kind in CALLABLES and symbol.name_line in run,
            is_last=run is runs[-1],
        )
        yield Block(candidate, run, measures)
