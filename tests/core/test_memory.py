"""A memo stays bounded, and collection is left as it was found."""

import gc
import weakref

import pytest

from symscout.core.memory import Memo, once_for_each, without_collection


def test_a_memo_computes_once_and_starts_again_when_full():
    asked = []
    memo = Memo(lambda word: asked.append(word) or word.upper(), most=2)
    assert [memo[word] for word in "abaca"] == list("ABACA")
    assert (asked, len(memo)) == (list("abca"), 2)


def test_a_result_is_kept_for_as_long_as_its_argument_lives():
    class Thing:
        pass

    result_of, owner = once_for_each(lambda _: Thing()), Thing()
    result = weakref.ref(result_of(owner))
    assert result_of(owner) is result() is not result_of(Thing())
    del owner
    assert result() is None


def test_collection_resumes_after_an_error_and_only_at_the_outermost_exit():
    with without_collection():
        with without_collection():
            pass
        assert not gc.isenabled()
    with pytest.raises(KeyError), without_collection():
        raise KeyError
    assert gc.isenabled()
