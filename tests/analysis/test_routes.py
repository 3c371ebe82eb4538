"""Each file in `routes/` is a small program, a divider, then every route that it must give.

`python -m tests.analysis.test_routes` prints the rows that the programs give now.
"""

import tempfile
from pathlib import Path

import pytest

from symscout.analysis.routing.routes import routes_of
from symscout.core.deadline import Deadline
from symscout.languages.frameworks.registry import FRAMEWORKS
from tests.indexer.dump import open_workspace
from tests.support import Project, files_in

DIVIDER = "------ routes ------\n"
CASES = {
    path.stem: path.read_text(encoding="utf-8").partition(DIVIDER)[::2]
    for path in sorted((Path(__file__).parent / "routes").glob("*.txt"))
}


def _rows(context):
    index = context.index
    for route in routes_of(index, context.text):
        symbol = index.symbols_by_key([route.handler]).get(route.handler)
        handler = symbol.id if symbol else f"`{route.handler_text}`"
        path = route.path + "?" * (not route.is_complete)
        what = f"{route.framework} {route.kind} {route.method} {path}"
        yield route.file, f"{route.file}:{route.line} {what} {handler}\n"


def rows_by_case(folder):
    """The programs share one index, which is far quicker than one each."""
    project = Project(folder / "project")
    for program, _ in CASES.values():
        project.write(program)
    with open_workspace(project.root, embeddings_backend="none", home=folder / "data") as workspace:
        rows = workspace.answer(lambda context: list(_rows(context)), Deadline())
    return {
        name: "".join(row for file, row in rows if file in files_in(program))
        for name, (program, _) in CASES.items()
    }


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return rows_by_case(tmp_path_factory.mktemp("routes"))


@pytest.mark.parametrize("name", CASES)
def test_routes(name, found):
    assert found[name]
    assert found[name] == CASES[name][1]


def test_every_framework_has_a_case():
    assert {framework.folder for framework in FRAMEWORKS if framework.routes} <= CASES.keys()


def _paths(workspace):
    routes = workspace.answer(lambda context: routes_of(context.index, context.text), Deadline())
    return [(route.path, route.is_complete) for route in routes]


def _serve(project, constants, path):
    imports = "from fastapi import FastAPI\nfrom paths import *\n"
    project.write(
        f"#- paths.py\n{constants}\n"
        f"#- main.py\n{imports}app = FastAPI()\n@app.get({path})\ndef show(): ...\n"
    )


def test_a_route_follows_an_edit_to_its_constant(tmp_path):
    project = Project(tmp_path / "project")
    _serve(project, 'STOCK = "/stock"', "STOCK")
    with open_workspace(project.root, embeddings_backend="none", home=tmp_path / "data") as opened:
        assert _paths(opened) == [("/stock", True)]
        project.write('#- paths.py\nSTOCK = "/inventory"\n')
        assert _paths(opened) == [("/inventory", True)]


@pytest.mark.parametrize(
    ("constants", "path"),
    [
        ('P0 = "/a"\n' + "\n".join(f"P{n + 1} = P{n} + P{n}" for n in range(14)), "P14"),
        ('P0 = "/a"\n' + "\n".join(f"P{n + 1} = P{n} + '/a'" for n in range(2000)), "P2000"),
        ("", " + ".join(['"/a"'] * 2000)),
    ],
    ids=["doubling", "chain", "sum"],
)
def test_a_path_past_all_bounds_is_incomplete(tmp_path, constants, path):
    project = Project(tmp_path / "project")
    _serve(project, constants, path)
    with open_workspace(project.root, embeddings_backend="none", home=tmp_path / "data") as opened:
        [(shown, is_complete)] = _paths(opened)
    assert not is_complete
    assert len(shown) < 2000


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for case, given in rows_by_case(Path(scratch).resolve()).items():
            print(f"== {case}\n{given}", end="")
