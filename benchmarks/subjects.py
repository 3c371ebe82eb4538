"""Turn a commit subject into a query, if it describes a change to behaviour in words."""

import re

MIN_WORDS = 6
MAX_WORDS = 40

# Such as `fix(css)!: `, `caddyhttp: `, `unix,win: `, `[Cache] ` or `ABC-123 `.
_PREFIX = re.compile(
    r"^(?:[\w./#-]+(?:, ?[\w./-]+)*(?:\([^)]*\))?!?:\s+|\[[^\]]*\]:?\s*"
    r"|(?!UTF|ISO|RFC|SHA|PEP)[A-Z]{2,}-\d+\s+|[^\w\s`'\"(.$@<-]+\s+)+"
)
_REFERENCE = r"(?:[\w.-]+/[\w.-]+#\d+|(?<!\w)#\d+|\bgh-\d+|\bhttps?://[^\s)]+)"
_CITATION = (
    r"(?:\b(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|refs?|see|for|in|from|issue|pr):? +)*"
    rf"{_REFERENCE}(?:(?:,? +|,| and ){_REFERENCE})*"
)
_NOISE = re.compile(
    rf"(?i)\(\s*{_CITATION}\s*\)|{_CITATION}|\[(?:ci skip|skip ci)\]"
    r"|\S+@\S+\.\w+|\bgithub (?:issue|pr) \d+.*"
    r"|[.,;] +(?:from|reported by|found by|patch (?:by|from)|thanks|ok) .*"
)
_CHORE_PREFIX = re.compile(
    r"(?i)\b(?:build|chore|ci|deps|docs?|examples?|lint|refactor|release|revert|style|tests?)\b"
)
_CHORE = re.compile(
    r"(?i)^(?:revert|merge (?:branch|pull|remote|tag)|release|prepare|version|v?\d+\.\d|wip\b"
    r"|fixup!|squash!|rename|move)"
    r"|\b(?:bump\w*|typos?|spelling|grammar|wording|docs?|docstrings?|documentation|documented"
    r"|javadocs?|rustdoc|readme|change ?log|release notes?|comments?|copyright|licen[cs]e"
    r"|tests?|testing|coverage|ci|\w*lint(?:s|er|ers|ing)?|clippy|mypy|pyright|ruff|flake8|rubocop"
    r"|phpstan|psalm|dialyzer|gofmt|rustfmt|prettier|reformat\w*|code style|refactor\w*"
    r"|clean ?ups?|unused|dead code|typing|typespecs?|type (?:hints?|annotations?)"
    r"|(?:compil\w+|build) warnings?)\b|^document\b"
)


def query_from(subject: str) -> str | None:
    """The subject without its prefixes, numbers and credits; None if it would be a poor query."""
    text = " ".join(_NOISE.sub(" ", subject).split()).lstrip(":,- ")
    prefix = match[0] if (match := _PREFIX.match(text)) else ""
    query = text.removeprefix(prefix).rstrip(".,;:- ")
    if _CHORE_PREFIX.search(prefix) or _CHORE.search(query):
        return None
    return query if MIN_WORDS <= len(query.split()) <= MAX_WORDS else None
