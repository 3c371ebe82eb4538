"""From token ids to one vector for each text."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from symscout.models.interface import Vectors
from symscout.models.weights import TensorFile, as_floats

# The shape that `layer.onnx` is written for. A model may have any number of such layers.
SHAPE = {"hidden_size": 384, "intermediate_size": 1536, "num_attention_heads": 12}
_GRAPH_FILE = Path(__file__).with_name("layer.onnx")
# With weights of a whole byte, sums overflow on x86 processors that lack VNNI.
_LARGEST_WEIGHT = 63


class Encoder:
    """Threads may share it. A text's vector does not depend on the texts beside it."""

    def __init__(self, weights: Path, config: Mapping[str, Any], *, pools_mean: bool) -> None:
        tensors = TensorFile(weights)
        self._pools_mean = pools_mean
        self._words = tensors["embeddings.word_embeddings.weight"]
        # RoBERTa numbers its positions from after its padding token.
        first = config["pad_token_id"] + 1 if "roberta" in config["model_type"] else 0
        self._positions = as_floats(tensors["embeddings.position_embeddings.weight"][first:])
        self._positions += as_floats(tensors["embeddings.token_type_embeddings.weight"][0])
        self._gain = as_floats(tensors["embeddings.LayerNorm.weight"])
        self._bias = as_floats(tensors["embeddings.LayerNorm.bias"])
        self._layers = [
            _layer(_layer_weights(tensors, f"encoder.layer.{number}."))
            for number in range(config["num_hidden_layers"])
        ]

    def encode(self, texts: Sequence[Sequence[int]]) -> Vectors:
        # A layer at a time, so that its weights stay in the processor's cache.
        states = [self._first_states(ids) for ids in texts]
        for layer in self._layers:
            wanted = 1 if layer is self._layers[-1] and not self._pools_mean else None
            states = [layer.run(None, {"rows": s[:, :wanted], "tokens": s})[0] for s in states]
        return np.array([each[0].mean(axis=0) for each in states], np.float32)

    def _first_states(self, ids: Sequence[int]) -> Vectors:
        states = as_floats(self._words[ids]) + self._positions[: len(ids)]
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt((states * states).mean(axis=1, keepdims=True) + 1e-12)
        return np.asarray(states * self._gain + self._bias)[None]


def _layer_weights(tensors: TensorFile, prefix: str) -> dict[str, NDArray[Any]]:
    """By their names in the graph. A matrix is quantised, with a scale for each output."""
    weights: dict[str, NDArray[Any]] = {}
    for name in (name.removeprefix(prefix) for name in tensors.names if name.startswith(prefix)):
        weights[name] = values = as_floats(tensors[prefix + name])
        if values.ndim == 2:
            # In place, since fresh memory costs more than the arithmetic.
            largest = np.maximum(values.max(axis=1), -values.min(axis=1))
            scale = np.maximum(largest, 1e-12) / _LARGEST_WEIGHT
            values /= scale[:, None]
            weights[name] = np.ascontiguousarray(np.rint(values, out=values).astype(np.int8).T)
            weights[name.replace(".weight", ".scale")] = scale
    return weights


def _layer(weights: Mapping[str, NDArray[Any]]) -> Any:
    # The runtime reports its use to Microsoft unless this is set before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Texts are too short to share among threads, so each thread takes texts of its own.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(each) for each in weights.values()]
    options.add_external_initializers(list(weights), values)
    return onnxruntime.InferenceSession(
        _GRAPH_FILE.read_bytes(), options, providers=["CPUExecutionProvider"]
    )
