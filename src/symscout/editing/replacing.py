"""Replace a definition, or some text inside one."""

import re

from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument, unsafe_edit
from symscout.core.symbols import Kind
from symscout.editing.indentation import is_closer, tidied
from symscout.editing.splices import Splice
from symscout.editing.targets import Target
from symscout.languages.lexing import (
    declaring_word,
    is_name,
    lex,
    split_comment,
    starts_with_comment,
)

_QUOTED = r""""(?:\\.|[^"\\])*"|'[^']*'"""
# What starts an entry of each format, up to its value.
_KEY = {
    "json": re.compile(r'"(?:\\.|[^"\\])*"\s*:\s*'),
    "toml": re.compile(rf"(?:{_QUOTED}|[\w. \t-])+=[ \t]*|\[.*\][ \t]*(?:#.*)?(?=\n|$)"),
    "yaml": re.compile(rf"(?:{_QUOTED}|[^\s\"'\[{{|>#-][^\n]*?):(?:[ \t]+|(?=\n|$))"),
    "env": re.compile(r"(?:export[ \t]+)?[A-Za-z_][\w.-]*[ \t]*="),
}
_DECORATOR = re.compile(r"^[ \t]*(@[\w.]+|#\[[\w:]+)", re.MULTILINE)


def replace(target: Target, source: str) -> None:
    plan, document, place = target.plan, target.document, target.place
    source = tidied(source)
    if not source:
        raise invalid_argument(
            "The new source is empty.", f"{hints.call('delete_symbol')} removes a symbol."
        )
    # This is how an env file is shown, so it must not wipe the value.
    if document.language == "env" and source.strip() == f"{target.definition.name}=":
        return
    _check_other_targets(target, source)
    start, new = place.start, target.fitted(_with_key(target, source))
    lead = target.lead.lstrip()
    if lead and new.startswith(lead) and not target.text.startswith(lead):
        # It was given with the rest of its line, as `hydrate` shows it.
        start -= len(lead)
    else:
        new = _as_member_of_group(target, new)
        had_comment = starts_with_comment(target.text, document.language)
        if starts_with_comment(new, document.language) and not had_comment:
            start = place.top
    text, end = _with_tail(target, new), document.line_end(target.end)
    # Other code on the line is left to other edits.
    if (rest := "".join(target.tail[1:])) and text.endswith(rest):
        text, end = text.removesuffix(rest), end - len(rest)
    is_listed = place.layout.comma_before is not None or bool(lead)
    plan.add(document.path, Splice(start, end, text, starts_statement=not is_listed))
    above_name = target.definition.name_line - target.definition.start_line
    head = "\n".join(target.text.split("\n")[:above_name])
    for name in sorted(set(_DECORATOR.findall(head)) - set(_DECORATOR.findall(new))):
        plan.context.warn(f"The new source of {target.id} leaves out {name}.")


def _check_other_targets(target: Target, source: str) -> None:
    """Check the statement's other assignment targets.

    They need not be symbols, so no later check would notice their loss.
    """
    language = target.document.language
    given = {*lex(source, language), "_"}
    for other in target.other_targets:
        if not given.issuperset(token for token in lex(other, language) if is_name(token)):
            message = f"{target.id} is declared in one statement with {other}, which would be lost."
            raise unsafe_edit(
                message,
                "Nothing is changed. Give the whole statement, "
                f"or use {hints.call('edit_within_symbol')}.",
            )


def _as_member_of_group(target: Target, new: str) -> str:
    """The text without a keyword that the enclosing group has already, as in `const (...)`."""
    group, document = target.place.layout.group, target.document
    if not (group and (word := declaring_word(new, document.language))):
        return new
    if word not in lex(document.text[group.start : group.end], document.language)[:2]:
        message = f"{target.id} stands in a group, which cannot hold a `{word}` declaration."
        raise unsafe_edit(message, "Nothing is changed. Delete it, and insert the new one.")
    return re.sub(rf"(?m)^([ \t]*){word}\s+", r"\1", new, count=1)


def _with_key(target: Target, source: str) -> str:
    """Put the key in front, if only its value was given."""
    language = target.document.language
    if language not in _KEY or starts_with_comment(source, language):
        return source
    key, given = _KEY[language].match(target.text), _KEY[language].match(source.lstrip())
    is_table = language == "toml" and target.text.startswith("[")
    is_array = language == "toml" and source.lstrip().startswith("[")
    if not key or is_table or (given and not is_array):
        return source
    if language == "yaml" and source.lstrip().startswith("- "):
        return f"{key[0].rstrip()}\n" + re.sub(r"(?m)^(?=.)", "  ", source)
    return key[0] + " " * (language == "yaml" and not key[0][-1].isspace()) + source.lstrip()


def _with_tail(target: Target, new: str) -> str:
    """Append what followed the old text on its line, unless that was given too."""
    separator, code, comment = target.tail
    whole = separator + code + comment
    if not whole.strip():
        return new.removesuffix(",") + whole if target.document.language == "json" else new + whole
    if new.endswith(whole.rstrip()):
        return new + whole[len(whole.rstrip()) :]
    new, new_comment = split_comment(new, target.document.language)
    last_line = target.text.rpartition("\n")[2]
    # On the last statement of a body, a comment is about that statement.
    if "\n" in target.text and not is_closer(last_line) and target.definition.kind is not Kind.KEY:
        comment = ""
    new = new.removesuffix(separator + code).removesuffix(separator.strip())
    if "," in separator and target.place.layout.group:
        new = new.removesuffix(";")
    return new + separator + code + (new_comment or comment)


def replace_within(target: Target, find: str, replacement: str, *, every: bool) -> None:
    """Replace literal text in the symbol's own lines and its doc comment."""
    document, place = target.document, target.place
    find, replacement = (text.replace("\r\n", "\n") for text in (find, replacement))
    start, end = place.top, place.end
    if target.has_own_lines:
        start, end = document.line_start(start), document.line_end(end) + 1
    found = [
        match.span() for match in re.compile(re.escape(find)).finditer(document.text, start, end)
    ]
    if not found:
        is_near = " ".join(find.split()) in " ".join(document.text[start:end].split())
        hint = (
            "It is there with other spacing."
            if is_near
            else f"{hints.call('hydrate_symbols')} shows its source."
        )
        raise SymscoutError(ErrorCode.NOT_FOUND, f"The text is not in {target.id}.", hint)
    if len(found) > 1 and not every:
        raise SymscoutError(
            ErrorCode.AMBIGUOUS,
            f"The text is in {target.id} {len(found)} times.",
            f"Give more of it, or pass `{hints.argument('all')}`.",
            [f"{document.path}:{document.line_at(start)}" for start, _ in found[:20]],
        )
    target.plan.add(document.path, *(Splice(*span, replacement) for span in found))
