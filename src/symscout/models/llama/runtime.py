"""The llama.cpp library, set up for a device. Only a worker process may load it."""

import importlib
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from symscout.core.errors import SymscoutError
from symscout.models.interface import model_unavailable
from symscout.system.processes import usable_cores

_REINSTALL = "pip install --force-reinstall --no-cache-dir --no-deps llama-cpp-python"
_ERROR_LEVEL = 4
# How the library's description of itself names each back end.
_MARKS = {"cuda": ("CUDA :",), "metal": ("MTL :", "Metal :")}
_logged_errors: list[str] = []


@dataclass(frozen=True)
class Source:
    gguf: Path
    name: str
    device: str

    def unusable(self, cause: str) -> SymscoutError:
        return model_unavailable(
            f"llama.cpp cannot run {self.name} from {self.gguf}: {cause}.",
            "If the file is damaged, delete it and download it again. If not, choose another "
            "model: `symscout models` lists them.",
        )

    def refused(self) -> SymscoutError:
        """The first logged error names the cause; the rest only say what failed because of it."""
        cause = _logged_errors[0] if _logged_errors else "it gave no reason"
        _logged_errors.clear()
        return self.unusable(cause)


@cache
def library() -> Any:
    try:
        lib: Any = importlib.import_module("llama_cpp")
    except (ImportError, OSError, RuntimeError) as error:
        message = f"llama-cpp-python does not load: {error}."
        hint = f"Install it with `pip install 'symscout[llama]'`, or rebuild it: `{_REINSTALL}`."
        raise model_unavailable(message, hint) from error
    lib.llama_log_set(_log_callback(lib), None)
    lib.llama_backend_init()
    return lib


# Cached, since C keeps the callback's address and Python would free it.
@cache
def _log_callback(lib: Any) -> Any:
    def note(level: int, text: bytes, _: object) -> None:
        if level == _ERROR_LEVEL:
            _logged_errors.append(text.decode(errors="replace").strip()[:300])

    return lib.llama_log_callback(note)


def offloads(device: str) -> bool:
    if device == "cpu":
        return False
    has_gpu = bool(library().llama_supports_gpu_offload())
    if device == "auto":
        return has_gpu
    built_for = library().llama_print_system_info().decode()
    if not has_gpu or not any(mark in built_for for mark in _MARKS[device]):
        raise model_unavailable(
            f"llama.cpp finds no {device} device.",
            "Set embeddings_device to auto. Or, if this machine has one, build for it: "
            f"`CMAKE_ARGS=-DGGML_{device.upper()}=on {_REINSTALL}`.",
        )
    return True


def threads() -> int:
    """Of many cores, half tend to be hyperthreads or slow ones, for which the others would wait."""
    # This is how Ray tells a task its share of a machine.
    if (share := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(share):
        return int(share)
    cores = usable_cores()
    return max(min(cores, 4), cores // 2)
