"""Distil the bundled static embedding table from a transformer.

Trains a WordPiece vocabulary on source code, embeds each piece with the teacher and writes the
table in Model2Vec's format, with its NOTICE. The corpus is standard libraries: it must hold no
repository that a benchmark searches. On Debian 12, with CPython 3.11:

    pip install numpy safetensors sentence-transformers tokenizers torch
    apt-get download golang-1.19-src libruby3.1 openjdk-17-source rust-src
    for deb in *.deb; do dpkg-deb --extract "$deb" corpus; done
    python scripts/distil_model.py \\
        "$(python -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')" \\
        corpus/usr/share/go-1.19/src \\
        corpus/usr/src/rustc-1.63.0/library \\
        corpus/usr/src/rustc-1.63.0/compiler \\
        corpus/usr/lib/jvm/openjdk-17/lib/src.zip \\
        corpus/usr/lib/ruby
"""

import argparse
import json
import re
import string
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePath

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save
from sentence_transformers import SentenceTransformer
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, trainers

TEACHER = "ibm-granite/granite-embedding-small-english-r2"
BUNDLED = Path(__file__).resolve().parents[1] / "src/symscout/models/bundled"
APACHE_LICENCE = Path("/usr/share/common-licenses/Apache-2.0")

VOCABULARY_SIZE = 24_000
DIMENSIONS = 256
# A piece that makes up this share of all text gets half the weight of a rare one.
HALF_WEIGHT_FREQUENCY = 0.001
# A word found in fewer files is a local abbreviation or a typo.
MIN_FILES_PER_WORD = 3
# The trainer counts repeats, so shares are scaled to a text of this many words.
TRAINING_WORDS = 5_000_000

UNKNOWN = "[UNK]"
RESERVED = ["[PAD]", UNKNOWN]
CONTINUATION = "##"

SOURCE_SUFFIXES = {".go", ".java", ".py", ".rb", ".rs"}
SKIPPED_PATH = re.compile(
    r"""
      (^|/)(site-packages|vendor)/                # other projects' code
    | (^|/)(tests?|testdata|benches)/ | _test[./] # test data
    | (^|/)(cldr|encodings|resources)/            # locale and character tables
    | (^|/)stdarch/                               # processor instruction names
    """,
    re.VERBOSE,
)
GENERATED_MARK = re.compile(r"do not edit|(auto|automatically|mechanically)[ -]?generated", re.I)
HEADER_CHARACTERS = 2_000

LETTER_RUN = re.compile(r"[^\W\d_]+")
# camel|Case and HTTP|Server, but URLs and IPv stay whole.
CASE_BOUNDARY = r"(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})(?!.[sv](?!\p{Ll}))"

NOTICE = f"""\
The embedding table in this folder is derived from
{TEACHER}, published by IBM under the
Apache License, Version 2.0, whose text follows.

It is not the original model. scripts/distil_model.py made it this way:

1. Train a {VOCABULARY_SIZE:,}-piece WordPiece vocabulary on split, lower-cased words from the
   Python, Go, Rust, Java and Ruby standard libraries and the Rust compiler.
   Only word pieces and their frequencies come from those sources.
2. Embed each piece on its own with the original model.
3. Centre the vectors, project them on their first {DIMENSIONS} principal components,
   scale each to unit length and round to 8-bit integers.
4. Weight each piece by {HALF_WEIGHT_FREQUENCY} / ({HALF_WEIGHT_FREQUENCY} + its frequency).

"""


def make_tokenizer(pieces: Iterable[str] = ()) -> Tokenizer:
    """Build a tokenizer that splits identifiers itself, so any Model2Vec loader can use it."""
    vocabulary = {piece: index for index, piece in enumerate(pieces)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token=UNKNOWN))
    tokenizer.normalizer = normalizers.Sequence(
        [
            # First, so that no later step sees past a run of letters: runs tokenize independently.
            normalizers.Replace(Regex(r"\P{L}+"), " "),
            normalizers.Replace(Regex(CASE_BOUNDARY), " "),
            normalizers.Lowercase(),
            normalizers.NFD(),
            normalizers.StripAccents(),
        ]
    )
    # The teacher knows only English. Splitting at other scripts keeps the words they adjoin.
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex("[^a-z]+"), "removed")
    return tokenizer


def is_wanted(path: PurePath) -> bool:
    return path.suffix in SOURCE_SUFFIXES and not SKIPPED_PATH.search(path.as_posix())


def read_sources(corpus: Path) -> Iterator[bytes]:
    """Yield each wanted file of a folder or zip file."""
    if corpus.is_dir():
        for path in sorted(corpus.rglob("*")):
            if is_wanted(path.relative_to(corpus)) and path.is_file():
                yield path.read_bytes()
    else:
        with zipfile.ZipFile(corpus) as archive:
            for name in archive.namelist():
                if is_wanted(PurePath(name)):
                    yield archive.read(name)


