"""The same encoder on PyTorch, for a GPU, which has no use for the graph's quantised layers."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from symscout.models.interface import Vectors


class TorchEncoder:
    def __init__(self, folder: Path, device: str, *, pools_mean: bool) -> None:
        from transformers import AutoModel
        from transformers.utils import logging

        logging.disable_progress_bar()
        safe = {"local_files_only": True, "trust_remote_code": False, "use_safetensors": True}
        # Otherwise the library may download code for its layers.
        safe["use_kernels"] = False
        model = AutoModel.from_pretrained(folder, dtype="float32", add_pooling_layer=False, **safe)
        self._model, self._device, self._pools_mean = model.to(device), device, pools_mean

    def encode(self, texts: Sequence[Sequence[int]]) -> Vectors:
        import torch

        lengths = np.array([len(ids) for ids in texts])
        is_token = np.arange(lengths.max()) < lengths[:, None]
        padded = np.full(is_token.shape, self._model.config.pad_token_id, np.int64)
        padded[is_token] = np.concatenate(texts)
        ids, mask = (torch.from_numpy(each).to(self._device) for each in (padded, is_token))
        with torch.inference_mode():
            states = self._model(input_ids=ids, attention_mask=mask).last_hidden_state
            if self._pools_mean:
                pooled = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
            else:
                pooled = states[:, 0]
        return np.asarray(pooled.cpu().numpy(), np.float32)
