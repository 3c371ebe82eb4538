"""PageRank, against a reference."""

import networkx as nx
import numpy as np
import pytest

from symscout.graph.centrality import pagerank


def test_ranks_are_those_of_networkx():
    # Some pairs repeat, and the keys from 40 up use nothing.
    pairs = np.random.default_rng(1).integers(0, (40, 60), (300, 2)) * 7
    expected = nx.pagerank(nx.DiGraph(pairs.tolist()), tol=1e-12, max_iter=500)
    keys, ranks = pagerank(pairs)
    assert keys.tolist() == sorted(expected)
    assert ranks == pytest.approx([expected[key] * len(keys) for key in keys], abs=1e-4)


def test_no_edges_give_no_ranks():
    keys, ranks = pagerank(np.empty((0, 2), np.int64))
    assert len(keys) == len(ranks) == 0
