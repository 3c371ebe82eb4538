"""`symscout models`."""

import pytest

from symscout.cli.main import main
from symscout.models import hub
from tests.cli.conftest import Outcome
from tests.models.local_hub import local_hub
from tests.models.tables import write_table

__all__ = ["local_hub"]


@pytest.fixture
def models(capsys):
    return lambda *words: Outcome(main(["models", *words]), *capsys.readouterr())


def states(models):
    rows = models("--json").json["result"]["models"]
    return {row["name"]: row["state"] for row in rows if row["state"] != "absent"}


def test_the_list_gives_size_and_licence(models):
    rows = [" ".join(line.split()) for line in models().out.splitlines()]
    assert "Qwen3-Embedding-0.6B embedder llamacpp 639 MB Apache-2.0" in rows
    assert "jina-code-embeddings-1.5b is for non-commercial use only (CC-BY-NC-4.0)." in rows


@pytest.mark.parametrize(
    ("name", "hub_name"),
    [("potion-code-16M-v2", "minishlab/potion-code-16M-v2"), ("acme/table", "acme/table")],
)
def test_download_list_and_remove(models, local_hub, name, hub_name):
    write_table(local_hub.root / hub_name)
    local_hub.withheld.add("tokenizer.json")
    assert models("download", name, "--json").json["error"]["code"] == "model_unavailable"
    assert states(models) == {name: "partial"}
    local_hub.withheld.clear()
    assert models("download", name, "--json").json["result"]["downloaded"] == hub_name
    assert states(models) == {name: "downloaded"}
    assert models("remove", name) == (0, f"Removed {hub_name}\n", "")
    assert states(models) == {}


def test_the_licence_comes_before_the_download(models, local_hub):
    first, second = models("download", "jina-code-embeddings-1.5b").err.splitlines()
    assert "non-commercial use only" in first
    assert "HTTP 404" in second


def test_the_build_follows_the_setting_unless_a_flag_says_otherwise(models, local_hub, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "sentence-transformers")
    assert " BAAI/" in models("download", "bge-reranker-v2-m3").err
    assert "Q8_0.gguf" in models("download", "bge-reranker-v2-m3", "--backend", "llamacpp").err


def test_progress_counts_a_files_bytes(local_hub, tmp_path):
    size = (write_table(local_hub.root / "acme/table") / "model.safetensors").stat().st_size
    reports = []
    hub.download("acme/table", tmp_path / "models", lambda *report: reports.append(report))
    assert ("model.safetensors", size, size) in reports


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["downlaod", "x"], 2, "Did you mean 'download'?"),
        (["download"], 2, "Name one model."),
        (["download", "qwen3"], 2, "Did you mean 'Qwen3-Embedding-0.6B'?"),
        (["download", "potion-code-16M-v2", "--backend", "llamacpp"], 2, "It runs on static."),
        (["download", "acme/table", "--backend", "static"], 2, "--backend is for presets."),
        (["remove", "../indexes"], 2, "Unknown model"),
        (["remove", "acme/table"], 5, "acme/table is not downloaded."),
    ],
)
def test_mistakes(models, local_hub, words, status, message):
    outcome = models(*words)
    assert outcome.status == status
    assert message in outcome.err
