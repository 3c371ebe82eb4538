"""From a choice to a loaded model: find its files, then call its back end."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from symscout.core.errors import SymscoutError
from symscout.models import default_model, hub, llama, model2vec, transformer
from symscout.models.card import Card, read_card
from symscout.models.interface import Embedder, Generator, ModelChoice, Reranker, model_unavailable
from symscout.models.onnx.embedder import OnnxEmbedder
from symscout.models.presets import LLAMA, ONNX, STATIC, TORCH, licence_notice, preset_behind
from symscout.models.sources import Source, install_hint, is_installed, resolve

# These models need prefixes that only their written cards tell of.
_E5 = re.compile(r"(?i)(?<![a-z0-9])e5-(?:small|base|large)(?!.*instruct)")


def load_embedder(choice: ModelChoice) -> Embedder:
    source = resolve(choice, "embedder")
    with _files(source, choice) as path:
        card = _card(source, path)
        if source.backend == LLAMA:
            return llama.embedder(path, source.name, card, choice)
        if source.backend == ONNX:
            return OnnxEmbedder(path, source.name, card, choice)
        if source.backend == STATIC:
            return model2vec.TableEmbedder(path, source.name, card, choice)
        return transformer.TransformerEmbedder(path, source.name, card, choice)


def load_gpu_embedder(choice: ModelChoice) -> Embedder:
    """For much work at once. A model that ONNX Runtime would run goes to PyTorch, in its space."""
    if choice.backend != ONNX:
        return load_embedder(choice)
    if not is_installed(TORCH):
        raise model_unavailable("A GPU needs PyTorch.", install_hint(TORCH))
    device = transformer.torch_device(choice.device)
    embedder = load_embedder(choice)
    assert isinstance(embedder, OnnxEmbedder)
    embedder.move_to_torch(device)
    return embedder


def load_reranker(choice: ModelChoice) -> Reranker:
    source = resolve(choice, "reranker")
    with _files(source, choice) as path:
        if source.backend == LLAMA:
            return llama.reranker(path, source.name, choice)
        return transformer.TransformerReranker(path, source.name, choice)


def load_generator(choice: ModelChoice) -> Generator:
    source = resolve(choice, "generator")
    with _files(source, choice) as path:
        return llama.generator(path, source.name, choice)


@contextmanager
def _files(source: Source, choice: ModelChoice) -> Iterator[Path]:
    """The GGUF file or the model's folder. A failure to load it gets a message with the fix."""
    if not is_installed(source.backend):
        hint = install_hint(source.backend)
        raise model_unavailable(f"{source.name} needs the {source.backend} back end.", hint)
    is_local = Path(source.origin).is_absolute()
    path = Path(source.origin) if is_local else _downloaded(source, choice)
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


def _downloaded(source: Source, choice: ModelChoice) -> Path:
    if choice.is_default:
        return default_model.checked_files(choice)
    folder = choice.folder
    if not (choice.may_download or hub.is_downloaded(source.origin, folder)):
        hint = f"Run `symscout models download {source.origin}`."
        raise model_unavailable(f"{source.name} is not downloaded, and downloads are off.", hint)
    notice = licence_notice(source.origin)
    if notice and not hub.is_downloaded(source.origin, folder):
        hint = f"If that suits you, run `symscout models download {source.origin}`."
        raise model_unavailable(notice, hint)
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
    """A copy of a preset has that preset's card, unless it comes with prompts of its own."""
    own = read_card(path if path.is_dir() else path.parent)
    preset = preset_behind(source.name)
    if preset is None and not own.query_prompt and _E5.search(source.name):
        return replace(own, query_prompt="query: ", document_prompt="passage: ")
    if preset is None or preset.card is None or source.backend == STATIC:
        return own
    is_original = any(build.hub_name == source.origin for build in preset.builds)
    return own if own.query_prompt and not is_original else preset.card
