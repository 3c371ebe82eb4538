"""A file's imports, as they are written."""

from symscout.core import expressions as x
from symscout.core.edges import EdgeKind
from symscout.core.expressions import Expr
from symscout.core.packed_uses import unpack_sites
from symscout.core.symbols import Symbol
from symscout.storage.snapshot import Snapshot


def module_of(target: Expr) -> str:
    """The module that an import draws on; where imports are paths, the first step."""
    while target[0] == x.MEMBER:
        target = target[1]
    return str(target[1]) if target[0] in (x.MODULE, x.NAME) else ""


def outside_modules(index: Snapshot, path: str) -> list[str]:
    """The modules that the file imports, and of which nothing is found in the repository."""
    file_id = index.file_ids[path]
    edges = [edge for edge in index.graph.in_file(file_id) if edge.kind is EdgeKind.IMPORT]
    if not edges:
        return []
    is_found = {site: bool(edge.target) for edge in edges for site in edge.sites}
    outside, inside = set[str](), {""}
    for kind, target, _, sites in index.graph.uses(file_id):
        for _, line, column in unpack_sites(sites) if kind == EdgeKind.IMPORT else ():
            if (site := (line, column)) in is_found:
                (inside if is_found[site] else outside).add(module_of(target))
    return sorted(outside - inside)


def imported_names(index: Snapshot, symbol: Symbol) -> dict[str, str]:
    """The names that its file's imports bind and its parameters do not hide, with their modules."""
    interface = index.interface_of(symbol.path)
    # An export of the file's own definition is an alias too.
    hidden = {""}
    for declaration in interface.declarations:
        hidden.add(declaration.qualified_name)
        if declaration.qualified_name == symbol.qualified_name:
            hidden.update(parameter.name for parameter in declaration.parameters)
    modules = {alias.name: module_of(alias.target) for alias in interface.aliases}
    return {name: module for name, module in modules.items() if module and name not in hidden}
