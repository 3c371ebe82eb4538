"""The ONNX back end, with the real default transformer."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest
import safetensors
from tokenizers import Tokenizer

from scripts.build_layer_graph import GRAPH_FILE, layer_graph
from symscout import SymscoutError
from symscout.models.card import Card
from symscout.models.interface import ModelChoice
from symscout.models.loading import load_embedder
from symscout.models.onnx.embedder import OnnxEmbedder

TEXTS = [
    "retry a request that has failed",
    "draw a pie chart",
    "",
    "日本語 <mask> </s>",
    "word " * 900,
]


@pytest.fixture(scope="module")
def embedder(model_folder):
    choice = ModelChoice("onnx", "", "auto", model_folder)
    return OnnxEmbedder(model_folder, "granite", Card(pooling="cls"), choice)


def exact_vector(folder, text):
    """RoBERTa as its paper has it, in full precision."""
    weights = {
        name: (np.frombuffer(each["data"], np.uint16).astype(np.uint32) << 16)
        .view(np.float32)
        .reshape(each["shape"])
        for name, each in safetensors.deserialize((folder / "model.safetensors").read_bytes())
    }

    def dense(name, x):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(name, x):
        x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    ids = Tokenizer.from_file(str(folder / "tokenizer.json")).encode(text).ids
    tables = {"word": ids, "position": range(2, len(ids) + 2), "token_type": [0]}
    x = norm(
        "embeddings",
        sum(weights[f"embeddings.{t}_embeddings.weight"][i] for t, i in tables.items()),
    )
    for layer in (f"encoder.layer.{number}" for number in range(6)):
        q, k, v = (
            dense(f"{layer}.attention.self.{name}", x).reshape(-1, 12, 32).swapaxes(0, 1)
            for name in ("query", "key", "value")
        )
        odds = np.exp(q @ k.swapaxes(1, 2) / math.sqrt(32))
        mixed = (odds / odds.sum(2, keepdims=True) @ v).swapaxes(0, 1).reshape(-1, 384)
        x = norm(f"{layer}.attention.output", dense(f"{layer}.attention.output.dense", mixed) + x)
        inner = dense(f"{layer}.intermediate.dense", x)
        inner *= (1 + np.vectorize(math.erf, [np.float32])(inner / math.sqrt(2))) / 2
        x = norm(f"{layer}.output", dense(f"{layer}.output.dense", inner) + x)
    return x[0] / np.linalg.norm(x[0])


def test_the_shipped_graph_is_the_one_that_its_script_writes():
    assert GRAPH_FILE.read_bytes() == layer_graph()


def test_eight_bits_give_nearly_the_exact_vector(embedder, model_folder):
    assert embedder.embed_query(TEXTS[0]) @ exact_vector(model_folder, TEXTS[0]) > 0.99


def test_a_vector_does_not_depend_on_the_texts_beside_it(embedder):
    together = embedder.embed_documents(TEXTS)
    assert np.array_equal(together, [embedder.embed_documents([text])[0] for text in TEXTS])
    assert np.linalg.norm(together, axis=1) == pytest.approx(1, abs=1e-5)
    assert embedder.embed_documents([]).shape == (0, 384)


def test_a_model_of_another_shape_is_refused_with_the_fix(tmp_path):
    (tmp_path / "model.safetensors").touch()
    (tmp_path / "config.json").write_text('{"model_type": "bert", "hidden_size": 768}')
    with pytest.raises(SymscoutError, match=r"width 384.*sentence-transformers"):
        load_embedder(ModelChoice("onnx", str(tmp_path), "auto", tmp_path))


def test_the_runtime_keeps_no_identifier_for_its_telemetry(model_folder, tmp_path):
    program = (
        "import sys; from pathlib import Path; from symscout.models.loading import *\n"
        "load_embedder(ModelChoice('onnx', sys.argv[1], 'auto', Path())).embed_query('a')"
    )
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("ORT_", "XDG_"))}
    subprocess.run([sys.executable, "-c", program, model_folder], env=environment, check=True)
    assert not list((tmp_path / "user").iterdir())
