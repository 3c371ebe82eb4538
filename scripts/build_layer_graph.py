"""Write the ONNX graph that the built-in transformer runs on: one BERT layer, without weights."""

from pathlib import Path

import onnx
from onnx import TensorProto, helper

GRAPH_FILE = Path(__file__).parents[1] / "src/symscout/models/onnx/layer.onnx"
WIDTH, INNER_WIDTH, HEADS, EPSILON = 384, 1536, 12, 1e-12

_RUNTIME = "com.microsoft"
_RUNTIME_OPERATORS = ("BiasGelu", "DynamicQuantizeMatMul", "MultiHeadAttention")


class _Builder:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[TensorProto] = []

    def node(self, operator: str, *inputs: str, **attributes: object) -> str:
        output = f"{operator}-{len(self.nodes)}"
        domain = _RUNTIME if operator in _RUNTIME_OPERATORS else None
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output

    def weight(self, name: str, *shape: int, kind: int = TensorProto.FLOAT) -> str:
        # The runtime takes a weight from its caller only if the graph says that it lies elsewhere.
        tensor = TensorProto(name=name, dims=shape, data_type=kind)
        tensor.data_location = TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value="given-by-the-caller")
        self.weights.append(tensor)
        return name

    def product(self, name: str, source: str, inputs: int, outputs: int, bias: str = "") -> str:
        matrix = self.weight(f"{name}.weight", inputs, outputs, kind=TensorProto.INT8)
        scale = self.weight(f"{name}.scale", outputs)
        return self.node("DynamicQuantizeMatMul", source, matrix, scale, "", bias)

    def dense(self, name: str, source: str) -> str:
        return self.product(name, source, WIDTH, WIDTH, self.weight(f"{name}.bias", WIDTH))

    def product_by_rows(self, name: str, source: str, inputs: int, outputs: int) -> str:
        """The runtime quantises all tokens by one scale, and some are fifty times the others."""
        highest = self.node("ReduceMax", self.node("Abs", source), axes=[-1])
        product = self.product(name, self.node("Div", source, highest), inputs, outputs)
        return self.node("Mul", product, highest)

    def normalised(self, name: str, source: str, residual: str) -> str:
        gain, bias = self.weight(f"{name}.weight", WIDTH), self.weight(f"{name}.bias", WIDTH)
        total = self.node("Add", source, residual)
        return self.node("LayerNormalization", total, gain, bias, epsilon=EPSILON)


def layer_graph() -> bytes:
    """`rows` attend to `tokens`. They differ only in the last layer, where one row is wanted."""
    build = _Builder()
    query = build.dense("attention.self.query", "rows")
    key, value = (build.dense(f"attention.self.{name}", "tokens") for name in ("key", "value"))
    mixed = build.node("MultiHeadAttention", query, key, value, num_heads=HEADS)
    attended = build.dense("attention.output.dense", mixed)
    attended = build.normalised("attention.output.LayerNorm", attended, "rows")

    inner = build.product_by_rows("intermediate.dense", attended, WIDTH, INNER_WIDTH)
    inner = build.node("BiasGelu", inner, build.weight("intermediate.dense.bias", INNER_WIDTH))
    outer = build.product_by_rows("output.dense", inner, INNER_WIDTH, WIDTH)
    outer = build.node("Add", outer, build.weight("output.dense.bias", WIDTH))
    result = build.normalised("output.LayerNorm", outer, attended)

    def states(name: str, length: str) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, length, WIDTH])

    inputs, outputs = (
        [states("rows", "wanted"), states("tokens", "length")],
        [states(result, "wanted")],
    )
    graph = helper.make_graph(build.nodes, "layer", inputs, outputs, build.weights)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    return helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()


if __name__ == "__main__":
    GRAPH_FILE.write_bytes(layer_graph())
