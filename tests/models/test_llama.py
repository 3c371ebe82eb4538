"""What the llama.cpp back end does without the library. See also tests/real_models."""

from contextlib import suppress
from functools import partial

import psutil
import pytest

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.models import llama
from symscout.models.interface import ModelChoice
from symscout.models.llama.pooled import batches
from symscout.models.llama.remote import Remote
from symscout.models.llama.runtime import Source


def test_batches_group_by_length_within_the_budget():
    assert batches([10, 300, 60, 10, 40, 70], 100) == [[1], [5], [2, 4], [0, 3]]
    assert [len(group) for group in batches([1] * 40, 100)] == [32, 8]
    assert batches([], 100) == []


def test_a_library_that_does_not_load_is_reported_with_the_fix(tmp_path, monkeypatch):
    (tmp_path / "llama_cpp.py").write_text("raise OSError('libllama.so: no such file')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(SymscoutError, match=r"libllama\.so.*symscout\[llama\]") as caught:
        llama.generator(tmp_path / "a.gguf", "a", ModelChoice("llamacpp", "a", "cpu", tmp_path))
    assert caught.value.code is ErrorCode.MODEL_UNAVAILABLE


def test_a_crash_is_an_error_and_the_next_call_starts_afresh(tmp_path, capfd):
    # The fake model evaluates what it is sent.
    remote = Remote(Source(tmp_path / "a.gguf", "a", "cpu"), partial(partial, eval))
    first = remote("print('noise', flush=True) or __import__('os').getpid()")
    with pytest.raises(SymscoutError, match=r"status 9 \(noise\)") as caught:
        remote("__import__('os')._exit(9)")
    assert caught.value.code is ErrorCode.MODEL_UNAVAILABLE
    second = remote("__import__('os').getpid()")
    assert second != first
    assert capfd.readouterr() == ("", "")

    del remote, caught
    with suppress(psutil.NoSuchProcess):
        psutil.Process(second).wait(60)
