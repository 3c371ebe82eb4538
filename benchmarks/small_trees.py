"""Cut repositories down to a few functions, since confidence must hold for a new project too."""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.suites import Corpus
from symscout.core.symbols import CALLABLES
from symscout.core.units import split_lines
from symscout.languages.extraction.extract import extract
from symscout.languages.registry import spec_for

SMALL = "small"
# How many questions each cut-down copy answers.
SIZES = (2, 2, 3, 5, 12)


def small_corpora(corpus: Corpus) -> Iterator[Corpus]:
    cases = [case for case in corpus.cases if case.targets]
    random.Random(corpus.name).shuffle(cases)
    for size in SIZES:
        yield replace(corpus, suite=SMALL, cases=tuple(cases[:size]))
        del cases[:size]


def write_small_tree(corpus: Corpus, source: Path, folder: Path) -> None:
    """Copy the labelled files, with their unlabelled functions blanked so that no line moves."""
    targets = [target for case in corpus.cases for target in case.targets]
    for path in {target.path for target in targets}:
        text = (source / path).read_text("utf-8")
        lines, spec = split_lines(text), spec_for(path, text)
        spans = [target.span for target in targets if target.path == path and target.span]
        for found in extract(text, spec).definitions if spec else ():
            first, last = found.comment_line, found.end_line
            if found.kind in CALLABLES and not any(a <= last and first <= b for a, b in spans):
                lines[first - 1 : last] = [""] * (last + 1 - first)
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text("\n".join(lines), "utf-8")
