"""The PyTorch back end, with real models that are downloaded as a user's would be."""

import json
import shutil

import numpy as np
import pytest

from symscout.core.errors import SymscoutError
from symscout.models import hub
from symscout.models.interface import ModelChoice
from symscout.models.loading import load_embedder, load_reranker
from symscout.models.presets import TORCH
from tests.real_models.conftest import CACHE

GRANITE = "ibm-granite/granite-embedding-small-english-r2"
QUERY = "how is a failed request tried again"
CODE = [
    "def area(radius):\n    return math.pi * radius ** 2",
    'def retry(request):\n    """Send a failed request again, waiting longer each time."""',
    "def read_rows(path):\n    return list(csv.reader(open(path)))",
]


def choose(model="", device="cpu", dimensions=0):
    return ModelChoice(TORCH, str(model), device, CACHE / "models", dimensions)


@pytest.fixture(scope="module")
def granite():
    return load_embedder(choose(device="auto"))


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(hub.download(GRANITE, CACHE / "models"), tmp_path / "mine")


def test_granite_finds_the_code_that_a_query_describes(granite):
    vectors = granite.embed_documents(CODE)
    assert (vectors.shape, vectors.dtype) == ((3, 384), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert np.argmax(vectors @ granite.embed_query(QUERY)) == 1
    assert granite.embed_documents(CODE[:1])[0] @ vectors[0] > 0.999
    assert granite.embed_documents([]).shape == (0, 384)


def test_a_local_folder_brings_its_own_card(granite, copy, capfd):
    def update(file, **values):
        old = json.loads((copy / file).read_text()) if (copy / file).exists() else {}
        (copy / file).write_text(json.dumps(old | values))

    update("config_sentence_transformers.json", prompts={"query": "find: "})
    update("sentence_bert_config.json", max_seq_length=16)
    update("config.json", is_matryoshka=True)
    mine = load_embedder(choose(copy, dimensions=64))
    start = granite.embed_query(f"find: {QUERY}")[:64]
    assert mine.embed_query(QUERY) @ start / np.linalg.norm(start) > 0.999
    one, other = mine.embed_documents(["word " * 20 + ending for ending in CODE[:2]])
    assert one == pytest.approx(other, abs=1e-5)
    assert capfd.readouterr() == ("", "")


def test_the_cross_encoder_gives_log_odds(capfd):
    reranker = load_reranker(choose())
    scores = reranker.score(QUERY, CODE)
    assert scores[1] > 0 > max(scores[0], scores[2])
    assert reranker.score(QUERY, ["word " * 2000]).shape == (1,)
    assert reranker.score(QUERY, []).shape == (0,)
    assert capfd.readouterr().out == ""


def test_an_embedder_is_refused_as_a_reranker():
    with pytest.raises(SymscoutError, match="is not a cross-encoder"):
        load_reranker(choose(GRANITE))


def test_damaged_weights_give_the_fix(copy):
    (copy / "model.safetensors").write_bytes(b"cut")
    with pytest.raises(SymscoutError, match="is a whole model"):
        load_embedder(choose(copy))


def test_a_models_own_code_is_never_run(copy):
    (copy / "own.py").write_text(f"open({str(copy / 'ran')!r}, 'w').close()")
    (copy / "modules.json").write_text('[{"idx": 0, "name": "0", "path": "", "type": "own.Model"}]')
    with pytest.raises(SymscoutError, match="never runs a model's own code"):
        load_embedder(choose(copy))
    assert not (copy / "ran").exists()


def test_an_absent_device_gives_the_fix():
    import torch

    device = "metal" if torch.cuda.is_available() else "cuda"
    with pytest.raises(SymscoutError, match=f"no {device} device. Set embeddings_device to auto"):
        load_embedder(choose(device=device))
