"""Downloads from the Hugging Face hub. A hub name is `owner/model` or `owner/model/file.gguf`."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from filelock import FileLock

from symscout.core.errors import SymscoutError
from symscout.models.interface import model_unavailable

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*((/\w[\w.+-]*)+\.gguf)?", re.ASCII)
_LONGEST_NAME = 200
_PROBE_SECONDS = 3
# Written last, so that an interrupted download is taken up again and never loaded.
_COMPLETE = ".complete"
_EXPORTS = ("onnx", "openvino", "coreml")
# When a repository has several GGUF files, in order of preference.
_QUANTIZATIONS = ("q8_0", "q4_k_m", ".gguf")

# Is told the name of a file, and how many of how many bytes have come.
Listener = Callable[[str, int, int], None]


class Pinned(NamedTuple):
    revision: str
    files: tuple[str, ...]


def is_hub_name(name: str) -> bool:
    return len(name) <= _LONGEST_NAME and bool(_HUB_NAME.fullmatch(name))


def place(name: str, folder: Path) -> Path:
    return folder / quote(name, safe="")


def is_downloaded(name: str, folder: Path) -> bool:
    return (place(name, folder) / _COMPLETE).exists()


def kept(folder: Path) -> dict[str, int]:
    """The bytes that each download takes, finished or not."""
    return {
        name: sum(file.stat().st_size for file in path.rglob("*") if file.is_file())
        for path in sorted(folder.glob("*/"))
        if is_hub_name(name := unquote(path.name)) and path == place(name, folder)
    }


def download(
    name: str, folder: Path, listener: Listener = lambda *_: None, pinned: Pinned | None = None
) -> Path:
    """The model's own folder. Once that is complete, the network is not used."""
    target = place(name, folder)
    try:
        if not is_downloaded(name, folder):
            with _lock(name, folder):
                if not is_downloaded(name, folder):
                    _fetch(name, target, listener, pinned)
                    (target / _COMPLETE).touch()
    except SymscoutError:
        raise
    # The library lets through the errors of its HTTP client, which it changes now and then.
    except Exception as error:
        raise _failure(name, error) from error
    return target


def remove(name: str, folder: Path) -> None:
    try:
        with _lock(name, folder):
            (place(name, folder) / _COMPLETE).unlink(missing_ok=True)
            shutil.rmtree(place(name, folder))
    except OSError as error:
        raise model_unavailable(f"{name} could not be removed: {error}.") from error


def wanted_files(name: str, files: list[str]) -> list[str]:
    """One set of weights with its configuration, and never code or a pickle."""
    if any(file.endswith(".safetensors") for file in files):
        return [
            file
            for file in files
            if file.endswith((".safetensors", ".json", ".txt", ".model", "chat_template.jinja"))
            and PurePosixPath(file).parts[0] not in _EXPORTS
        ]
    ggufs = sorted(file for file in files if file.endswith(".gguf"))
    for quantization in _QUANTIZATIONS:
        if len(fitting := [file for file in ggufs if quantization in file.lower()]) == 1:
            return fitting
    if ggufs:
        hint = f"Name one, such as {name}/{ggufs[0]}."
        raise model_unavailable(f"{name} has {len(ggufs)} GGUF files.", hint)
    hint = "`symscout models` lists models that do."
    raise model_unavailable(f"{name} has no weights in safetensors or GGUF format.", hint)


def _lock(name: str, folder: Path) -> FileLock:
    return FileLock(f"{place(name, folder)}.lock")


def _fetch(name: str, target: Path, listener: Listener, pinned: Pinned | None) -> None:
    from huggingface_hub import hf_hub_download, model_info

    owner, model, *file = name.split("/", 2)
    repository = f"{owner}/{model}"
    # Nobody has asked for a pinned model, so a network that gives no answer must not hold them up.
    about = model_info(repository, timeout=_PROBE_SECONDS if pinned else 30)
    listed = [each.rfilename for each in about.siblings or ()]
    revision, files = pinned or (about.sha, tuple(file or wanted_files(name, listed)))
    for each in files:
        bar = _silent_progress_bar(listener, each)
        hf_hub_download(repository, each, revision=revision, local_dir=target, tqdm_class=bar)


def _silent_progress_bar(listener: Listener, file: str) -> Any:
    """The library reports progress only to a tqdm bar. This one draws nothing."""
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **{**options, "disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            listener(file, int(self.n), int(self.total or 0))

        # Without these two, a Xet download would count its bytes again on a second bar.
        def update_transfer(self, *_: object, **__: object) -> None: ...

        set_transfer_postfix_str = update_transfer

    return Bar


def _failure(name: str, error: BaseException) -> SymscoutError:
    # The library reports a failed request for a file as that file missing from its cache.
    if isinstance(error, FileNotFoundError):
        error = error.__cause__ or error
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 403, 404):
        hint = "Check the name. A private or gated model needs a token in HF_TOKEN."
        return model_unavailable(f"The hub does not serve {name} (HTTP {status}).", hint)
    cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
    hint = f"Check the network and the disk, then run `symscout models download {name}`."
    return model_unavailable(f"{name} could not be downloaded: {cause}.", hint)
