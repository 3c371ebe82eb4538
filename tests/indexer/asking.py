"""Short ways to ask an open repository what it holds."""

from symscout import GetFileSymbols, GetIndexStats, SearchCode
from tests.indexer.dump import dump_once


def indexed(project, **settings):
    return set(dump_once(project.root, **settings)["symbols"])


def skipped(repo):
    return {note.path: note.reason for note in repo.run(GetIndexStats()).skipped}


def outline(repo, path):
    rows = repo.run(GetFileSymbols(path=path)).symbols
    return [(row.qualified_name, row.start_line, row.end_line) for row in rows]


def found(repo, query):
    """The files in which keyword search finds the query."""
    return {hit.path for hit in repo.run(SearchCode(query=query, mode="keyword", limit=100)).hits}


def function(name):
    return f"def {name}():\n    return 1\n"
