"""Source as styled runs of text, never as HTML. Worker processes import this, so it is light."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Generic, Keyword, Name, Number, Operator, String
from pygments.util import ClassNotFound

# A style, which may be empty, and the text that has it.
Run = tuple[str, str]

_STYLES = {
    Comment: "comment",
    Comment.Preproc: "keyword",
    Generic.Heading: "function",
    Generic.Subheading: "function",
    Keyword: "keyword",
    Keyword.Constant: "constant",
    Keyword.Type: "type",
    Name.Attribute: "constant",
    Name.Builtin: "type",
    Name.Class: "type",
    Name.Constant: "constant",
    Name.Decorator: "function",
    Name.Exception: "type",
    Name.Function: "function",
    Name.Tag: "keyword",
    Number: "constant",
    Operator.Word: "keyword",
    String: "string",
    String.Doc: "comment",
}
# Otherwise Pygments knows a language by our name for it.
_LEXER_OF_SUFFIX = {".jsx": "jsx", ".tsx": "tsx", ".svelte": "html"}


class Piece(NamedTuple):
    path: str
    language: str
    lines: Sequence[str]

    def plain(self) -> list[list[Run]]:
        return [[("", line)] for line in self.lines]


def highlight(pieces: Sequence[Piece]) -> list[list[list[Run]]]:
    """For each piece, the runs of each line."""
    return list(map(_runs, pieces))


def _runs(piece: Piece) -> list[list[Run]]:
    lines: list[list[Run]] = [[]]
    # `get_tokens` would rewrite carriage returns, and so renumber the lines.
    for _, token, text in _lexer(piece).get_tokens_unprocessed("\n".join(piece.lines) + "\n"):
        style = next((_STYLES[kind] for kind in reversed(token.split()) if kind in _STYLES), "")
        for position, part in enumerate(text.split("\n")):
            if position:
                lines.append([])
            if (runs := lines[-1]) and runs[-1][0] == style:
                runs[-1] = style, runs[-1][1] + part
            elif part:
                runs.append((style, part))
    # Some lexers drop text that they do not expect.
    is_whole = ["".join(text for _, text in runs) for runs in lines[:-1]] == list(piece.lines)
    return lines[:-1] if is_whole else piece.plain()


def _lexer(piece: Piece) -> Lexer:
    name = _LEXER_OF_SUFFIX.get(PurePosixPath(piece.path).suffix.lower(), piece.language)
    try:
        # A piece of PHP seldom starts with its file's opening tag.
        return get_lexer_by_name(name, startinline=True)
    except ClassNotFound:
        return get_lexer_by_name("text")
