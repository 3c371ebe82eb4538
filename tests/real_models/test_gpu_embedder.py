"""The default transformer on PyTorch, as `fleet index` runs it on a GPU. This takes a GPU if
there is one, and otherwise runs the same code on the CPU."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from symscout.models import default_model
from symscout.models.interface import ModelChoice
from symscout.models.loading import load_embedder, load_gpu_embedder


def test_its_vectors_can_stand_in_for_the_quantised_ones(model_folder):
    choice = ModelChoice("onnx", default_model.NAME, "auto", model_folder, is_default=True)
    choice = replace(choice, local_copy=model_folder)
    usual, other = load_embedder(choice), load_gpu_embedder(choice)
    # Of many lengths, so that most of a batch is padded.
    texts = [*Path(json.decoder.__file__).read_text().split("\n\n"), "", "<mask> 日本語"]
    expected, found = usual.embed_documents(texts), other.embed_documents(texts)
    assert other.space == usual.space
    assert np.sum(expected * found, axis=1).min() > 0.98
    assert not np.array_equal(expected, found)
