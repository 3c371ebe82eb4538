"""From a choice to a loaded model: find its files, then call its back end."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from symscout.core.errors import SymscoutError, nearest
from symscout.models import hub, llama, model2vec, transformer
from symscout.models.card import Card, read_card
from symscout.models.interface import Choice, Embedder, Generator, Reranker, model_unavailable
from symscout.models.presets import (
    LLAMA,
    PRESETS,
    STATIC,
    TORCH,
    Role,
    preset_behind,
    preset_named,
    usual_preset,
)

# The extra that each back end needs, and the module that it brings.
_EXTRAS = {LLAMA: ("llama", "llama_cpp"), TORCH: ("torch", "sentence_transformers")}


@dataclass(frozen=True)
class Source:
    name: str
    backend: str
    # A hub name or an absolute path.
    origin: str


def load_embedder(choice: Choice) -> Embedder:
    source = resolve(choice, "embedder")
    with _files(source, choice) as path:
        card = _card(source, path)
        if source.backend == LLAMA:
            return llama.embedder(path, source.name, card, choice)
        if source.backend == STATIC:
            return model2vec.TableEmbedder(path, source.name, card, choice)
        return transformer.TransformerEmbedder(path, source.name, card, choice)


def load_reranker(choice: Choice) -> Reranker:
    source = resolve(choice, "reranker")
    with _files(source, choice) as path:
        if source.backend == LLAMA:
            return llama.reranker(path, source.name, choice)
        return transformer.TransformerReranker(path, source.name, choice)


def load_generator(choice: Choice) -> Generator:
    source = resolve(choice, "generator")
    with _files(source, choice) as path:
        return llama.generator(path, source.name, choice)


def is_installed(backend: str) -> bool:
    return backend not in _EXTRAS or find_spec(_EXTRAS[backend][1]) is not None


def best_backend(able: list[str], preferred: str) -> str:
    """The preferred one if it is able, else the first that is installed."""
    return preferred if preferred in able else next(filter(is_installed, able), able[0])


def resolve(choice: Choice, role: Role) -> Source:
    """Neither downloads nor loads anything."""
    backend = choice.backend
    if role == "reranker":
        backend = best_backend(_able_to_rerank(choice.model), backend)
    preset = preset_named(choice.model) if choice.model else usual_preset(role, backend)
    if preset is None:
        if Path(choice.model).is_absolute():
            return Source(Path(choice.model).name, backend, choice.model)
        if hub.is_hub_name(choice.model):
            return Source(choice.model, backend, choice.model)
        raise model_unavailable(f"Unknown model {choice.model!r:.100}.", naming_hint(choice.model))
    if preset.role != role:
        others = ", ".join(each.name for each in PRESETS if each.role == role)
        raise model_unavailable(f"{preset.name} is no {role}.", f"These are: {others}.")
    if (build := preset.build_for(backend)) is None:
        hint = f"Set embeddings_backend to {' or '.join(b.backend for b in preset.builds)}."
        raise model_unavailable(f"The preset {preset.name} does not run on {backend}.", hint)
    return Source(preset.name, backend, build.hub_name)


def naming_hint(model: str) -> str:
    if preset := preset_named(nearest(model, (each.name.lower() for each in PRESETS)) or ""):
        return f"Did you mean {preset.name!r}?"
    return "Give a preset from `symscout models`, a hub name (owner/model) or an absolute path."


def _able_to_rerank(model: str) -> list[str]:
    if not model:
        return [TORCH, LLAMA]
    if preset := preset_named(model):
        return [build.backend for build in preset.builds]
    path = Path(model)
    if path.is_absolute():
        return [TORCH] if any(path.glob("*.safetensors")) else [LLAMA]
    return [LLAMA] if "gguf" in model.lower() else [TORCH]


@contextmanager
def _files(source: Source, choice: Choice) -> Iterator[Path]:
    """The GGUF file or the model's folder. A failure to load it gets a message with the fix."""
    if not is_installed(source.backend):
        hint = f"Install it with `pip install 'symscout[{_EXTRAS[source.backend][0]}]'`."
        raise model_unavailable(f"{source.name} needs the {source.backend} back end.", hint)
    is_local = Path(source.origin).is_absolute()
    path = Path(source.origin) if is_local else _downloaded(source, choice.folder)
    try:
        yield _weights(source, path)
    except SymscoutError:
        raise
    # Each library has its own errors for a damaged file, and one raises bare Exception.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        hint = f"If it is damaged, run `symscout models remove {source.name}` to fetch it anew."
        if is_local:
            hint = f"Check that {path} is a whole model for {source.backend}."
        raise model_unavailable(f"{source.name} could not be loaded: {cause}.", hint) from error


def _downloaded(source: Source, folder: Path) -> Path:
    preset = preset_behind(source.origin)
    if preset and preset.is_non_commercial and not hub.is_downloaded(source.origin, folder):
        raise model_unavailable(
            f"{preset.name} is for non-commercial use only ({preset.licence}).",
            f"If that suits you, run `symscout models download {source.origin}`.",
        )
    return hub.download(source.origin, folder)


def _weights(source: Source, path: Path) -> Path:
    if not path.exists():
        raise model_unavailable(f"There is no model at {path}.", "Correct the setting.")
    if source.backend != LLAMA:
        if path.is_dir() and any(path.rglob("*.safetensors")):
            return path
        hint = f"A GGUF file needs the {LLAMA} back end."
        raise model_unavailable(f"{source.name} is not a folder with safetensors weights.", hint)
    ggufs = [path] if path.is_file() else list(path.rglob("*.gguf"))
    if len(ggufs) != 1:
        hint = f"Name one GGUF file, or use the {TORCH} back end."
        raise model_unavailable(f"{source.name} has {len(ggufs)} GGUF files.", hint)
    return ggufs[0]


def _card(source: Source, path: Path) -> Card:
    """A preset's card, which also serves for its copies; else what the model's files say."""
    preset = preset_behind(source.name)
    if preset and preset.card and source.backend != STATIC:
        return preset.card
    return read_card(path if path.is_dir() else path.parent)
