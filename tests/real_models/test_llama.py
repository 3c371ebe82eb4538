"""llama.cpp runs real models, and agrees with sentence-transformers."""

import inspect
import shlex
import textwrap
from dataclasses import replace

import numpy as np
import pytest
from sentence_transformers import CrossEncoder, SentenceTransformer

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.models import llama
from symscout.models.card import Card
from symscout.models.interface import ModelChoice

CPU = ModelChoice("llamacpp", "", "cpu", None)
CARD = Card(pooling="cls")
CODE = [inspect.getsource(f) for f in (shlex.quote, textwrap.indent, inspect.getdoc, shlex.join)]
TEXTS = [*CODE, "retry a failed request", "naïve 検索 🔍", "x", ""]


@pytest.fixture(scope="module")
def granite(granite_gguf):
    return llama.embedder(granite_gguf, "granite", CARD, CPU)


@pytest.fixture(scope="module")
def torch_granite():
    return SentenceTransformer("ibm-granite/granite-embedding-small-english-r2", device="cpu")


@pytest.fixture(scope="module")
def minilm(reranker_gguf):
    return llama.reranker(reranker_gguf, "minilm", CPU)


@pytest.fixture(scope="module")
def smol(smol_gguf):
    return llama.generator(smol_gguf, "smol", CPU)


def cosines(ours, theirs):
    return (ours * theirs).sum(axis=-1) / np.linalg.norm(theirs, axis=-1)


def refusal(load, *arguments):
    with pytest.raises(SymscoutError) as caught:
        load(*arguments)
    assert caught.value.code is ErrorCode.MODEL_UNAVAILABLE
    assert caught.value.hint
    return str(caught.value)


def test_vectors_agree_with_sentence_transformers(granite, torch_granite):
    # The last is longer than the room that a context starts with.
    texts = [*TEXTS, "\n".join(CODE * 2)]
    vectors = granite.embed_documents(texts)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert cosines(vectors, torch_granite.encode(texts, batch_size=1)).min() >= 0.99


def test_a_vector_does_not_depend_on_its_batch(granite):
    alone = np.array([granite.embed_query(text) for text in TEXTS[3:]])
    assert cosines(alone, granite.embed_documents(TEXTS[3:])).min() > 0.9995
    assert granite.embed_documents([]).shape == (0, 384)


def test_a_cut_text_keeps_its_closing_token(granite, granite_gguf):
    cut = llama.embedder(granite_gguf, "granite", replace(CARD, most_tokens=5), CPU)
    whole = granite.embed_query("open the file")
    assert cut.embed_query("open the file and read it") == pytest.approx(whole, abs=1e-5)


def test_the_card_sets_prompts_and_dimensions(granite, granite_gguf):
    card = replace(CARD, query_prompt="find: ", document_prompt="code: ", matryoshka=True)
    short = llama.embedder(granite_gguf, "granite", card, replace(CPU, dimensions=64))
    ours = np.array([short.embed_query("a parser"), *short.embed_documents(["a parser"])])
    by_hand = granite.embed_documents(["find: a parser", "code: a parser"])
    assert cosines(ours, by_hand[:, :64]) == pytest.approx(1, abs=1e-3)
    assert short.space != granite.space


def test_a_decoder_embeds_by_its_last_token_and_forgets_between_calls(smol_gguf):
    decoder = llama.embedder(smol_gguf, "smol", Card(pooling="last"), CPU)
    texts = ["open the file", "open the door", ""]
    together = decoder.embed_documents(texts)
    alone = np.array([decoder.embed_query(text) for text in texts])
    assert cosines(alone, together).min() > 0.995 > together[0] @ together[1]


@pytest.mark.parametrize(
    ("query", "best"), [("escape a string for the shell", 0), ("add a prefix to lines of text", 1)]
)
def test_reranking_agrees_with_sentence_transformers(minilm, query, best):
    passages = [*CODE[:2], "Bananas are yellow."]
    reference = CrossEncoder("cross-encoder/ms-marco-MiniLM-L6-v2", device="cpu")
    ours, theirs = minilm.score(query, passages), reference.predict([(query, p) for p in passages])
    assert ours == pytest.approx(theirs, abs=0.2)
    assert ours.argmax() == theirs.argmax() == best


def test_the_reranker_takes_text_of_any_size(minilm):
    assert minilm.score("word " * 999, ["word " * 999, "", "\ud800\0"]).shape == (3,)
    assert minilm.score("anything", []).shape == (0,)


def test_the_generator_replies_greedily(smol):
    reply = smol.reply("What is the capital of France?", 16)
    assert "Paris" in reply
    assert smol.reply("What is the capital of France?", 16) == reply


def test_an_instruction_that_does_not_fit_is_cut(smol):
    long = "What is the capital of France? " * 400
    reply = smol.reply(long + "What is the capital of Italy? " * 400, 16)
    assert "Paris" in reply


def test_a_model_of_the_wrong_kind_is_refused(granite_gguf, smol_gguf):
    assert "not a cross-encoder" in refusal(llama.reranker, granite_gguf, "granite", CPU)
    assert "no chat template" in refusal(llama.generator, granite_gguf, "granite", CPU)
    assert "not an embedding model" in refusal(llama.embedder, smol_gguf, "smol", Card(), CPU)


def test_an_absent_device_is_refused(granite_gguf):
    import llama_cpp

    # No machine has both.
    absent = "metal" if b"CUDA" in llama_cpp.llama_print_system_info() else "cuda"
    said = refusal(llama.embedder, granite_gguf, "granite", CARD, replace(CPU, device=absent))
    assert f"-DGGML_{absent.upper()}=on" in said


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: b"<html>Not found</html>", id="no GGUF"),
        pytest.param(lambda data: data[: len(data) // 2], id="cut short"),
        pytest.param(lambda data: data[: len(data) // 2].ljust(len(data), b"\xff"), id="weights"),
        pytest.param(
            lambda data: data.replace(b"block_count\4\0\0\0\x0c", b"block_count\4\0\0\0\0"),
            id="no layers, on which llama.cpp aborts",
        ),
    ],
)
def test_a_damaged_file_is_refused_in_silence(granite_gguf, tmp_path, capfd, damage):
    (path := tmp_path / "damaged.gguf").write_bytes(damage(granite_gguf.read_bytes()))
    assert str(path) in refusal(llama.embedder, path, "granite", CARD, CPU)
    assert capfd.readouterr() == ("", "")
