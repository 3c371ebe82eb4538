"""From token ids to one vector for each text."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
from numpy.typing import NDArray

from symscout.models.interface import Vectors

# The shape that `layer.onnx` is written for. A model may have any number of such layers.
SHAPE = {"hidden_size": 384, "intermediate_size": 1536, "num_attention_heads": 12}
_GRAPH_FILE = Path(__file__).with_name("layer.onnx")
_NUMBER_TYPES = {"BF16": np.uint16, "F16": np.float16, "F32": np.float32}
# With weights of a whole byte, sums overflow on x86 processors that lack VNNI.
_LARGEST_WEIGHT = 63


class Encoder:
    """Threads may share it. A text's vector does not depend on the texts beside it."""

    def __init__(self, weights: bytes, config: Mapping[str, Any], *, pools_mean: bool) -> None:
        tensors = {
            name: np.frombuffer(each["data"], _NUMBER_TYPES[each["dtype"]]).reshape(each["shape"])
            for name, each in safetensors.deserialize(weights)  # type: ignore[no-untyped-call]
            if each["dtype"] in _NUMBER_TYPES
        }
        self._pools_mean = pools_mean
        self._words = tensors["embeddings.word_embeddings.weight"]
        # RoBERTa numbers its positions from after its padding token.
        first = config["pad_token_id"] + 1 if "roberta" in config["model_type"] else 0
        self._positions = _floats(tensors["embeddings.position_embeddings.weight"][first:])
        self._positions += _floats(tensors["embeddings.token_type_embeddings.weight"][0])
        self._gain = _floats(tensors["embeddings.LayerNorm.weight"])
        self._bias = _floats(tensors["embeddings.LayerNorm.bias"])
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
        states = _floats(self._words[ids]) + self._positions[: len(ids)]
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt((states * states).mean(axis=1, keepdims=True) + 1e-12)
        return np.asarray(states * self._gain + self._bias)[None]


def _floats(tensor: NDArray[Any]) -> Vectors:
    # NumPy has no bfloat16, which is the upper half of a float32.
    if tensor.dtype == np.uint16:
        return (tensor.astype(np.uint32) << 16).view(np.float32)
    return tensor.astype(np.float32)


def _layer_weights(tensors: Mapping[str, NDArray[Any]], prefix: str) -> dict[str, NDArray[Any]]:
    """By their names in the graph. A matrix is quantised, with a scale for each output."""
    weights: dict[str, NDArray[Any]] = {}
    for name in (name.removeprefix(prefix) for name in tensors if name.startswith(prefix)):
        weights[name] = values = _floats(tensors[prefix + name])
        if values.ndim == 2:
            scale = np.maximum(np.abs(values).max(axis=1), 1e-12) / _LARGEST_WEIGHT
            weights[name] = np.ascontiguousarray(np.rint(values / scale[:, None]).astype(np.int8).T)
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
