"""Everything that an index knows, in a form that two indexes of one tree must share."""

import tempfile
from contextlib import closing
from dataclasses import astuple, replace

from symscout.core.deadline import Deadline
from symscout.core.preferences import Preferences
from symscout.workspace.workspace import Workspace


def open_workspace(root, *, watch=False, **settings):
    return closing(Workspace(root, Preferences(settings).settings(root), watch=watch))


def dump(workspace, words=()):
    """Bring the index up to date and list it, with the places where keyword search finds words."""
    return workspace.answer(lambda context: _contents(context.index, words), Deadline())


def dump_once(root, words=(), **settings):
    """As a command would see it, which opens the index, asks and exits."""
    with open_workspace(root, **settings) as workspace:
        return dump(workspace, words)


def dump_rebuilt(root, words=()):
    with tempfile.TemporaryDirectory() as home:
        return dump_once(root, words, home=home)


def _contents(index, words):
    # Row ids and stamps depend on the order of events, so they are left out.
    catalog = index.catalog
    files = catalog.file_rows
    columns = [
        *(catalog.start_lines, catalog.end_lines, catalog.vector_keys, catalog.cited_ends),
        *(catalog.kinds, catalog.roles, catalog.names, catalog.container_words),
        *(catalog.title_words[files], catalog.folder_words[files], catalog.file_order[files]),
    ]
    units = {
        key: (catalog.files[row].path, *values)
        for key, row, *values in zip(
            *(column.tolist() for column in (catalog.keys, files, *columns)), strict=True
        )
    }
    paths = {file_id: file.path for file_id, file in index.files_by_id.items()}
    return {
        "files": [astuple(replace(file, stamp="")) for file in index.files.values()],
        "symbols": {file.path: index.definitions_in(file.path) for file in index.indexed_files},
        "edges": _edges(index),
        "todos": index.findings.todos,
        "decorators": index.findings.decorators,
        "routing": index.findings.routing,
        "units": sorted(units.values()),
        "keyword documents": (index.unit_words.size, index.file_words.size),
        "units by word": {word: _found(index.unit_words, word, units) for word in words},
        "files by word": {word: _found(index.file_words, word, paths) for word in words},
    }


def _edges(index):
    def named(key):
        return key and (index.path_of(key), key - index.file_key(index.path_of(key)))

    return {
        path: sorted(
            repr(
                (named(e.source), named(e.target), e.kind, e.reason, named(e.via), e.name, e.sites)
            )
            for e in index.graph.in_file(file_id)
        )
        for path, file_id in index.file_ids.items()
    }


def _found(reader, word, places):
    keys, _ = reader.search({word: 1.0}, {"body": 1.0}, 10_000)
    return sorted(places[key] for key in keys)
