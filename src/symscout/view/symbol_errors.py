"""The errors of a symbol look-up, which list what the next call may name."""

from rapidfuzz import fuzz, process

from symscout.core import hints
from symscout.core.errors import Candidate, ErrorCode, SymscoutError
from symscout.core.symbols import Symbol
from symscout.view.paths import MOST_CANDIDATES


class AmbiguousNameError(SymscoutError):
    def __init__(self, argument: str, symbols: list[Symbol]) -> None:
        listed = f"The first {MOST_CANDIDATES} are listed. " * (len(symbols) > MOST_CANDIDATES)
        are_overloads = len({(symbol.path, symbol.qualified_name) for symbol in symbols}) == 1
        is_called = are_overloads and "(" in symbols[0].signature
        super().__init__(
            ErrorCode.AMBIGUOUS,
            f"{argument!r:.300} names {len(symbols)} {'overloads' if is_called else 'symbols'}.",
            f"{listed}Pass one of their ids.",
            [symbol.id for symbol in symbols[:MOST_CANDIDATES]],
            described(symbols),
        )
        self.symbols = symbols
        # What a copy or a pickle is made again from.
        self.args = argument, symbols


def described(symbols: list[Symbol]) -> list[Candidate]:
    return [
        Candidate(s.id, s.kind.value, s.start_line, s.end_line, s.signature)
        for s in symbols[:MOST_CANDIDATES]
    ]


def no_such_overload(argument: str, symbols: list[Symbol]) -> SymscoutError:
    return SymscoutError(
        ErrorCode.NOT_FOUND,
        f"No overload has the parameters of {argument!r:.300}.",
        "Pass the id of one that exists.",
        [symbol.id for symbol in symbols[:MOST_CANDIDATES]],
        described(symbols),
    )


def no_such_symbol(what: str, near: list[str]) -> SymscoutError:
    instead = f"Try {hints.call('search_symbols')} or {hints.call('search_code')}."
    hint = f"Did you mean {', '.join(near)}?" if near else instead
    return SymscoutError(ErrorCode.NOT_FOUND, f"No symbol {what:.300}.", hint, near)


def not_a_symbol(what: str, code: ErrorCode = ErrorCode.INVALID_ARGUMENT) -> SymscoutError:
    outline, read = hints.call("get_file_symbols"), hints.call("get_file_content")
    hint = f"{outline} lists its symbols; {read} shows it."
    return SymscoutError(code, f"{what}, not a symbol.", hint)


def library_hint(name: str, module: str) -> str:
    uses = hints.call("search_text", query=[name], whole_words=True)
    return f"{uses} finds its uses, and {hints.call('get_file_content', path=module)} shows it."


def resembling(name: str, known: list[str], least: int = 65) -> list[str]:
    choices = list(dict.fromkeys(known))
    matches = process.extract(
        name[:200], choices, scorer=fuzz.ratio, processor=str.casefold, limit=5, score_cutoff=least
    )
    return [match for match, *_ in matches]
