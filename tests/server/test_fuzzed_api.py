"""Requests drawn from the OpenAPI document get replies that fit it, and never a server error."""

import random
from functools import cache
from urllib.parse import quote

import pytest
from jsonschema import Draft202012Validator

from symscout.operations.framework.registry import find_operation
from symscout.operations.framework.text import to_text
from tests.fuzz.arguments import ODD_TEXTS, ODD_VALUES, ArgumentGenerator, Vocabulary
from tests.fuzz.effort import SCALE
from tests.operations.depot import FILES as DEPOT
from tests.operations.shop import FILES as SHOP
from tests.support import Project

pytestmark = pytest.mark.slow

# One would end the test, and the other never ends.
LEFT_OUT = {"/api/shutdown", "/api/logs/stream"}


@pytest.fixture(scope="module")
def daemon(daemon_with_vectors):
    return daemon_with_vectors


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    with Project(tmp_path_factory.mktemp("fuzz") / "fuzzed") as project:
        yield project.write(SHOP).commit().write(DEPOT).commit()


@pytest.fixture(scope="module")
def document(daemon):
    return daemon.request("GET", "/api/openapi.json").json


def vocabulary_of(daemon, root):
    paths = [file["path"] for file in daemon.query("files", root, limit=300)["result"]["files"]]
    outlines = (daemon.query("outline", root, path=path)["result"]["symbols"] for path in paths)
    return Vocabulary(paths, [row for rows in outlines for row in rows])


def schema_of(part):
    return part["content"]["application/json"]["schema"]


def test_operations(daemon, tree, document):
    @cache
    def validator(path, outcome):
        schema = schema_of(routes[path]["responses"][outcome])
        return Draft202012Validator(schema | {"components": document["components"]})

    routes = {p: m["post"] for p, m in document["paths"].items() if p.startswith("/api/query/")}
    schemas, vocabulary = document["components"]["schemas"], vocabulary_of(daemon, tree.root)
    generator, faults, answered = ArgumentGenerator(random.Random(0), schemas, vocabulary), {}, 0
    for _ in range(SCALE):
        for path, route in routes.items():
            body = generator.value(schema_of(route["requestBody"]))
            status, reply = daemon.request("POST", f"{path}?repo={tree.root}", body)
            validator(path, "200" if status == 200 else "default").validate(reply)
            if status >= 500:
                faults[path, reply["error"]["message"][:100]] = f"{body!r:.300}"
            elif status == 200:
                answered += 1
                result = find_operation(route["operationId"]).result(**reply["result"])
                assert "\0" not in to_text(result.lines())
        tree.git("checkout", "-q", ".")
    assert faults == {}
    # Requests that are all refused would prove little.
    assert answered > len(routes) * SCALE / 4


def test_the_daemons_own_routes(daemon, document):
    chance = random.Random(0)
    for path, methods in document["paths"].items():
        for method in [] if path in LEFT_OUT or "/query/" in path else list(methods) * 3 * SCALE:
            name = quote(chance.choice(ODD_TEXTS[1:]).encode(errors="surrogatepass"), safe=".")
            body = chance.choice([chance.choice(ODD_VALUES), {"full": chance.choice(ODD_VALUES)}])
            with daemon.response(method.upper(), path.format(id=name), body) as response:
                assert response.status < 500, (method, path, name, body)
