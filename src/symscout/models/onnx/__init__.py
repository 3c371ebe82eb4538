"""Small BERT embedders on ONNX Runtime, with 8-bit weights. Start at `embedder.py`.

`layer.onnx` is one layer without its weights, written by `scripts/build_layer_graph.py`. So a model
is read straight from its safetensors, and needs neither PyTorch nor an export. It may import the
rest of `models`, and `core`.
"""
