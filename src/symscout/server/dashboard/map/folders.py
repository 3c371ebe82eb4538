"""The map of a folder: its folders and files, and what they are tied to outside it."""

from collections.abc import Collection, Sequence

from symscout.analysis.structure.dependencies import dependencies
from symscout.core.edges import CONFIDENT
from symscout.server.dashboard.map.graph import cells_of, connect
from symscout.server.dashboard.map.model import Link, Node
from symscout.server.dashboard.map.tree import Leaf, Part, beside
from symscout.storage.snapshot import Snapshot

# A folder with more than this share of the lines would dwarf the others, so it is shown as its
# children, unless that makes more parts than there is room for.
_LARGE_SHARE = 1 / 3
_ROOM = 24


def folder_map(
    index: Snapshot, folder: Part, files: Sequence[Leaf], ignored: Collection[int]
) -> tuple[list[Node], list[Link]]:
    """`files` are those of the whole repository. The edges of `ignored` symbols do not count."""
    parts, others = folder.parts(_LARGE_SHARE, _ROOM), beside(folder.steps, files)
    inside = {}
    for part in parts:
        node = path_node(part, len(folder.steps))
        node.lines, node.commits = part.lines, part.commits
        node.cells = cells_of(part, folder.lines, "/")
        inside[node.path] = node
    outside = {node.path: node for node in map(path_node, others)}
    groups = {
        "/".join(leaf.steps): "/".join(part.steps)
        for part in (*parts, *others)
        for leaf in part.leaves
    }
    found = dependencies(index, groups, CONFIDENT, indirect=False, ignored=ignored)
    return connect(inside, outside, found)


def path_node(part: Part, depth: int = 0) -> Node:
    """A folder or a file, named by its path below some depth."""
    return Node(
        name="/".join(part.steps[depth:]),
        kind="file" if part.is_leaf else "folder",
        path="/".join(part.steps),
        count=len(part.leaves),
    )
