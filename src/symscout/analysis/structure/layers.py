"""An order of modules in which each comes before those that it depends on, where cycles allow."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from symscout.analysis.structure.dependencies import Dependency, Pair

# A test's or a guessed dependency gives way to any firm one.
_LOOSE = 0.001


def top_down(found: Mapping[Pair, Dependency]) -> list[str]:
    """Only dependencies in a cycle point backward, and they are as weak as a local search finds.

    It is meant for the few dozen modules of a picture: its time is cubic in their number.
    """
    import networkx as nx

    graph = nx.DiGraph(sorted(found))
    levels = _levels(sorted(graph), found)
    weights = {pair: d.strength * (1 if d.is_firm else _LOOSE) for pair, d in found.items()}
    for members in list(nx.strongly_connected_components(graph)):
        order = _sifted(sorted(members, key=lambda name: (levels[name], name)), weights)
        graph.remove_edges_from((a, b) for place, a in enumerate(order) for b in order[:place])
    return list(nx.lexicographical_topological_sort(graph, lambda name: (levels[name], name)))


def _levels(names: Sequence[str], found: Mapping[Pair, Dependency]) -> dict[str, float]:
    """The depths that best put each dependency one step down, by least squares."""
    places = {name: place for place, name in enumerate(names)}
    weights = np.zeros((len(names), len(names)))
    for (source, target), dependency in found.items():
        weights[places[source], places[target]] = math.log2(1 + dependency.strength)
    into, out = weights.sum(axis=0), weights.sum(axis=1)
    levels = np.linalg.pinv(np.diag(into + out) - weights - weights.T, 1e-9) @ (into - out)
    # Rounded, so that equal levels are ordered by name on every machine.
    return dict(zip(names, levels.round(6).tolist(), strict=True))


def _sifted(order: list[str], weights: Mapping[Pair, float]) -> list[str]:
    """Move each name to where the least weight points backward, until no move helps."""
    for _ in range(len(order)):
        before = order[:]
        for name in before:
            place = order.index(name)
            order.remove(name)
            passing = (weights.get((name, o), 0) - weights.get((o, name), 0) for o in order)
            costs = np.cumsum([0, *passing]).round(6)
            order.insert(place if costs[place] == costs.min() else int(costs.argmin()), name)
        if order == before:
            break
    return order
