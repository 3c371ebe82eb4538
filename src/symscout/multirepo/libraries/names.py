"""Find the symbols of libraries that a name such as `httpx.Client.stream` may mean."""

import re
from collections.abc import Iterator

from symscout.core import expressions as x
from symscout.core.symbols import Symbol
from symscout.indexer.resolution.modules import Module
from symscout.multirepo.libraries.files import is_library_key
from symscout.multirepo.libraries.linker import LibraryLinker
from symscout.storage.snapshot import Snapshot
from symscout.view.qualifiers import Steps
from symscout.view.resolving import follow_from

_MOST_STEPS = 10


def library_symbols(index: Snapshot, linker: LibraryLinker, steps: Steps) -> list[Symbol]:
    """What the name would mean in an import, or else what the repository uses by that name."""
    if not linker.files.served_families or len(steps) > _MOST_STEPS:
        return []
    if imported := index.symbols_by_key(filter(is_library_key, _imported(linker, steps))):
        return list(imported.values())
    used = index.symbols_by_key(e.target for e in linker.edges_named(steps[-1:]) if e.target)
    return [symbol for symbol in used.values() if _fits(symbol, steps)]


def _imported(linker: LibraryLinker, steps: Steps) -> Iterator[int]:
    resolver = linker.resolver
    for asker in _askers(linker):
        for cut in range(len(steps) - 1, 0, -1):
            texts = dict.fromkeys(separator.join(steps[:cut]) for separator in "./")
            starts = (resolver.denote(asker, (x.MODULE, text)) for text in texts)
            if keys := [k for s in starts for k in follow_from(resolver, asker, s, steps[cut:])]:
                yield from keys
                break


def _askers(linker: LibraryLinker) -> list[Module]:
    """For each ecosystem, the file nearest the root."""
    modules = sorted(linker.resolver.program.modules.values(), key=lambda m: -m.path.count("/"))
    nearest = {module.semantics.family: module for module in modules}
    return [nearest[family] for family in linker.files.served_families if family in nearest]


def _fits(symbol: Symbol, steps: Steps) -> bool:
    """Whether its id has the steps in order. A public name leaves out private modules."""
    words = re.findall(r"[\w$]+", f"{symbol.path} {symbol.qualified_name}".replace("-", "_"))
    remaining = iter(words)
    wanted = re.findall(r"[\w$]+", " ".join(steps).replace("-", "_"))
    return symbol.name == steps[-1] and all(step in remaining for step in wanted)
