"""Vectors for comparing code with code: the bundled table's, with a model's beside them."""

import numpy as np

from symscout.models.card import unit_vectors
from symscout.models.interface import Vectors
from symscout.vectors.quantization import Rows
from symscout.vectors.vector_search import UnitVectors

# The mean of fewer vectors says more about those few than about code in general.
FEWEST_UNITS = 200
_SAMPLE = 4096


class CombinedVectors:
    """The cosine of two is the mean of the table's cosine and the model's.

    To a transformer all code is much alike, so what the repository's vectors share is taken off.
    That leaves unrelated code near zero, as the table has it, and one threshold serves both.
    """

    def __init__(self, table: UnitVectors, model: UnitVectors) -> None:
        self._table, self._model = table, model
        embedded = model.embedded
        # By key, so that the sample does not depend on the order in which files were indexed.
        sample = embedded[model.catalog.summary_keys[embedded].argsort()[:_SAMPLE]]
        self._mean = model.of_units(sample).mean(axis=0)

    def of_units(self, rows: Rows) -> Vectors:
        """A unit that the model has not read is compared by the table alone."""
        is_embedded = self._model.places[rows] >= 0
        own = (self._model.of_units(rows) - self._mean) * is_embedded[:, None]
        return _joined(self._table.of_units(rows), own)

    def of_text(self, by_table: Vectors, by_model: Vectors) -> Vectors:
        return _joined(by_table, by_model - self._mean)


def _joined(table: Vectors, model: Vectors) -> Vectors:
    both = np.concatenate([table, unit_vectors(model, model.shape[-1])], axis=-1)
    return unit_vectors(both, both.shape[-1])
