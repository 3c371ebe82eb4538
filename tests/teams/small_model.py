"""A transformer of one layer with random weights, so that these tests download nothing."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

from symscout.models.onnx.encoder import SHAPE

_WIDTH, _INNER = SHAPE["hidden_size"], SHAPE["intermediate_size"]
_MATRICES = {
    **{f"attention.self.{name}": (_WIDTH, _WIDTH) for name in ("query", "key", "value")},
    "attention.output.dense": (_WIDTH, _WIDTH),
    "intermediate.dense": (_INNER, _WIDTH),
    "output.dense": (_WIDTH, _INNER),
}


def write_small_model(folder):
    letters = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({letter: n for n, letter in enumerate(letters)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel()
    tokenizer.save(str(folder / "tokenizer.json"))

    tables = {"word": len(letters), "position": 512, "token_type": 1}
    shapes = {f"embeddings.{name}_embeddings.weight": (n, _WIDTH) for name, n in tables.items()}
    for name, shape in _MATRICES.items():
        shapes[f"encoder.layer.0.{name}.weight"] = shape
        shapes[f"encoder.layer.0.{name}.bias"] = shape[:1]
    for name in ("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"):
        shapes[f"{name}.LayerNorm.weight"] = shapes[f"{name}.LayerNorm.bias"] = (_WIDTH,)
    normal = np.random.default_rng(0).standard_normal
    weights = {name: normal(shape, np.float32) / 8 for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
    config = {"model_type": "bert", "hidden_act": "gelu", "num_hidden_layers": 1, **SHAPE}
    (folder / "config.json").write_text(json.dumps(config))
    return folder
