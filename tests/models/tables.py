"""A Model2Vec model of four tokens, small enough to work out by hand."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

TABLE = np.array([[9, 9, 9], [3, 0, 0], [0, 4, 0], [0, 0, 5]], np.float32)


def write_table(folder, config=None, **tensors):
    folder.mkdir(parents=True, exist_ok=True)
    vocabulary = {"[UNK]": 0, "parse": 1, "retry": 2, "cache": 3}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.enable_padding(pad_id=3, pad_token="cache")
    tokenizer.save(str(folder / "tokenizer.json"))
    save_file(tensors or {"embeddings": TABLE}, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config or {}))
    return folder
