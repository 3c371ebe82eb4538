"""Each file in `http/` is a small program. A line that sends a request ends in what it must reach.

`=> list_orders 0.9` gives the handler and the confidence. Any other link fails the test too.
"""

import re
from pathlib import Path

import pytest

from symscout.core.deadline import Deadline
from symscout.core.edges import EdgeKind
from tests.indexer.dump import open_workspace
from tests.support import Project, files_in

CASES = {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted((Path(__file__).parent / "http").glob("*.txt"))
}
SERVER = CASES.pop("server")


def _links(context):
    index = context.index
    symbols = [s for path in index.files for s in index.symbols_in(path)]
    (http,) = context.remote
    keys = [*(s.key for s in symbols), *map(index.file_key, index.files)]
    ways = http.edges_out_of(keys), [e for s in symbols for e in http.edges_into([s])]
    assert {edge.kind for edges in ways for edge in edges} == {EdgeKind.REQUEST}
    return [
        {(e.path, e.sites[0][0], index.symbol_by_key(e.target).name, e.confidence) for e in edges}
        for edges in ways
    ]


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    folder = tmp_path_factory.mktemp("http")
    project = Project(folder / "project")
    for program in (SERVER, *CASES.values()):
        project.write(program)
    with open_workspace(project.root, embeddings_backend="none", home=folder / "data") as workspace:
        return workspace.answer(_links, Deadline())


@pytest.mark.parametrize("name", CASES)
def test_requests_reach_their_handlers(name, found):
    files = files_in(CASES[name])
    wanted = {
        (path, number, handler, float(confidence))
        for path, text in files.items()
        for number, line in enumerate(text.splitlines(), 1)
        for handler, confidence in re.findall(r"=> (\w+) (0\.\d)", line)
    }
    for links in found:
        assert sorted(link for link in links if link[0] in files) == sorted(wanted)
