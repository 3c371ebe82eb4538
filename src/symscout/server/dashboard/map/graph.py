"""Choose the nodes and links that one picture can hold, and put them in order."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from symscout.analysis.structure.dependencies import Dependency, Pair, cycles
from symscout.analysis.structure.layers import top_down
from symscout.core.relations import grouped
from symscout.server.dashboard.map.model import Cell, Link, Node, Side
from symscout.server.dashboard.map.tree import Part

_MOST_DRAWN: dict[Side, int] = {"inside": 28, "users": 5, "used": 5}
# A cell with less than this share of the lines in view would be a few pixels.
_LEAST_SHARE = 1 / 1500

# A node outside the view is there twice if it both uses and is used.
_Key = tuple[Side, str]


def cells_of(part: Part, lines_in_view: int, separator: str) -> list[Cell]:
    least, cells = _LEAST_SHARE * lines_in_view, []
    alike = grouped(
        (leaf.steps if leaf.lines >= least else len(leaf.commits or ()), leaf)
        for leaf in part.leaves
        if leaf.lines
    )
    for leaves in alike.values():
        steps, _, commits = leaves[0]
        cell = Cell(
            name=separator.join(filter(None, steps[len(part.steps) :])),
            count=len(leaves),
            lines=sum(leaf.lines for leaf in leaves),
            commits=None if commits is None else len(commits),
        )
        cells.append(cell)
    return sorted(cells, key=lambda cell: (-cell.lines, cell.name))


def connect(
    inside: Mapping[str, Node], outside: Mapping[str, Node], found: Mapping[Pair, Dependency]
) -> tuple[list[Node], list[Link]]:
    """The mappings have the nodes under the names that the dependencies know them by."""
    nodes: dict[_Key, Node] = {("inside", name): node for name, node in inside.items()}

    def key_of(name: str, side: Side) -> _Key:
        if name in inside:
            return "inside", name
        if (side, name) not in nodes:
            nodes[side, name] = outside[name].model_copy(update={"side": side})
        return side, name

    links = {
        (key_of(source, "users"), key_of(target, "used")): dependency
        for (source, target), dependency in found.items()
        if source in inside or target in inside
    }
    for source, target in links:
        nodes[source].uses += 1
        nodes[target].used_by += 1
    drawn, undrawn = _choose(nodes, links)
    among = {pair: d for pair, d in found.items() if all(("inside", n) in drawn for n in pair)}
    ranks = {("inside", name): rank for rank, name in enumerate(top_down(among))}
    order = sorted(drawn, key=lambda key: ranks.get(key, len(ranks)))
    places = {key: place for place, key in enumerate(order)}
    shown = [nodes[key] for key in order]
    for side, keys in undrawn.items():
        places |= dict.fromkeys(keys, len(shown))
        lines = sum(nodes[key].lines for key in keys)
        shown.append(Node(name="", kind="more", side=side, count=len(keys), lines=lines))
    listed = [nodes[key] for keys in undrawn.values() for key in keys]
    shown += [node.model_copy(update={"is_drawn": False, "cells": []}) for node in listed]
    within = {pair: d for pair, d in found.items() if all(name in inside for name in pair)}
    closing = {
        (places["inside", source], places["inside", target])
        for source, target in _in_cycles(within) & among.keys()
        if ranks["inside", source] > ranks["inside", target]
    }
    return shown, _summed(links, places, closing)


def _choose(
    nodes: Mapping[_Key, Node], links: Mapping[tuple[_Key, _Key], Dependency]
) -> tuple[list[_Key], dict[Side, list[_Key]]]:
    """Those to draw, and each side's others. A small node that is much used earns its place."""
    strengths = Counter[_Key]()
    for pair, dependency in links.items():
        strengths.update(dict.fromkeys(pair, dependency.strength))
    all_lines, all_strength = (
        sum(node.lines for node in nodes.values()) or 1,
        strengths.total() or 1,
    )

    def rank(key: _Key) -> tuple[float, _Key]:
        return -nodes[key].lines / all_lines - strengths[key] / all_strength, key

    drawn, undrawn = [], {}
    for side, keys in grouped((key[0], key) for key in sorted(nodes, key=rank)).items():
        most = _MOST_DRAWN[side]
        # One more takes no more room than the note that it is left out.
        if len(keys) > most + 1:
            undrawn[side] = keys[most:]
        drawn += keys[:most] if side in undrawn else keys
    return drawn, undrawn


def _in_cycles(found: Mapping[Pair, Dependency]) -> set[Pair]:
    groups = {name: loop[0] for members, loop in cycles(found, set()) for name in members}
    return {
        (source, target)
        for (source, target), dependency in found.items()
        if dependency.is_firm and source in groups and groups[source] == groups.get(target)
    }


def _summed(
    links: Mapping[tuple[_Key, _Key], Dependency],
    places: Mapping[_Key, int],
    closing: set[tuple[int, int]],
) -> list[Link]:
    """Strongest first."""
    merged: defaultdict[tuple[int, int], list[Dependency]] = defaultdict(list)
    for (source, target), dependency in links.items():
        merged[places[source], places[target]].append(dependency)
    summed = [
        Link(
            source=source,
            target=target,
            strength=sum(each.strength for each in dependencies),
            confidence=min(each.reason for each in dependencies).confidence,
            closes_cycle=(source, target) in closing,
        )
        for (source, target), dependencies in merged.items()
        if source != target
    ]
    return sorted(summed, key=lambda link: (-link.strength, link.source, link.target))
