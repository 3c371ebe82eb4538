"""Turn code and prose into search terms. Documents and queries both pass through here."""

import re
import threading
import unicodedata
import zlib
from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import Final

import Stemmer

from symscout.core.memory import Memo

# Kana, ideographs and Hangul, which are written without spaces between words.
_CJK: Final = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff"
_CJK_RUN: Final = re.compile(f"([{_CJK}]+)")
# `URLs` is one word, `HTTPServer` two; digits stay with the letters before them.
_ASCII_WORD: Final = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")
_CASE_CHANGE: Final = re.compile(r"_+|(?<=[a-z])(?=[A-Z])")
# Longer runs are hashes and encoded data, which nobody types.
_LONGEST_IDENTIFIER: Final = 100
_MOST_STEMS: Final = 1 << 16

_stemmer: Final = Stemmer.Stemmer("english", 0)
_stemmer_lock: Final = threading.Lock()


class Splitter:
    """As `findall` with a pattern of one repeated class of characters, but several times as fast.

    A text is first cut into *runs* of UTF-8 at the ASCII that is outside the class. Nearly every
    run is one word, so a caller can cache its work by run, and decode only the new ones.
    """

    def __init__(self, pattern: str) -> None:
        self._word = re.compile(pattern)
        self._blanks = bytes([n if n > 127 or self._word.match(chr(n)) else 32 for n in range(256)])

    def runs(self, text: str) -> list[bytes]:
        return text.encode("utf-8", "replace").translate(self._blanks).split()

    def words(self, text: str) -> list[str]:
        if text.isascii():
            return text.encode().translate(self._blanks).decode().split()
        return self._word.findall(unicodedata.normalize("NFC", text))


_IDENTIFIERS: Final = Splitter(r"\w+")


def identifiers(text: str) -> list[str]:
    return _IDENTIFIERS.words(text)


def longest_identifier(name: str) -> str:
    """The word to look for, of a name such as `empty?` or `$el`. It is empty if there is none."""
    return max(identifiers(name), key=len, default="")


def split_identifier(identifier: str) -> list[str]:
    """The lower-case words of an identifier; CJK text gives overlapping pairs."""
    if identifier.isascii():
        if identifier.isdigit() or (identifier.isalpha() and identifier.islower()):
            return [identifier]
        return " ".join(_ASCII_WORD.findall(identifier)).lower().split()
    words: list[str] = []
    runs: list[str] = _CJK_RUN.split(identifier)
    for position, run in enumerate(runs):
        if position % 2:
            words += [run[i : i + 2] for i in range(max(len(run) - 1, 1))]
        elif run:
            words += [word.casefold() for word in _CASE_CHANGE.split(run) if word]
    return words


def _stem_of(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


stem: Final[Callable[[str], str]] = Memo(_stem_of, _MOST_STEMS).__getitem__


def fold(identifier: str) -> str:
    """One spelling for `getUser`, `get_user` and `GET_USER`."""
    return identifier.replace("_", "").casefold()


def in_case(case: str, name: str) -> str:
    """A name in kebab case or snake case, in `pascal` or `camel` case."""
    joined = "".join([word[:1].upper() + word[1:] for word in name.replace("_", "-").split("-")])
    return joined if case == "pascal" else name[:1] + joined[1:]


def _terms_of(identifier: str) -> str:
    has_cjk = not identifier.isascii() and _CJK_RUN.search(identifier) is not None
    if len(identifier) > _LONGEST_IDENTIFIER and not has_cjk:
        return ""
    words = split_identifier(identifier)
    # The stemmer changes only English endings.
    stems = [stem(word) if "a" <= word[-1] <= "z" else word for word in words]
    if len(words) > 1 and not has_cjk:
        # A whole compound seldom comes again, and would only crowd the words out of their cache.
        stems.append(_stem_of(fold(identifier)))
    return " ".join(stems)


def _terms_of_run(run: bytes) -> str:
    text = run.decode()
    if text.isascii():
        return _terms_of(text)
    return " ".join([_terms_of(identifier) for identifier in identifiers(text)])


_known_terms: Final = Memo(_terms_of_run).__getitem__


def terms(text: str) -> str:
    """Space-separated stems of the text, with each compound identifier both split and whole."""
    return " ".join(map(_known_terms, _IDENTIFIERS.runs(text))) if text else ""


def word_hash(word: str) -> int:
    """A number for a word, never 0, so that words can be compared in arrays."""
    return zlib.crc32(word.encode()) | 1


@lru_cache(maxsize=1 << 16)
def name_hashes(name: str, width: int) -> bytes:
    """The hashes of the last `width` distinct stems in a name or path, padded with zeros."""
    stems = [stem(word) for part in identifiers(name) for word in split_identifier(part)]
    hashes = [word_hash(each) for each in list(dict.fromkeys(stems))[-width:]]
    return array("I", hashes).tobytes().ljust(4 * width, b"\0")
