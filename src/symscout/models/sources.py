"""Which model and back end a choice means. Nothing here downloads or loads one."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from symscout.models.hub import is_hub_name
from symscout.models.interface import ModelChoice, model_unavailable
from symscout.models.presets import (
    LLAMA,
    PRESETS,
    TORCH,
    Role,
    naming_hint,
    preset_named,
    usual_preset,
)

# The extra that each back end needs, and the module that it brings.
EXTRAS = {LLAMA: ("llama", "llama_cpp"), TORCH: ("torch", "sentence_transformers")}


@dataclass(frozen=True)
class Source:
    name: str
    backend: str
    # A hub name or an absolute path.
    origin: str


def is_installed(backend: str) -> bool:
    return backend not in EXTRAS or find_spec(EXTRAS[backend][1]) is not None


def install_hint(backend: str) -> str:
    return f"Install it with `pip install 'symscout[{EXTRAS[backend][0]}]'`."


def best_backend(able: list[str], preferred: str) -> str:
    """The preferred one if it is able, else the first that is installed."""
    return preferred if preferred in able else next(filter(is_installed, able), able[0])


def resolve(choice: ModelChoice, role: Role) -> Source:
    backend = choice.backend
    if role == "reranker":
        backend = best_backend(_able_to_rerank(choice.model), backend)
    preset = preset_named(choice.model) if choice.model else usual_preset(role, backend)
    if preset is None:
        return _unlisted(choice.model, backend)
    if preset.role != role:
        others = ", ".join(each.name for each in PRESETS if each.role == role)
        raise model_unavailable(f"{preset.name} is no {role}.", f"Choose from {others}.")
    if (build := preset.build_for(backend)) is None:
        hint = f"Set embeddings_backend to {' or '.join(b.backend for b in preset.builds)}."
        raise model_unavailable(f"The preset {preset.name} does not run on {backend}.", hint)
    return Source(preset.name, backend, build.hub_name)


def _unlisted(model: str, backend: str) -> Source:
    if Path(model).is_absolute():
        return Source(Path(model).name, backend, model)
    if not is_hub_name(model):
        hint = "Give a preset from `symscout models`, owner/model or an absolute path."
        raise model_unavailable(f"Unknown model {model!r:.100}.", naming_hint(model, hint))
    # Going by the name spares a large download that the back end could not read.
    if backend == LLAMA and not _names_gguf(model):
        hint = "Name one as owner/model/file.gguf."
        raise model_unavailable(f"{LLAMA} needs a GGUF file, and {model} names none.", hint)
    if backend != LLAMA and _names_gguf(model):
        hint = f"Set embeddings_backend to {LLAMA}."
        raise model_unavailable(f"{model} is a GGUF, which {backend} cannot run.", hint)
    return Source(model, backend, model)


def _names_gguf(model: str) -> bool:
    return "gguf" in model.lower()


def _able_to_rerank(model: str) -> list[str]:
    if not model:
        return [TORCH, LLAMA]
    if preset := preset_named(model):
        return [build.backend for build in preset.builds]
    if Path(model).is_absolute():
        return [TORCH] if any(Path(model).glob("*.safetensors")) else [LLAMA]
    return [LLAMA] if _names_gguf(model) else [TORCH]
