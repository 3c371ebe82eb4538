"""Which models the settings ask for, beside the bundled one."""

from symscout.core.settings import Settings
from symscout.models.interface import ModelChoice


def embedder_choice(settings: Settings) -> ModelChoice | None:
    backend, model = settings.embeddings_backend, settings.embeddings_model
    if backend == "none" or (backend == "static" and not model):
        return None
    device, dimensions = settings.embeddings_device, settings.embeddings_dimensions
    return ModelChoice(backend, model, device, settings.models_folder, dimensions)


def reranker_choice(settings: Settings) -> ModelChoice:
    """It runs where the embedder does, if that is a back end that can rerank."""
    can_rerank = settings.embeddings_backend in ("llamacpp", "sentence-transformers")
    model, device = settings.reranker_model, settings.embeddings_device
    return ModelChoice(
        settings.embeddings_backend * can_rerank, model, device, settings.models_folder
    )


def generator_choice(settings: Settings) -> ModelChoice:
    model, device = settings.descriptions_model, settings.embeddings_device
    return ModelChoice("llamacpp", model, device, settings.models_folder)
