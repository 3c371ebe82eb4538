"""SciPy is installed for development only, and NetworkX imports it for some of its functions."""

import json
import os

import pytest

pytestmark = pytest.mark.slow

_BLOCKER = 'import sys; sys.modules["scipy"] = None\n'
_SOURCE = """
    #- shop/cart.py
    from shop import tax
    def total(): return tax.rate()
    #- shop/tax.py
    from shop import cart
    def rate(): return 1
    def _old(): return cart.total()
"""
# One for each module that uses NetworkX, and a search, which reads PageRank and the vectors.
_REQUESTS = [
    ("path", {"source": "total", "target": "rate"}),
    ("unused", {}),
    ("communities", {}),
    ("deps", {"level": "file"}),
    ("search", {"query": "tax rate"}),
]


def test_indexing_and_the_graph_algorithms_work_without_scipy(project, tmp_path):
    # Python imports this at start-up, in the worker processes too.
    (tmp_path / "sitecustomize.py").write_text(_BLOCKER)
    lines = "\n".join(json.dumps({"op": op, "args": args}) for op, args in _REQUESTS)
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = project.write(_SOURCE).cli("batch", input=lines, env=environment)
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [reply.get("error") for reply in replies] == [None] * len(_REQUESTS)
    path, unused, communities, deps, search = (reply["result"] for reply in replies)
    assert path["paths"]
    assert unused["total"]
    assert communities["total"]
    assert deps["cycles"]
    assert search["hits"][0]["id"] == "shop/tax.py::rate"
    assert (done.returncode, done.stderr) == (0, "")
