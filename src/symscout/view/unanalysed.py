"""Where a name is spelt in files whose references the graph lacks, wholly or in part."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from symscout.core.files import FileRecord, Role
from symscout.core.memory import once_for_each
from symscout.core.units import split_lines
from symscout.core.words import identifiers, longest_identifier, split_identifier, terms
from symscout.indexer.decoding import decode
from symscout.indexer.reading import BINARY, SkippedFileError, read_bytes
from symscout.indexer.secrets import KEY_REASON
from symscout.languages.lexing import without_prose
from symscout.languages.notebooks.magics import HIDDEN_CODE
from symscout.languages.notebooks.script import is_notebook, readable_text
from symscout.languages.registry import ENV, SEMANTICS, SPECS, TEMPLATE_HOSTS, spec_for
from symscout.languages.roles import record_by_name
from symscout.storage.snapshot import Snapshot
from symscout.system.files import is_link
from symscout.view.context import Context

# They start other programs, and a scan finds only some of their references.
_SCANNED_CODE = frozenset(spec.name for spec in SPECS if spec.scanner and spec.semantics)
_PARTLY_READ = _SCANNED_CODE.union(TEMPLATE_HOSTS)
_MOST_BYTES = 64 << 20
_WORD = re.compile(r"\w+")
# In markup and data, a plain word is code only as a step of a path, a call, or inside a template.
_CODE_BEFORE = re.compile(r"(?:\w(?:\.|::?|->|#)|(?:\{[{%]|<%|[$#]\{)[^{}<>]*)$")
_LONGEST_CONTEXT = 200


class UnanalysedMention(NamedTuple):
    name: str
    path: str
    # Empty for source that could not be read, and so may spell any name.
    lines: tuple[int, ...]
    # Why the graph lacks the file's references.
    reason: str


def unanalysed_mentions(
    context: Context, names: Collection[str], *, plain_words: bool = False
) -> list[UnanalysedMention]:
    """In order of path. No text is given, for a file may be excluded to keep it private.

    With `plain_words`, a word in skipped markup or data counts even where it looks like no code.
    """
    by_word = defaultdict(list)
    for name in sorted(set(names)):
        if word := longest_identifier(name):
            by_word[word].append(name)
    found: list[UnanalysedMention] = []
    for file in _candidates(context.index, by_word.keys()):
        context.deadline.check()
        text = _skipped_text(context, file) if file.skipped else context.text(file.path)
        is_partly_read = file.language in _SCANNED_CODE or is_notebook(file.path)
        unread = "not all its references are" if is_partly_read else "its references are not"
        reason = file.skipped or file.parse_problem or f"{unread} read"
        if text is None:
            found += [UnanalysedMention(name, file.path, (), reason) for name in sorted(names)]
        elif present := _words_in(text, by_word.keys()):
            is_markup = _is_markup(file) and not (plain_words and file.skipped)
            wanted = {word: by_word[word] for word in present}
            lines = _lines(context, file, text, wanted, is_markup)
            found += [UnanalysedMention(name, file.path, lines[name], reason) for name in lines]
    return found


def _candidates(index: Snapshot, words: Collection[str]) -> list[FileRecord]:
    skipped, indexed = _unanalysed_files(index.own)
    if not words:
        return []
    if indexed:
        held = _files_spelling(index, words)
        indexed = {i: file for i, file in indexed.items() if i in held}
    return sorted([*skipped, *indexed.values()], key=lambda file: file.path)


def files_with_name(index: Snapshot, name: str) -> list[FileRecord]:
    """The indexed files that may spell a name as whole words, in order of path."""
    held = _files_spelling(index, [longest_identifier(name)])
    ids = index.file_ids
    return [f for f in index.indexed_files if ids[f.path] in held]


def _files_spelling(index: Snapshot, words: Collection[str]) -> set[int]:
    """The ids of the files that may hold one of these words, by the keyword index."""
    # A word's last term is the whole of it.
    whole = [terms(word).rpartition(" ")[2] for word in words]
    if not all(whole):
        return set(index.files_by_id)
    holders, _ = index.file_words.search(dict.fromkeys(whole, 1), {"body": 1}, len(index.files))
    return set(holders)


@once_for_each
def _unanalysed_files(index: Snapshot) -> tuple[list[FileRecord], dict[int, FileRecord]]:
    """The skipped ones, and by id the indexed ones. Prose and style sheets use no code."""
    skipped, indexed = [], {}
    for file_id, file in index.files_by_id.items():
        if file.skipped:
            if file.skipped not in (BINARY, KEY_REASON) and Role.PROSE not in _role(file):
                skipped.append(file)
        elif file.language in SEMANTICS:
            if file.parse_problem or file.language in _PARTLY_READ or is_notebook(file.path):
                indexed[file_id] = file
        elif file.language not in (ENV, "css") and Role.PROSE not in file.role:
            indexed[file_id] = file
    return skipped, indexed


def _role(file: FileRecord) -> Role:
    return record_by_name(file.path).role if file.skipped else file.role


def _skipped_text(context: Context, file: FileRecord) -> str | None:
    """The text of a skipped file, or None for source that cannot be read."""
    root = context.root
    try:
        return readable_text(file.path, decode(read_bytes(root, file.path, _MOST_BYTES)[0]) or "")
    except SkippedFileError:
        spec, path = spec_for(file.path), root / file.path
        is_file = os.path.isfile(path) and not is_link(path)
        return None if is_file and spec and spec.semantics else ""


def _words_in(text: str, words: Collection[str]) -> set[str]:
    if len(words) == 1:
        return {word for word in words if word in text}
    return set(identifiers(text)).intersection(words)


def _lines(
    context: Context, file: FileRecord, text: str, by_word: dict[str, list[str]], is_markup: bool
) -> dict[str, tuple[int, ...]]:
    explained: set[tuple[int, str]] = set()
    if not file.skipped:
        explained = set(explained_names(context.index, file))
        text = _unread_code(file, text)
    found: defaultdict[str, dict[int, None]] = defaultdict(dict)
    # Most requests are about one name, which few lines hold.
    only = next(iter(by_word)) if len(by_word) == 1 else ""
    for number, line in enumerate(split_lines(text), 1):
        for word in _WORD.finditer(line) if only in line else ():
            for name in by_word.get(word[0], ()):
                is_spelt = line.startswith(name, word.start() - name.index(word[0]))
                is_code = is_spelt and (not is_markup or _is_code(word))
                if is_code and (number, name) not in explained:
                    found[name][number] = None
    return {name: tuple(numbers) for name, numbers in found.items()}


def _unread_code(file: FileRecord, text: str) -> str:
    """The text, line for line, less what cannot hold a reference that the graph lacks."""
    if file.language not in SEMANTICS or file.language in TEMPLATE_HOSTS:
        return text
    if is_notebook(file.path) and not file.parse_problem:
        return "\n".join(line if HIDDEN_CODE.search(line) else "" for line in text.split("\n"))
    return without_prose(text, file.language)


def _is_markup(file: FileRecord) -> bool:
    """Whether most of its words are not code."""
    if file.language in TEMPLATE_HOSTS:
        return True
    spec = spec_for(file.path)
    return Role.DATA in _role(file) or bool(spec and spec.scanner and not spec.semantics)


def _is_code(word: re.Match[str]) -> bool:
    line, (start, end) = word.string, word.span()
    return (
        len(split_identifier(word[0])) > 1
        or line.startswith("(", end)
        or _CODE_BEFORE.search(line[max(start - _LONGEST_CONTEXT, 0) : start]) is not None
    )


def explained_names(index: Snapshot, file: FileRecord) -> Iterator[tuple[int, str]]:
    """The lines and names that the index has after all, as a definition or a reference."""
    if file.language in SEMANTICS or not _is_markup(file):
        yield from ((symbol.name_line, symbol.name) for symbol in index.symbols_in(file.path))
    edges = index.graph.in_file(index.file_ids[file.path])
    targets = index.symbols_by_key({edge.target for edge in edges if edge.target})
    for edge in edges:
        name = targets[edge.target].name if edge.target in targets else edge.name
        yield from ((line, name) for line, _ in edge.sites)
