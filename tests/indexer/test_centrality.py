"""PageRank over pairs of keys."""

import networkx as nx
import numpy as np
import pytest

from symscout.indexer.centrality import pagerank


def test_the_most_used_symbol_ranks_highest_and_the_average_is_one():
    keys, ranks = pagerank(np.array([(7, 50), (9, 50), (9, 50), (30, 9)]))
    assert keys[np.argsort(-ranks)[:2]].tolist() == [50, 9]
    assert ranks.mean() == pytest.approx(1)


@pytest.mark.parametrize(("symbols", "edges"), [(1, 1), (5, 40), (300, 200), (300, 3000)])
def test_ranks_equal_those_of_networkx(symbols, edges):
    # Among these are repeated edges, recursion, and symbols that use nothing.
    pairs = np.random.default_rng(0).integers(symbols, size=(edges, 2)) << 32
    expected = nx.pagerank(nx.from_edgelist(pairs.tolist(), nx.DiGraph), tol=1e-8, max_iter=200)
    keys, ranks = pagerank(pairs)
    assert dict(zip(keys.tolist(), ranks / len(keys), strict=True)) == pytest.approx(
        expected, rel=1e-12
    )


def test_no_edges_give_no_ranks():
    keys, ranks = pagerank(np.empty((0, 2), np.int64))
    assert len(keys) == len(ranks) == 0
