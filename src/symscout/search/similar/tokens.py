"""How nearly one piece of code is a copy of another, whatever its names and literals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, Levenshtein

from symscout.core.symbols import CALLABLES, Symbol
from symscout.languages.lexing import LINE_END, is_literal, is_name, lex

# From here up, one piece of code is taken for a copy of another.
LEAST_TOKEN_SIMILARITY = 0.85
# In tokens, and paid once however often the name is used. Were renaming free, any two runs of
# calls or assignments would be copies.
_RENAMING_COST = 0.5
# Accessors, delegations and lists of assignments have fewer distinct runs of three than this.
_LEAST_VARIETY = 18
# A body that only returns a value must have more, however many lines the value fills.
_LEAST_VARIETY_OF_RETURN = 36
# No accessor loops.
_LEAST_VARIETY_OF_LOOP = 12

_LINE_END, _NAME, _LITERAL, _RETURN, _FOR, _WHILE, _FIRST_FREE = range(7)
_SHAPE_BITS = 8
_LAST_SHAPE = (1 << _SHAPE_BITS) - 1


@dataclass(slots=True)
class Code:
    # A number for each token, whose low byte is the token's shape.
    tokens: NDArray[np.uint32]
    # The same with all names alike, and all literals.
    shape: bytes
    # Those that hold a name or a literal.
    lines: int

    @property
    def is_boilerplate(self) -> bool:
        """Whether it is so plain that its like could be written without copying."""
        if self.shape.startswith(bytes([_RETURN])):
            least = _LEAST_VARIETY_OF_RETURN
        elif _FOR in self.shape or _WHILE in self.shape:
            least = _LEAST_VARIETY_OF_LOOP
        else:
            least = _LEAST_VARIETY
        return len(set(runs_of_three(self.shape).tolist())) < least


class Vocabulary(dict[str, int]):
    """Numbers tokens as it meets them. Only code read by one vocabulary can be compared."""

    def __init__(self) -> None:
        super().__init__({LINE_END: _LINE_END, "return": _RETURN, "for": _FOR, "while": _WHILE})
        self._next_shape = _FIRST_FREE

    def __missing__(self, token: str) -> int:
        if is_name(token):
            shape = _NAME
        elif is_literal(token):
            shape = _LITERAL
        else:
            shape = self._next_shape
            self._next_shape = min(shape + 1, _LAST_SHAPE)
        self[token] = len(self) << _SHAPE_BITS | shape
        return self[token]

    def read(self, tokens: Sequence[str]) -> Code:
        numbers = np.fromiter(map(self.__getitem__, tokens), np.uint32, len(tokens))
        shapes = numbers.astype(np.uint8).tobytes()
        lines = sum(_NAME in line or _LITERAL in line for line in shapes.split(bytes([_LINE_END])))
        return Code(numbers[numbers != _LINE_END], shapes.replace(bytes([_LINE_END]), b""), lines)

    def read_whole(self, symbol: Symbol, lines: Sequence[str]) -> Code:
        return self.read(_tokens_of(symbol, lines, symbol.start_line))

    def read_body(self, symbol: Symbol, lines: Sequence[str]) -> Code:
        """Without decorators and signature, which an interface often dictates."""
        tokens = _tokens_of(symbol, lines, symbol.name_line)
        return self.read(tokens[_body_start(symbol, tokens) :])


def _tokens_of(symbol: Symbol, lines: Sequence[str], first: int) -> list[str]:
    return lex("\n".join(lines[first - 1 : symbol.end_line]), symbol.language)


def _body_start(symbol: Symbol, tokens: list[str]) -> int:
    if symbol.kind not in CALLABLES:
        return 0
    signature, position = lex(symbol.signature, symbol.language), 0
    # What precedes the name may stand on an earlier line.
    if symbol.name in signature and symbol.name in tokens:
        signature, position = signature[signature.index(symbol.name) :], tokens.index(symbol.name)
    # The signature has lost its trailing commas, and if it is long, its end.
    left, is_cut, depth = len(signature) - signature.count(","), symbol.signature.endswith("…"), 0
    while position < len(tokens):
        token = tokens[position]
        if left <= 0 and not (is_cut and depth > 0) and token not in (LINE_END, ":", "{"):
            break
        left -= token not in (LINE_END, ",")
        depth += (token == "(") - (token == ")")
        position += 1
    return position


def runs_of_three(shape: bytes) -> NDArray[np.uint32]:
    codes = np.frombuffer(shape, np.uint8).astype(np.uint32)
    runs = codes[:-2] << 2 * _SHAPE_BITS | codes[1:-1] << _SHAPE_BITS | codes[2:]
    return runs.astype(np.uint32, copy=False)


def token_similarity(one: Code, other: Code, least: float = 0) -> float:
    """The share of their tokens that match in order, or 0 if it is under `least`."""
    if not one.shape or not Indel.normalized_similarity(one.shape, other.shape, score_cutoff=least):
        return 0.0
    # Shapes can be aligned in many ways, of which the one that keeps names may be overlooked.
    verbatim = Indel.normalized_similarity(one.tokens.tolist(), other.tokens.tolist())
    if verbatim == 1:
        return 1.0
    renamed = 2 * _matches_after_renaming(one, other) / (len(one.shape) + len(other.shape))
    best = max(verbatim, renamed)
    return best if best >= least else 0.0


def _matches_after_renaming(one: Code, other: Code) -> float:
    """Align by shape. Then each token may stand for just one of the other's, throughout."""
    pairs: Counter[tuple[int, int]] = Counter()
    left, right = one.tokens.tolist(), other.tokens.tolist()
    # Unlike Indel's, this alignment takes linear memory.
    for block in Levenshtein.editops(one.shape, other.shape).as_matching_blocks():
        ours, theirs = left[block.a : block.a + block.size], right[block.b : block.b + block.size]
        pairs.update(zip(ours, theirs, strict=True))
    matches, old_names, new_names = 0.0, set(), set()
    for (old, new), count in pairs.most_common():
        if old not in old_names and new not in new_names:
            old_names.add(old)
            new_names.add(new)
            matches += count - _RENAMING_COST * (old != new)
        elif old == new:
            matches += count
    return matches
