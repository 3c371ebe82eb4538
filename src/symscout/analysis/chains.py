"""The shortest chains of calls between symbols."""

from itertools import islice, pairwise

from symscout.core.symbols import Symbol
from symscout.view.walk import Link, Walker

# Equally short chains can be exponentially many.
MOST_CHAINS = 10_000
# Further from both ends than this, some guess would always join them.
_MOST_HOPS_TO_GUESS = 2
_START, _END = "start", "end"


def shortest_chains(
    walker: Walker, sources: list[Symbol], targets: list[Symbol], most_hops: int, *, callbacks: bool
) -> list[list[Link]]:
    """The shortest chains, surest first. From a symbol to itself they are its recursions."""
    links = _links_between(walker, sources, targets, most_hops, callbacks)
    if not links:
        return []
    import networkx as nx

    firsts, lasts = {symbol.key for symbol in sources}, {symbol.key for symbol in targets}
    graph = nx.DiGraph()
    for link in links:
        # A chain starts with a call out of a source, and ends with the first call of a target.
        tail = (_START, link.source.key) if link.source.key in firsts else link.source.key
        head = (_END, link.target.key) if link.target.key in lasts else link.target.key
        graph.add_edge(tail, head, link=link)
    graph.add_edges_from((_START, (_START, symbol.key)) for symbol in sources)
    graph.add_edges_from(((_END, symbol.key), _END) for symbol in targets)
    chains = [
        [graph.edges[pair]["link"] for pair in pairwise(nodes[1:-1])]
        for nodes in islice(nx.all_shortest_paths(graph, _START, _END), MOST_CHAINS)
    ]
    return sorted(chains, key=_rank)


def chain_with_one_guess(
    sure: Walker, guessing: Walker, sources: list[Symbol], targets: list[Symbol], most_hops: int
) -> list[Link] | None:
    """The shortest chain that is resolved but for one call, which matches only by name."""
    ahead = _routes(sure, sources, most_hops - 1, backward=False)
    behind = _routes(sure, targets, most_hops - 1, backward=True)
    bridges = guessing.calls(guessing.nodes(ahead), backward=False, callbacks=False)
    chains = [
        [*ahead[link.source.key], link, *reversed(behind[link.target.key])]
        for link in bridges
        if link.target.key in behind
    ]
    best = min(chains, key=lambda chain: (len(chain), _rank(chain)), default=None)
    return best if best and len(best) <= most_hops else None


def _routes(
    walker: Walker, roots: list[Symbol], most_hops: int, *, backward: bool
) -> dict[int, list[Link]]:
    """For each symbol near the roots, the links that lead to it."""
    routes: dict[int, list[Link]] = {symbol.key: [] for symbol in roots}
    level = roots
    for _ in range(min(most_hops, _MOST_HOPS_TO_GUESS)):
        links, level = walker.calls(level, backward=backward, callbacks=False), []
        for link in links:
            near, far = link.ends(backward=backward)
            if far.key not in routes and not far.is_test:
                routes[far.key] = [*routes[near.key], link]
                level.append(far)
    return routes


def _rank(chain: list[Link]) -> tuple[object, ...]:
    return (
        sum(link.source.is_test for link in chain),
        sorted(link.reason.confidence * -1 for link in chain)[::-1],
        [(link.source.path, link.line, link.target.id) for link in chain],
    )


def _links_between(
    walker: Walker, sources: list[Symbol], targets: list[Symbol], most_hops: int, callbacks: bool
) -> list[Link]:
    """Search from both ends, always the narrower, until they meet; empty if they do not."""
    levels = {False: sources, True: targets}
    seen = {backward: {symbol.key for symbol in level} for backward, level in levels.items()}
    found: list[Link] = []
    for _ in range(most_hops):
        backward = len(levels[True]) < len(levels[False])
        links = walker.calls(levels[backward], backward=backward, callbacks=callbacks)
        found += links
        reached = {far.key: far for _, far in (link.ends(backward=backward) for link in links)}
        if reached.keys() & seen[not backward]:
            return found
        levels[backward] = [far for key, far in reached.items() if key not in seen[backward]]
        seen[backward] |= reached.keys()
        if not levels[backward]:
            break
    return []
