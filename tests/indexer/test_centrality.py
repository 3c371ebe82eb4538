"""PageRank over pairs of keys."""

import numpy as np
import pytest

from symscout.indexer.centrality import pagerank


def test_what_much_leans_on_ranks_highest_and_the_average_is_one():
    keys, ranks = pagerank(np.array([(7, 50), (9, 50), (9, 50), (30, 9)]))
    assert keys[np.argsort(-ranks)[:2]].tolist() == [50, 9]
    assert ranks.mean() == pytest.approx(1)


def test_no_edges_give_no_ranks():
    keys, ranks = pagerank(np.empty((0, 2), np.int64))
    assert len(keys) == len(ranks) == 0
