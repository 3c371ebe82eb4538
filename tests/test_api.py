"""The Python front end."""

import ast
import inspect
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import symscout
from symscout import GetDefinition, SearchText
from symscout.operations.framework.registry import all_operations
from tests.operations.shop import failure


@pytest.mark.parametrize("operation", all_operations(), ids=lambda operation: operation.name)
def test_requests_and_results_are_exported_and_tied_by_type(operation):
    for model in (operation.request, operation.result):
        assert model.__name__ in symscout.__all__
        assert getattr(symscout, model.__name__) is model
    bases = (base for base in operation.request.__mro__ if issubclass(base, symscout.Request))
    arguments = (base.__pydantic_generic_metadata__["args"] for base in bases)
    assert next(filter(None, arguments)) == (operation.result,)


def test_defaults_are_passed_by_keyword():
    """Without pydantic's plugin, type checkers take `Field(10)` for a required argument."""
    for path in Path(inspect.getfile(symscout.Request)).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "Field":
                assert not node.args, f"{path.name}:{node.lineno}"


def test_the_package_and_the_entry_point_import_no_library():
    code = "import sys, symscout.cli.main; print({'pydantic', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_only_public_names_load():
    assert set(symscout.__all__) <= set(dir(symscout))
    assert not hasattr(symscout, "Workspace")


def test_threads_may_share_a_handle(shop):
    names, repo = ["Invoice", "Parcel", "Depot", "Cart"] * 3, shop.repo
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(repo.run, [GetDefinition(symbol=name) for name in names])
    assert [result.symbol.name for result in results] == names


def test_a_handle_outlives_a_timeout(shop):
    request = SearchText(query="TAX_RATE")
    assert failure(shop.repo.run, request, timeout=1e-9).code == "timeout"
    assert shop.run(request).total == 1


def test_a_closed_handle_refuses(shop):
    with symscout.open() as repo:
        assert repo.path == shop.root
    assert failure(repo.run, GetDefinition(symbol="Cart")).code == "workspace_unavailable"


def test_only_a_request_can_be_run(shop):
    with pytest.raises(TypeError, match="SearchCode"):
        shop.run("retry")


def test_errors_cross_processes(shop):
    error = failure(shop.run, GetDefinition(symbol="total"))
    assert vars(pickle.loads(pickle.dumps(error))) == vars(error)


def test_a_command_imports_no_other_operation_and_no_ecosystem():
    code = (
        "import sys, symscout.multirepo.libraries.context\n"
        "from symscout.operations.framework.registry import find_operation\n"
        "find_operation('definition'); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "symscout.operations.read.symbols" in modules
    assert "symscout.operations.search.similar" not in modules
    assert "symscout.multirepo.libraries.environments.registry" not in modules
