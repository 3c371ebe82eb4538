"""Model2Vec folders, as an embedder."""

import re

import numpy as np
import pytest

from symscout.core.errors import SymscoutError
from symscout.models.interface import ModelChoice
from symscout.models.loading import load_embedder
from tests.models.tables import TABLE, write_table


@pytest.fixture
def load(tmp_path):
    def load(config=None, dimensions=0, **tensors):
        folder = write_table(tmp_path / "My table", config, **tensors)
        return load_embedder(ModelChoice("static", str(folder), "auto", tmp_path, dimensions))

    return load


@pytest.mark.parametrize(
    "tensors",
    [
        {"embeddings": TABLE},
        {"embeddings": TABLE.astype(np.float16)},
        {"embeddings": (TABLE * 14).astype(np.int8)},
        {"embedding.weight": TABLE},
        {"embeddings": np.sign(TABLE), "weights": np.array([9.0, 3, 4, 5])},
        {
            "embeddings": np.eye(3, dtype=np.float32)[[1, 2, 0]].copy(),
            "mapping": np.array([0, 2, 0, 1]),
            "weights": np.array([9.0, 3, 4, 5]),
        },
    ],
)
def test_a_vector_is_the_mean_of_the_known_tokens(load, tensors):
    vectors = load(**tensors).embed_documents(["parse retry unheard", "retry", "unheard", ""])
    assert vectors.dtype == np.float32
    assert vectors == pytest.approx(np.array([[0.6, 0.8, 0], [0, 1, 0], [0, 0, 0], [0, 0, 0]]))


def test_no_texts_give_no_vectors(load):
    assert load().embed_documents([]).shape == (0, 3)


def test_the_length_limit_is_the_models(load):
    assert list(load({"max_length": 1}).embed_query("parse retry")) == [1, 0, 0]
    assert load({"max_length": None}).embed_query("? " * 2000 + "retry")[1] == 1


def test_vectors_are_cut_only_if_the_model_allows_it(load):
    assert list(load({"apply_pca": 3}, 2).embed_query("parse cache")) == [1, 0]
    with pytest.raises(SymscoutError, match="not known to work with its vectors cut"):
        load(dimensions=2)
    with pytest.raises(SymscoutError, match="has 3 dimensions, not 4"):
        load({"apply_pca": 3}, 4)


def test_the_space_changes_whenever_the_vectors_would(load):
    changes = [
        {},
        {"embeddings": TABLE + 1},
        {"config": {"max_length": 1}},
        {"config": {"apply_pca": 3}, "dimensions": 2},
    ]
    spaces = [load(**change).space for change in changes]
    assert len(set(spaces)) == len(changes)
    assert load().space == spaces[0]
    assert re.fullmatch("my-table-3-[0-9a-f]{12}", spaces[0])


@pytest.mark.parametrize(
    ("tensors", "message"),
    [
        ({"encoder.weight": TABLE}, "is not a Model2Vec model"),
        ({"embeddings": TABLE[:3]}, "its tokenizer does not match its table"),
        ({"embeddings": TABLE, "mapping": np.arange(1, 5)}, "does not match its table"),
        ({"embeddings": TABLE * np.nan}, "not finite"),
    ],
)
def test_an_unusable_table_is_refused(load, tensors, message):
    with pytest.raises(SymscoutError, match=message):
        load(**tensors).embed_query("parse")
