"""Answer what a file or folder holds, what it depends on, and what depends on it."""

import textwrap
from collections import defaultdict

import numpy as np

from symscout.core.edges import CONFIDENT, TRUSTED, EdgeKind
from symscout.core.filters import Filter
from symscout.core.symbols import CALLABLES, POSITION_BITS, TYPES, Symbol
from symscout.operations.answer.evidence import Part
from symscout.operations.answer.packer import Packer, Quote
from symscout.operations.answer.quotes import heading, site
from symscout.operations.framework.text import count_of
from symscout.operations.graph.dependencies import ExploreDependencyGraph
from symscout.operations.read.symbols import GetFileSymbols
from symscout.operations.search.names import SearchFiles
from symscout.view.walk import Link

_DEPENDENCY_CHARS, _MODULE_CHARS = 2600, 3600
_MOST_MEMBERS = 80


def dependencies(packer: Packer, path: str, ways: tuple[bool, ...]) -> None:
    """`ways` has True for dependents, and False for what it depends on."""
    packer.aim_for(_DEPENDENCY_CHARS)
    facts = [
        _add_links(packer, path, backward=backward, share=1 / (len(ways) - place))
        for place, backward in enumerate(ways)
    ]
    packer.finding = f"{path} {' and '.join(facts)}."


def _add_links(
    packer: Packer, path: str, *, backward: bool, share: float, is_needed: bool = True
) -> str:
    """Add a line for each file at the other end of a dependency, the most used first."""
    index, only = packer.context.index, Filter(path=path)
    walker = packer.context.walker(CONFIDENT)
    files = {file.path for file in index.indexed_files if only.admits_file(file)}
    inside = walker.nodes([index.file_key(each) for each in sorted(files)])
    inside += [symbol for each in sorted(files) for symbol in index.symbols_in(each)]
    by_file: defaultdict[str, list[Link]] = defaultdict(list)
    for link in walker.links(inside, backward=backward):
        near, far = link.ends(backward=backward)
        # Dispatch and guesses do not count as dependencies, and a folder's tests are left out.
        is_firm = link.reason.confidence >= TRUSTED and (not near.is_test or len(files) == 1)
        if far.path not in files and is_firm:
            by_file[far.path].append(link)

    quotes = []
    counts = {other: sum(len(link.sites) for link in links) for other, links in by_file.items()}
    for other in sorted(counts, key=lambda p: (bool(index.files[p].role), -counts[p], p)):
        packer.link(link := min(by_file[other], key=lambda link: link.kind is not EdgeKind.IMPORT))
        note = f"{other}, " * (not backward) + count_of(counts[other], "reference")
        quotes.append(
            site(link, Part.DEPENDENT if backward else Part.DEPENDENCY)._replace(note=note)
        )
    rest = ExploreDependencyGraph(
        path=path, level="file", direction="dependents" if backward else "imports"
    )
    noun = "dependent file" if backward else "imported file"
    packer.add_list(quotes, noun, rest, share=share, is_needed=is_needed)
    secondary = sum(bool(index.files[other].role) for other in counts)
    told = count_of(len(counts), "file")
    told += f" ({secondary} among tests and examples)" * bool(secondary)
    return f"is used by {told}" if backward else f"depends on {told} of this repository"


def module(packer: Packer, path: str) -> None:
    packer.aim_for(_MODULE_CHARS)
    index, catalog = packer.context.index, packer.context.index.catalog
    admitted = catalog.admitted(Filter(path=path, kinds=CALLABLES | TYPES))
    assert admitted is not None
    rows = np.flatnonzero(admitted & catalog.is_head)
    rows = own if len(own := rows[catalog.roles[rows] == 0]) else rows
    rows = public if len(public := rows[catalog.exported[rows]]) else rows
    # The symbols that other files use show best what it is for.
    sources, targets = catalog.uses
    crossing = np.sort(targets[sources >> POSITION_BITS != targets >> POSITION_BITS])
    keys = catalog.symbols[rows]
    users = crossing.searchsorted(keys, "right") - crossing.searchsorted(keys)
    weights = np.log1p(users) + np.log1p(catalog.centrality[rows]) + catalog.is_of(TYPES)[rows]
    best = index.symbols_of_units(rows[(-weights).argsort(kind="stable")[:_MOST_MEMBERS]].tolist())

    is_file = path in index.files
    rest = GetFileSymbols(path=path) if is_file else SearchFiles(path=path)
    quotes = [_member(symbol) for symbol in best]
    if not packer.add_list(quotes, "symbol", rest, share=0.7, total=len(rows), is_needed=False):
        packer.note_missing("any function or type")
    packer.arrange(Part.MEMBER)
    used = _add_links(packer, path, backward=True, share=1, is_needed=False)
    files = len({symbol >> POSITION_BITS for symbol in keys.tolist()})
    where = f" in {count_of(files, 'file')}" * (not is_file)
    packer.finding = f"{path} has {len(rows):,} public functions and types{where}, and {used}."


def _member(symbol: Symbol) -> Quote:
    summary = " ".join(symbol.doc.partition("\n\n")[0].split()).partition(". ")[0]
    return heading(
        symbol, Part.MEMBER, "among the most used", textwrap.shorten(summary, 80, placeholder="…")
    )
