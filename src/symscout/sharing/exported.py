"""The form in which a file is published: as symscout shows it, so without its secrets."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

from symscout.indexer.reading import SkippedFileError, read_text
from symscout.languages.notebooks.script import cell_starts, is_notebook, kernel_language
from symscout.system.paths import extended

# Windows reads a backslash or a colon as the end of a folder or a drive, and drops final dots.
_UNSAFE_PART = re.compile(r"(?is).*[\0\\:\ud800-\udfff].*|[. ]*|(?:\.git|git~1)[. ]*|.{256,}")
_LONGEST_PATH = 4096


def is_inner_path(path: str) -> bool:
    """Whether it names a file within a work tree on every system, and none of git's own."""
    return len(path) <= _LONGEST_PATH and not any(map(_UNSAFE_PART.fullmatch, path.split("/")))


def exported(path: str, data: bytes) -> tuple[bytes, str]:
    """Bytes that read as the same text, and the file's own encoding if that is a guess.

    Files that differ only in their encoding, line ends, secrets or notebook outputs give the same.
    """
    text, guessed = read_text(path, data)
    plain = (_as_notebook(text) if is_notebook(path) else text).encode(errors="replace")
    if plain != data and read_text(path, plain)[0] != text:
        raise SkippedFileError("it cannot be written as it is read")
    return plain, guessed


def write_new(folder: Path, path: str, data: bytes) -> None:
    """Where a system takes two names for one, as for two cases, the first is kept."""
    target = extended(folder / path)
    with suppress(FileExistsError, NotADirectoryError):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        with open(target, "xb") as file:
            file.write(data)


def _as_notebook(script: str) -> str:
    """One that holds nothing but the script, with each line where it was."""
    lines = script.split("\n")[:-1]
    starts = set(cell_starts(lines))
    written, prefix, opening = [], "", ""
    for number, line in enumerate(lines, 1):
        if number in starts:
            label = line.rpartition("[")[2][:-1]
            kind = label if label in ("markdown", "raw") else "code"
            prefix = "" if kind == "code" else line.partition("%%")[0]
            written.append(f'{opening}{{"cell_type": "{kind}", "source": [""')
            opening = "]}, "
        elif opening and number - 1 not in starts:
            written.append(", " + json.dumps(line.removeprefix(prefix) + "\n", ensure_ascii=False))
        else:
            written.append("")
    metadata = json.dumps({"kernelspec": {"language": kernel_language(script)}})
    return '{"cells": [' + "\n".join(written) + f'{opening[:2]}], "metadata": {metadata}}}\n'
