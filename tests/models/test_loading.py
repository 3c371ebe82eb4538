"""Choosing, finding and downloading a model, and what a user is told when that fails."""

import json
import os
import sys
from dataclasses import replace

import pytest

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.models import hub, sources
from symscout.models.card import Card, read_card
from symscout.models.interface import ModelChoice
from symscout.models.loading import load_embedder, load_generator, load_reranker
from symscout.models.presets import LLAMA, PRESETS, STATIC, TORCH, preset_behind
from tests.models.local_hub import local_hub
from tests.models.tables import write_table

MISSING = os.path.abspath("/no/such/model")

__all__ = ["local_hub"]


@pytest.fixture
def choose(tmp_path):
    return lambda backend, model="": ModelChoice(backend, str(model), "auto", tmp_path / "models")


@pytest.fixture
def install(monkeypatch):
    def install(*backends):
        for backend, (extra, _) in sources.EXTRAS.items():
            module = "json" if backend in backends else "no_such_module"
            monkeypatch.setitem(sources.EXTRAS, backend, (extra, module))

    return install


def failure(load, choice):
    with pytest.raises(SymscoutError) as caught:
        load(choice)
    assert caught.value.code is ErrorCode.MODEL_UNAVAILABLE
    return str(caught.value)


@pytest.mark.parametrize(
    ("role", "asked", "installed", "meant"),
    [
        ("embedder", (LLAMA, ""), [], (LLAMA, "Qwen3-Embedding-0.6B")),
        ("embedder", (TORCH, ""), [], (TORCH, "granite-embedding-small-english-r2")),
        ("embedder", (STATIC, "POTION-code-16m-v2"), [], (STATIC, "potion-code-16M-v2")),
        ("generator", (LLAMA, ""), [], (LLAMA, "Qwen2.5-Coder-1.5B")),
        ("reranker", ("", ""), [LLAMA, TORCH], (TORCH, "ms-marco-MiniLM-L6-v2")),
        ("reranker", ("", ""), [LLAMA], (LLAMA, "bge-reranker-v2-m3")),
        ("reranker", (LLAMA, ""), [LLAMA, TORCH], (LLAMA, "bge-reranker-v2-m3")),
        ("reranker", ("", "bge-reranker-v2-m3"), [TORCH], (TORCH, "bge-reranker-v2-m3")),
        ("reranker", (LLAMA, "acme/judge"), [LLAMA], (TORCH, "acme/judge")),
        ("reranker", (TORCH, "acme/judge-GGUF"), [TORCH], (LLAMA, "acme/judge-GGUF")),
        ("reranker", ("", os.path.abspath("/models/judge.gguf")), [TORCH], (LLAMA, "judge.gguf")),
    ],
)
def test_what_a_choice_means(choose, install, role, asked, installed, meant):
    install(*installed)
    source = sources.resolve(choose(*asked), role)
    assert (source.backend, source.name) == meant


def test_each_build_can_be_downloaded_and_traced_to_its_preset():
    for preset in PRESETS:
        for build in preset.builds:
            assert hub.is_hub_name(build.hub_name)
            assert build.hub_name.endswith(".gguf") == (build.backend == LLAMA)
            assert preset_behind(build.hub_name) is preset


@pytest.mark.parametrize(
    ("backend", "model", "advice"),
    [
        (
            TORCH,
            "granite-embedding-smal-english-r2",
            "Did you mean 'granite-embedding-small-english-r2'?",
        ),
        (TORCH, "../up/there", "owner/model or an absolute path"),
        (STATIC, "Qwen3-Embedding-0.6B", "Set embeddings_backend to llamacpp or sentence-trans"),
        (TORCH, "bge-reranker-v2-m3", "is no embedder"),
        (LLAMA, "acme/coder", "owner/model/file.gguf"),
        (TORCH, "acme/coder-GGUF", "Set embeddings_backend to llamacpp."),
        (STATIC, MISSING, f"There is no model at {MISSING}."),
        (STATIC, sys.executable, "is not a folder with safetensors weights"),
        (LLAMA, "jina-code-embeddings-1.5b", "non-commercial use only"),
        (TORCH, "jinaai/jina-code-embeddings-1.5b", "run `symscout models download jinaai/"),
    ],
)
def test_a_refusal_gives_the_fix_and_fetches_nothing(
    choose, install, local_hub, backend, model, advice
):
    install(LLAMA, TORCH)
    assert advice in failure(load_embedder, choose(backend, model))
    assert local_hub.requests == []


