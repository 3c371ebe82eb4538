"""Find the symbols of libraries that a name such as `httpx.Client.stream` may mean."""

import re
from collections.abc import Iterator
from itertools import chain

from symscout.core import expressions as x
from symscout.core.symbols import Symbol
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.values import Value
from symscout.multirepo.libraries.following.library_file import is_library_key
from symscout.multirepo.libraries.following.linker import LibraryLinker
from symscout.storage.snapshot import Snapshot
from symscout.view.qualifiers import Steps
from symscout.view.resolving import follow_from

_MOST_STEPS = 10


def library_symbols(index: Snapshot, linker: LibraryLinker, steps: Steps) -> list[Symbol]:
    """What the name would mean in an import, or else what the repository uses by that name."""
    if not linker.files.served_families or len(steps) > _MOST_STEPS:
        return []
    if imported := index.symbols_by_key(_imported(linker, steps)):
        return list(imported.values())
    used = index.symbols_by_key(e.target for e in linker.edges_named(steps[-1:]) if e.target)
    return [symbol for symbol in used.values() if _fits(symbol, steps)]


def library_module(linker: LibraryLinker, steps: Steps) -> str | None:
    """The file of a library that an import of this name would lead to."""
    if not (linker.files.served_families and 0 < len(steps) <= _MOST_STEPS):
        return None
    earlier = list(linker.notices)
    values = (value for asker in _askers(linker) for value in _as_module(linker, asker, steps))
    modules = (value.module for value in values if value.module)
    found = next((module.path for module in modules if is_library_key(module.key)), None)
    # The name was only tried as a module's, so nothing was kept from being followed.
    linker.notices[:] = earlier
    return found


def _imported(linker: LibraryLinker, steps: Steps) -> list[int]:
    notices, keys = linker.notices, []
    earlier = list(notices)
    for asker in _askers(linker):
        before = list(notices)
        for cut in range(len(steps) - 1, 0, -1):
            # That `httpx.Client` is no module is of no interest if `httpx` is one.
            notices[:] = before
            starts = _as_module(linker, asker, steps[:cut])
            ends = (follow_from(linker.resolver, asker, start, steps[cut:]) for start in starts)
            if found := list(filter(is_library_key, chain.from_iterable(ends))):
                keys += found
                break
    if keys:
        notices[:] = earlier
    return keys


def _as_module(linker: LibraryLinker, asker: Module, steps: Steps) -> Iterator[Value]:
    # The steps of `@nestjs/common` have lost their `@`.
    path = "/".join(steps)
    texts = dict.fromkeys([".".join(steps), path, f"@{path}" if len(steps) > 1 else path])
    return (linker.resolver.denote(asker, (x.MODULE, text)) for text in texts)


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
