"""Which models the settings ask for, beside the bundled table."""

import os
from dataclasses import replace

from symscout.core.settings import Settings
from symscout.models import default_model
from symscout.models.interface import ModelChoice
from symscout.models.presets import LLAMA, ONNX, STATIC, TORCH, preset_named


def embedder_choice(settings: Settings) -> ModelChoice | None:
    """None if there is to be none, or if the default one cannot be had for now."""
    choice = wanted_embedder(settings)
    return (
        None if choice and choice.is_default and not default_model.is_obtainable(choice) else choice
    )


def wanted_embedder(settings: Settings) -> ModelChoice | None:
    backend: str = settings.embeddings_backend
    model = settings.embeddings_model
    if backend == "none" or (backend == STATIC and not model):
        return None
    if backend in ("auto", ONNX) and model in ("", default_model.NAME, default_model.HUB_NAME):
        choice = _choice(settings, ONNX, default_model.NAME)
        return replace(choice, is_default=True, local_copy=settings.default_model_folder)
    if backend == "auto":
        preset = preset_named(model)
        runs_on_onnx = preset is not None and preset.build_for(ONNX) is not None
        backend = ONNX if runs_on_onnx else STATIC
    return replace(_choice(settings, backend, model), dimensions=settings.embeddings_dimensions)


def reranker_choice(settings: Settings) -> ModelChoice:
    """It runs where the embedder does, if that is a back end that can rerank."""
    can_rerank = settings.embeddings_backend in (LLAMA, TORCH)
    return _choice(settings, settings.embeddings_backend * can_rerank, settings.reranker_model)


def generator_choice(settings: Settings) -> ModelChoice:
    return _choice(settings, LLAMA, settings.descriptions_model)


def _choice(settings: Settings, backend: str, model: str) -> ModelChoice:
    is_offline = os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE")
    may_download = settings.model_downloads and not is_offline
    device, folder = settings.embeddings_device, settings.models_folder
    return ModelChoice(backend, model, device, folder, may_download=may_download)
