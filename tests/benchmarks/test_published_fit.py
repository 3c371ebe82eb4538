"""Fitting the weights that choose among published repositories."""

import numpy as np

from benchmarks.published_fit import fit
from symscout.multirepo.published.summary import Summary, hashes_of, packed_rows


def summary(term):
    rows = packed_rows(np.ones(1), np.ones(1), np.ones(1))
    return Summary(1, hashes_of([term]), rows, "", np.empty((0, 1), np.int8))


def test_a_measure_gains_weight_only_if_it_foretells_the_leader():
    summaries = {"a": summary("cart"), "b": summary("road")}
    right = fit(summaries, {"cart": ["a"], "road": ["b"], "nothing": []})
    wrong = fit(summaries, {"cart": ["b"], "road": ["a"]})
    assert right["best_files"] > 0 > wrong["best_files"]
    assert right["meaning"] == 0
