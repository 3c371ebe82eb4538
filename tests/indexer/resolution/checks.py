"""Check the resolver against a case: a few files, a divider, then every edge that they must give.

Files start at `#- path` lines. Each edge is a row; a guess has `?` and an outside target `!`:

    app.py:4 call lib/tax.py::rate 1.0

The files are indexed for real, so an extra edge fails too. Imports are left out unless the
divider reads `edges and imports`. `python -m tests.indexer.resolution.checks CASE` prints a
case's rows. Given `FOLDER FILE` instead, it prints those of one file in a real tree.
"""

import re
import sys
import tempfile
from difflib import ndiff
from pathlib import Path

from symscout.core.deadline import Deadline
from symscout.core.edges import EdgeKind, Reason
from tests.indexer.dump import open_workspace
from tests.support import Project, files_in

CASES = sorted((Path(__file__).parent / "cases").glob("*.txt"))
_DIVIDER = re.compile(r"^------ edges( and imports)? ------\n", re.MULTILINE)


def edge_rows(root, *, imports=False, only=None, **settings):
    with open_workspace(root.resolve(), embeddings_backend="none", **settings) as workspace:
        return workspace.answer(lambda context: _rows(context.index, imports, only), Deadline())


def _rows(index, imports, only):
    rows = []
    for path, file_id in index.file_ids.items():
        edges = index.graph.in_file(file_id) if only in (None, path) else []
        symbols = index.symbols_by_key(edge.target for edge in edges if edge.target)
        for edge in edges:
            if edge.target:
                target = symbols[edge.target].id if edge.target in symbols else None
                text = f"{target or index.path_of(edge.target)} {edge.confidence}"
            else:
                text = "?!"[edge.reason is Reason.OUTSIDE] + edge.name
            if imports or edge.kind is not EdgeKind.IMPORT:
                rows += [(path, site, f"{edge.kind} {text}") for site in edge.sites]
    return "".join(f"{path}:{line} {text}\n" for path, (line, _), text in sorted(rows))


def files_of(case):
    return files_in(_DIVIDER.split(case.read_text(encoding="utf-8"))[0])


def run_case(case, folder):
    """The rows that a case gives, and those that it expects."""
    files, imports, expected = _DIVIDER.split(case.read_text(encoding="utf-8"))
    root = Project(folder / "project").write(files).root
    return edge_rows(root, imports=bool(imports), home=folder / "data"), expected


def check_edges(case, folder):
    found, expected = run_case(case, folder)
    assert expected, "the case expects no edges"
    if found != expected:
        difference = ndiff(expected.splitlines(), found.splitlines())
        raise AssertionError("\n".join(row for row in difference if row[0] in "+-"))


if __name__ == "__main__":
    if len(sys.argv) > 2:
        print(edge_rows(Path(sys.argv[1]), imports=True, only=sys.argv[2]), end="")
    else:
        with tempfile.TemporaryDirectory() as scratch:
            print(run_case(Path(sys.argv[1]), Path(scratch))[0], end="")
