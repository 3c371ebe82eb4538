"""From code and prose to search terms."""

import unicodedata
from array import array

import pytest

from symscout.core.words import fold, name_hashes, split_identifier, terms, word_hash


@pytest.mark.parametrize(
    ("identifier", "words"),
    [
        ("getUserName", "get user name"),
        ("__MAX_SIZE__", "max size"),
        ("HTTPServer", "http server"),
        ("parseURLs", "parse urls"),
        ("utf8Decode", "utf8 decode"),
        ("SHA256Sum", "sha256 sum"),
        ("größeBerechnen", "grösse berechnen"),
        ("get価格計算", "get 価格 格計 計算"),
        ("価", "価"),
        ("_", ""),
    ],
)
def test_splitting(identifier, words):
    assert split_identifier(identifier) == words.split()


def test_naming_styles_agree():
    styles = ["getUser", "get_user", "GET_USER"]
    assert set(map(fold, styles)) == {"getuser"}
    assert set(map(terms, styles)) == {"get user getus"}


def test_inflections_agree():
    assert terms("retried connections") == terms("retries connection")


def test_composed_and_decomposed_accents_agree():
    assert terms(unicodedata.normalize("NFD", "café")) == terms("café") == "café"


def test_punctuation_and_encoded_data_give_no_terms():
    assert terms("*:() " + "Zm9v" * 30).split() == []


def test_name_hashes_keep_the_last_stems_and_leave_out_compounds():
    hashes = array("I", name_hashes("http/retryPolicies", 2))
    assert list(hashes) == [word_hash("retri"), word_hash("polici")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“retried”—connections…", "retri connect"),
        ("naïveParsers=größen", "naïv parser naïvepars grössen"),
        ("価格、計算 ≠ 404", "価格 計算 404"),
        ("lone\udc80surrogate", "lone surrog"),
    ],
)
def test_words_are_parted_by_punctuation_of_any_script(text, expected):
    assert terms(text).split() == expected.split()
