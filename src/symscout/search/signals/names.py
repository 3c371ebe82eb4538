"""Signals from what the query calls things: symbols, files, folders, frames and messages."""

import numpy as np
from numpy.typing import NDArray

from symscout.core.words import fold, stem
from symscout.search.candidates import Candidates, Scores
from symscout.search.query import Query
from symscout.search.signals.registry import Evidence, Values, signal
from symscout.search.traces import same_file
from symscout.search.vocabulary import is_among


def _share_of_name(mentioned: NDArray[np.uint32], words: NDArray[np.uint32]) -> Scores:
    return np.asarray((mentioned > 0).sum(axis=1) / np.maximum((words > 0).sum(axis=1), 1))


@signal("just what the question asks for", least=8)
def intent(query: Query, candidates: Candidates) -> Values:
    return candidates.is_answer


@signal("the query has its name, in some case or other", Evidence.WORDS, least=0.5)
def same_name(query: Query, candidates: Candidates) -> Values:
    return candidates.is_named


@signal("the query spells its name exactly", Evidence.WORDS, least=0.3)
def exact_name(query: Query, candidates: Candidates) -> Values:
    return is_among(candidates.catalog.spellings[candidates.rows], query.names)


@signal("the query mentions the words of its name", Evidence.WORDS)
def name_words(query: Query, candidates: Candidates) -> Values:
    return _share_of_name(candidates.mentions.name, candidates.catalog.name_words[candidates.rows])


@signal("its name, container and path cover the query between them", Evidence.WORDS)
def names_cover(query: Query, candidates: Candidates) -> Values:
    return candidates.vocabulary.share_of(np.hstack(candidates.mentions))


@signal("its folders cover the query", Evidence.WORDS)
def folders_cover(query: Query, candidates: Candidates) -> Values:
    return candidates.vocabulary.share_of(candidates.mentions.folder)


@signal("the query has its file's name, whole", Evidence.WORDS)
def file_name(query: Query, candidates: Candidates) -> Values:
    wholes = [*query.joined, *(stem(fold(name)) for name in query.names)]
    return is_among(candidates.features.titles[candidates.file_rows], wholes)


@signal("its file is named for the query's first words", Evidence.WORDS)
def file_subject(query: Query, candidates: Candidates) -> Values:
    words = candidates.catalog.title_words[candidates.file_rows]
    is_leading = is_among(words, query.leading).any(axis=1)
    return np.asarray(is_leading * _share_of_name(candidates.mentions.title, words))


@signal("a frame of the stack trace", Evidence.WORDS, least=2)
def in_trace(query: Query, candidates: Candidates) -> Values:
    return candidates.in_trace


@signal("its file is in the stack trace", Evidence.WORDS)
def file_in_trace(query: Query, candidates: Candidates) -> Values:
    files, paths = candidates.catalog.files, {frame.path for frame in query.frames}
    rows = set(candidates.file_rows.tolist()) if paths else ()
    traced = [row for row in rows if any(same_file(files[row].path, path) for path in paths)]
    return np.isin(candidates.file_rows, traced) if traced else np.zeros(len(candidates.rows))


@signal("holds a message that the report quotes", Evidence.WORDS, least=1)
def logs_message(query: Query, candidates: Candidates) -> Values:
    return candidates.logs_message