def count_words(corpus: Path) -> tuple[Counter[str], Counter[str]]:
    """Count each word's occurrences, and the files it is in, leaving out generated files."""
    splitter = make_tokenizer()
    words_of: dict[str, list[str]] = {}
    occurrences: Counter[str] = Counter()
    files: Counter[str] = Counter()
    for source in read_sources(corpus):
        text = source.decode(errors="replace")
        if GENERATED_MARK.search(text, endpos=HEADER_CHARACTERS):
            continue
        runs = LETTER_RUN.findall(text)
        for run in set(runs).difference(words_of):
            spans = splitter.pre_tokenizer.pre_tokenize_str(splitter.normalizer.normalize_str(run))
            words_of[run] = [word for word, _ in spans]
        words = [word for run in runs for word in words_of[run]]
        occurrences.update(words)
        files.update(set(words))
    if not files:
        raise SystemExit(f"{corpus} holds no source files")
    print(f"{corpus}: {occurrences.total():,} words, {len(files):,} distinct")
    return occurrences, files


def balanced_shares(corpora: list[Counter[str]]) -> dict[str, float]:
    """Average each word's share over the corpora, so that the largest does not drown the rest."""
    shares: dict[str, float] = {}
    for counts in corpora:
        total = counts.total() * len(corpora)
        for word, count in counts.items():
            shares[word] = shares.get(word, 0.0) + count / total
    return shares


def train_vocabulary(file_counts: list[Counter[str]]) -> list[str]:
    """Choose the pieces. A word counts once per file, so one big table cannot buy entries."""
    files = sum(file_counts, Counter())
    text = (
        f"{word} " * round(share * TRAINING_WORDS)
        for word, share in balanced_shares(file_counts).items()
        if files[word] >= MIN_FILES_PER_WORD
    )
    # The trainer breaks ties by id, and would number the letters in hash order.
    letters = [mark + letter for mark in ("", CONTINUATION) for letter in string.ascii_lowercase]
    trainer = trainers.WordPieceTrainer(
        vocab_size=VOCABULARY_SIZE, special_tokens=RESERVED + letters, show_progress=False
    )
    tokenizer = make_tokenizer()
    tokenizer.train_from_iterator(text, trainer)
    ids = tokenizer.get_vocab()
    if len(ids) < VOCABULARY_SIZE:
        raise SystemExit(f"the corpus yields only {len(ids):,} of {VOCABULARY_SIZE:,} pieces")
    return sorted(ids, key=ids.__getitem__)


def frequency_weights(tokenizer: Tokenizer, shares: Mapping[str, float]) -> NDArray[np.float32]:
    """Weight pieces by smooth inverse frequency, which quiets keywords and stop words."""
    frequency = np.zeros(VOCABULARY_SIZE)
    for word, share in shares.items():
        np.add.at(frequency, tokenizer.encode(word).ids, share)
    weights = HALF_WEIGHT_FREQUENCY / (HALF_WEIGHT_FREQUENCY + frequency / frequency.sum())
    weights[: len(RESERVED)] = 0
    return weights.astype(np.float32)


def embed_pieces(pieces: list[str]) -> NDArray[np.float32]:
    # The checkpoint is bfloat16, which most processors emulate slowly.
    teacher = SentenceTransformer(TEACHER, model_kwargs={"dtype": "float32"})
    texts = [piece.removeprefix(CONTINUATION) for piece in pieces]
    return teacher.encode(texts, batch_size=256, normalize_embeddings=True, show_progress_bar=True)


def compress(vectors: NDArray[np.float32]) -> NDArray[np.int8]:
    """Reduce to unit rows under one scale, which normalising a pooled vector cancels."""
    centred = vectors - vectors.mean(axis=0)
    _, _, components = np.linalg.svd(centred, full_matrices=False)
    rows = centred @ components[:DIMENSIONS].T
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    return np.round(rows * np.iinfo(np.int8).max / np.abs(rows).max()).astype(np.int8)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", nargs="+", type=Path, help="folders or zip files of source")
    parser.add_argument("--output", type=Path, default=BUNDLED, help="folder to write")
    arguments = parser.parse_args()
    notice = NOTICE + APACHE_LICENCE.read_text()

    counts = [count_words(corpus) for corpus in arguments.corpora]
    pieces = train_vocabulary([files for _, files in counts])
    tokenizer = make_tokenizer(pieces)
    shares = balanced_shares([occurrences for occurrences, _ in counts])
    embeddings = np.zeros((VOCABULARY_SIZE, DIMENSIONS), np.int8)
    embeddings[len(RESERVED) :] = compress(embed_pieces(pieces[len(RESERVED) :]))
    tensors = {"embeddings": embeddings, "weights": frequency_weights(tokenizer, shares)}
    config = {
        "model_type": "model2vec",
        "base_model_name": TEACHER,
        "hidden_dim": DIMENSIONS,
        "embedding_dtype": "int8",
        "normalize": True,
    }

    output = arguments.output
    output.mkdir(parents=True, exist_ok=True)
    (output / "model.safetensors").write_bytes(save(tensors))
    (output / "tokenizer.json").write_text(tokenizer.to_str() + "\n")
    (output / "config.json").write_text(json.dumps(config, indent=2) + "\n")
    (output / "NOTICE").write_text(notice)


if __name__ == "__main__":
    main()