def test_a_missing_extra_is_named_before_any_download(choose, install, local_hub):
    install()
    assert "pip install 'symscout[torch]'" in failure(load_embedder, choose(TORCH))
    assert "pip install 'symscout[torch]'" in failure(load_reranker, choose(""))
    assert "pip install 'symscout[llama]'" in failure(load_generator, choose(LLAMA))
    assert local_hub.requests == []


def test_a_model_is_downloaded_once_and_without_its_code(choose, local_hub, capfd):
    served = write_table(local_hub.root / "acme/table")
    (served / "modeling.py").touch()
    (served / "pytorch_model.bin").touch()
    choice = choose(STATIC, "acme/table")
    first = load_embedder(choice)
    fetched = {file.name for file in hub.place("acme/table", choice.folder).glob("[!.]*")}
    assert fetched == {"config.json", "model.safetensors", "tokenizer.json"}
    local_hub.requests.clear()
    assert load_embedder(choice).space == first.space
    assert local_hub.requests == []
    assert capfd.readouterr() == ("", "")


def test_a_download_that_broke_off_is_finished_later(choose, local_hub):
    write_table(local_hub.root / "acme/table")
    choice = choose(STATIC, "acme/table")
    local_hub.withheld.add("tokenizer.json")
    assert "does not serve acme/table (HTTP 404)" in failure(load_embedder, choice)
    local_hub.withheld.clear()
    assert load_embedder(choice).dimensions == 3


def test_a_folder_that_cannot_be_written_is_a_failed_download(choose, local_hub):
    choice = choose(STATIC, "acme/table")
    choice.folder.touch()
    assert "Check the network and the disk" in failure(load_embedder, choice)


@pytest.mark.parametrize("file", ["model.safetensors", "tokenizer.json", "config.json"])
def test_a_damaged_file_gives_the_fix(choose, local_hub, file):
    served = write_table(local_hub.root / "acme/table")
    (served / file).write_bytes(b"{cut")
    assert "models remove acme/table`" in failure(load_embedder, choose(STATIC, "acme/table"))
    assert f"Check that {served} is a whole model" in failure(load_embedder, choose(STATIC, served))


def test_one_gguf_is_picked_from_a_repository():
    assert hub.wanted_files("a/b", ["m-F16.gguf", "m-Q8_0.gguf", "x.json"]) == ["m-Q8_0.gguf"]
    assert hub.wanted_files("a/b", ["m-F16.gguf"]) == ["m-F16.gguf"]
    with pytest.raises(SymscoutError, match=r"such as a/b/m-F16\.gguf"):
        hub.wanted_files("a/b", ["m-F16.gguf", "m-Q2_K.gguf"])
    with pytest.raises(SymscoutError, match="no weights in safetensors or GGUF"):
        hub.wanted_files("a/b", ["pytorch_model.bin"])


@pytest.mark.parametrize(
    ("pooling", "meant"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, "cls"),
        ({"pooling_mode_mean_tokens": True}, "mean"),
        ({"pooling_mode": "lasttoken"}, "last"),
        ({"pooling_mode_max_tokens": True}, None),
    ],
)
def test_a_card_is_read_from_the_models_files(tmp_path, pooling, meant):
    (tmp_path / "1_Pooling").mkdir()
    for file, content in {
        "1_Pooling/config.json": pooling,
        "config_sentence_transformers.json": {"prompts": {"query": "q: ", "passage": "p: "}},
        "sentence_bert_config.json": {"max_seq_length": 256},
    }.items():
        (tmp_path / file).write_text(json.dumps(content))
    assert read_card(tmp_path) == Card("q: ", "p: ", meant, 256)


def test_prompts_and_pooling_name_the_space():
    changes = [{}, {"query_prompt": "q"}, {"document_prompt": "q"}, {"pooling": "cls"}]
    assert len({replace(Card(), **change).space("m", [], 8) for change in changes}) == 4
