"""Which models the settings ask for, beside the bundled one."""

from symscout.core.settings import Settings
from symscout.models.interface import Choice


def embedder_choice(settings: Settings) -> Choice | None:
    backend, model = settings.embeddings_backend, settings.embeddings_model
    if backend == "none" or (backend == "static" and not model):
        return None
    device, dimensions = settings.embeddings_device, settings.embeddings_dimensions
    return Choice(backend, model, device, settings.models_folder, dimensions)


def reranker_choice(settings: Settings) -> Choice:
    """It runs where the embedder does, if that is a back end that can rerank."""
    can_rerank = settings.embeddings_backend in ("llamacpp", "sentence-transformers")
    model, device = settings.reranker_model, settings.embeddings_device
    return Choice(settings.embeddings_backend * can_rerank, model, device, settings.models_folder)


def generator_choice(settings: Settings) -> Choice:
    model, device = settings.descriptions_model, settings.embeddings_device
    return Choice("llamacpp", model, device, settings.models_folder)
