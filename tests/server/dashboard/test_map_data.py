"""What the daemon gives the map's page."""

import pytest

from tests.server.dashboard.maps import cafe, registered
from tests.support import Project


@pytest.fixture(scope="module")
def application(tmp_path_factory):
    return cafe(tmp_path_factory.mktemp("map") / "cafe")


@pytest.fixture
def ask(daemon):
    def ask(project, **arguments):
        body = {"repo": registered(daemon, project), **arguments}
        reply = daemon.request("POST", "/api/dashboard/module_map", body).json
        return reply["result"] | {"warnings": reply["warnings"]} if reply["ok"] else reply["error"]

    return ask


def inside(found, field="lines"):
    return {node["name"]: node[field] for node in found["nodes"] if node["side"] == "inside"}


def links(found, field="strength", end="name"):
    names = [node[end] for node in found["nodes"]]
    return {(names[link["source"]], names[link["target"]]): link[field] for link in found["links"]}


def crumbs(found):
    return [crumb["name"] for crumb in found["crumbs"]]


def test_it_opens_where_the_code_is_and_says_what_it_leaves_out(ask, application):
    found = ask(application)
    assert (crumbs(found), found["share"]) == (["", "src/cafe"], 23 / 25)
    assert inside(found) == {
        "main.py": 5,
        "orders/basket.py": 10,
        "orders/receipt.py": 2,
        "store": 6,
    }
    assert [(n["path"], n["side"]) for n in found["nodes"][4:]] == [("tools/open.py", "users")]
    assert ask(application, path=".")["left_out"] == {
        "tests and examples": 1,
        "generated and vendored code": 1,
        "documents and data": 1,
    }


def test_other_files_come_in_when_asked_for_or_when_there_are_no_others(ask, application):
    with_tests, with_all = (inside(ask(application, path=".", extent=e)) for e in ("tests", "all"))
    assert "tests/test_basket.py" in with_tests
    assert with_all.keys() - with_tests.keys() == {"README.md", "vendor/big.py"}
    assert ask(application, path="tests")["extent"] == "tests"
    assert ask(application, path="vendor")["extent"] == "all"


def test_its_counts_are_those_of_deps_and_churn(ask, application, daemon):
    found = ask(application, path="src/cafe/orders")
    deps = daemon.query(
        "deps", application.root, path="src/cafe/orders", level="file", exclude_tests=True
    )
    assert links(found, end="path") == {
        tuple(end.replace("/prices.py", "").replace("/audit.py", "") for end in ends): strength
        for edge in deps["result"]["edges"]
        for ends, strength in [
            ((edge["source"], edge["target"]), edge["imports"] + edge["references"])
        ]
    }
    churn = daemon.query("churn", application.root, path="src/cafe/orders", days=365)["result"]
    commits = {file["path"].rpartition("/")[2]: file["commits"] for file in churn["files"]}
    assert inside(found, "commits") == commits == {"basket.py": 3, "receipt.py": 2}


def test_a_folder_counts_a_commit_once_and_has_a_cell_for_each_file(ask, application):
    (store,) = (node for node in ask(application)["nodes"] if node["name"] == "store")
    assert store["commits"] == 1
    cells = [(cell["name"], cell["lines"], cell["commits"]) for cell in store["cells"]]
    assert cells == [("audit.py", 4, 1), ("prices.py", 2, 1)]


def test_only_the_weaker_side_of_a_cycle_points_back(ask, project):
    found = ask(
        project.write("""
            #- app.py
            import core
            import util
            core.run(), core.run(), util.help()
            def name(): ...
            #- core.py
            import app
            def run(): return app.name()
            #- util.py
            def help(): ...
        """)
    )
    assert next(iter(inside(found))) == "app.py"
    assert links(found, "closes_cycle") == {
        ("app.py", "core.py"): False,
        ("app.py", "util.py"): False,
        ("core.py", "app.py"): True,
    }


def test_a_file_is_its_symbols_with_their_own_lines_and_commits(ask, application):
    found = ask(application, path="src/cafe/orders/basket.py")
    assert inside(found) == {"top level": 2, "Basket": 4, "Basket.total": 2, "Basket.cost": 2}
    assert inside(found, "commits") == dict.fromkeys(inside(found), 1) | {"Basket.cost": 3}
    assert inside(found, "id")["Basket.cost"] == "src/cafe/orders/basket.py::Basket.cost"
    assert links(found) == {
        ("Basket.total", "Basket.cost"): 2,
        ("Basket.cost", "src/cafe/store/prices.py"): 2,
        ("src/cafe/main.py", "Basket"): 1,
        ("src/cafe/main.py", "Basket.total"): 1,
    }
    within = ask(application, path="src/cafe/orders/basket.py", within="Basket")
    assert crumbs(within) == ["", "src/cafe", "orders", "basket.py", "Basket"]
    assert inside(within).keys() == {"Basket", "total", "cost"}


def test_a_java_package_is_one_step_and_is_no_example(ask, project):
    folder = "src/main/java/com/example/demo"
    project.write({f"{folder}/{name}.java": f"class {name} {{}}\n" for name in "AB"})
    found = ask(project)
    assert (crumbs(found), found["extent"]) == ([folder], "source")
    assert inside(found) == {"A.java": 1, "B.java": 1}


def test_one_file_without_history_shows_its_symbols_untinted(ask, project):
    found = ask(project.write({"a.go": "package a\nfunc (t T) Run() {}\nfunc main() {}\n"}))
    assert (found["unit"], crumbs(found)) == ("symbol", ["a.go"])
    assert inside(found, "commits") == {"top level": None, "T.Run": None, "main": None}
    assert "not in a git repository" in found["warnings"][0]


def test_a_shallow_clone_says_so_and_does_not_count_its_first_commit(ask, application, tmp_path):
    application.git("clone", "-q", "--depth=2", application.root.as_uri(), tmp_path / "shallow")
    found = ask(Project(tmp_path / "shallow"), path="src/cafe/orders")
    assert inside(found, "commits") == {"basket.py": 1, "receipt.py": 0}
    assert "shallow" in found["warnings"][0]


def test_an_empty_repository_has_no_nodes(ask, project):
    assert ask(project)["nodes"] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"path": "src/caf"}, "No indexed file or folder is named src/caf."),
        ({"path": "../cafe"}, "No indexed file or folder is named ../cafe."),
        ({"path": "src/cafe/main.py", "within": "serv"}, "src/cafe/main.py has no symbol serv."),
        ({"days": "soon"}, "days"),
        ({"extent": "some"}, "extent"),
    ],
)
def test_a_wrong_address_names_its_fault(ask, application, arguments, message):
    assert message in ask(application, **arguments)["message"]


@pytest.mark.slow
def test_a_huge_folder_draws_a_few_and_loses_none(ask, project, daemon):
    files = {f"m{number}.py": "import hub\n" + "x = 1\n" * (number % 9) for number in range(1999)}
    found = ask(project.write(files | {"hub.py": "\n"}))
    daemon.request("DELETE", f"/api/repos/{registered(daemon, project)}")
    drawn = [node for node in found["nodes"] if node["is_drawn"]]
    assert (len(drawn), drawn[-1]["kind"], drawn[-1]["count"]) == (29, "more", 1972)
    assert "hub.py" in {node["name"] for node in drawn}
    assert sum(node["lines"] for node in drawn) == 1 + sum(t.count("\n") for t in files.values())
    assert sum(link["strength"] for link in found["links"]) == 1999
    assert len(found["nodes"]) == 2001
