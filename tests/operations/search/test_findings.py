"""Searching TODOs, decorators and routes."""

import pytest

from symscout import SymscoutError
from symscout.operations.framework.text import to_text
from symscout.operations.search.findings import SearchDecorators, SearchTodos
from symscout.operations.search.routes import SearchFrameworkPatterns
from tests.indexer.dump import dump_once, dump_rebuilt
from tests.support import Project

FILES = '''
    #- app.py
    from flask import Flask
    app = Flask(__name__)
    label = "TODO: not a comment"

    # FIXME(ana): check the
    # password as well.
    # Unrelated.
    @app.route("/users/<id>", methods=["PUT"])
    @cache
    def update(id):
        """Edits a TODO list, with context.TODO().

        todo: validate
        """
        return 1  # HACK

    @app.get("/health")
    def health(): ...
    #- Api.java
    class Api {
      /* XXX: racy */
      @Deprecated
      void get(@Named("id") Map<String, Long> id, int more) {}
    }
    #- lib.rs
    #[cfg(test)]
    use a::{b, c};
    //! TODO once
    #- tests/test_app.py
    # TODO: more tests
'''


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Project(tmp_path_factory.mktemp("site")).write(FILES) as project:
        yield project.open(embeddings_backend="none", home=tmp_path_factory.mktemp("data"))


def test_todos_come_from_comments_and_doc_strings(site):
    todos = site.run(SearchTodos()).todos
    assert [(t.path, t.line, t.tag, t.owner, t.text, t.enclosing) for t in todos] == [
        ("Api.java", 2, "XXX", None, "racy", "Api.java::Api.get"),
        ("app.py", 5, "FIXME", "ana", "check the password as well.", "app.py::update"),
        ("app.py", 13, "TODO", None, "validate", "app.py::update"),
        ("app.py", 15, "HACK", None, "", "app.py::update"),
        ("lib.rs", 3, "TODO", None, "once", None),
        ("tests/test_app.py", 1, "TODO", None, "more tests", None),
    ]


def test_todos_are_filtered_and_paged(site):
    result = site.run(SearchTodos(tags="todo", exclude_tests=True, limit=1))
    assert (len(result.todos), result.by_tag, result.truncated) == (1, {"TODO": 2}, True)
    assert [todo.line for todo in site.run(SearchTodos(query="Ana")).todos] == [5]
    assert site.run(SearchTodos(query="absent")).found_nothing


def test_decorators_come_with_what_they_decorate(site):
    assert [(row.name, row.target()) for row in site.run(SearchDecorators()).decorators] == [
        ("Deprecated", "method Api.get"),
        ("Named", "`Map<String, Long> id` in Api.get"),
        ("app.route", "function update"),
        ("cache", "function update"),
        ("app.get", "function health"),
        ("cfg", "`use a::{b, c}`"),
    ]


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        ({"name": "@route"}, ["app.route"]),
        ({"name": "/health"}, ["app.get"]),
        ({"kind": "method"}, ["Deprecated"]),
    ],
)
def test_decorators_are_filtered(site, arguments, names):
    assert list(site.run(SearchDecorators(**arguments)).by_name) == names


@pytest.mark.parametrize("arguments", [{"query": "/users/7"}, {"query": "upd"}, {"method": "put"}])
def test_a_route_is_found_by_address_handler_or_method(site, arguments):
    assert to_text(site.run(SearchFrameworkPatterns(**arguments)).lines()).splitlines() == [
        "1 route: flask 1",
        "app.py",
        "  8 PUT /users/<id> -> update app.py:8-15",
    ]


def test_a_mistyped_filter_is_an_error(site):
    with pytest.raises(SymscoutError, match="flsk"):
        site.run(SearchFrameworkPatterns(framework="flsk"))
    with pytest.raises(SymscoutError, match="FIXM"):
        site.run(SearchTodos(tags="fixm"))


def test_an_updated_index_has_the_findings_of_a_rebuilt_one(tmp_path):
    project = Project(tmp_path / "site").write(FILES)
    before = dump_once(project.root)
    project.write({"app.py": "# BUG: empty\n"})
    (project.root / "lib.rs").unlink()
    after = dump_once(project.root)
    assert before["routing"]
    assert not after["routing"]
    assert after == dump_rebuilt(project.root)
