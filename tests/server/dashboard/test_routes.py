"""What the dashboard needs of the daemon: signing in, its files and highlighting."""

import html
from pathlib import Path
from urllib.request import url2pathname

import pytest

from symscout.languages.registry import LANGUAGE_NAMES
from symscout.search.ranking import REASONS
from symscout.server.dashboard.access import CODE_SECONDS, Access
from symscout.server.dashboard.assets import FILES
from symscout.server.dashboard.highlighting import Piece, highlight
from symscout.system.privacy import admits_others


def sign_in(daemon, code):
    return daemon.request("POST", "/api/dashboard/session", {"code": code}, Authorization=None)


def new_code(daemon):
    return daemon.request("POST", "/api/dashboard/code").json["result"]["code"]


@pytest.fixture
def key(daemon):
    return {"Authorization": f"Bearer {sign_in(daemon, new_code(daemon)).json['result']['key']}"}


def test_a_code_works_once_and_only_for_signing_in(daemon):
    code = new_code(daemon)
    assert daemon.request("GET", "/api/repos", Authorization=f"Bearer {code}").status == 401
    tries = ("wrong", "\ud800", None, [code], daemon.token, code, code)
    assert [sign_in(daemon, each).status for each in tries] == [401] * 5 + [200, 401]


def test_a_code_expires():
    now = 0
    access = Access(clock=lambda: now)
    prompt, late = access.new_code(), access.new_code()
    now = CODE_SECONDS - 1
    assert access.sign_in(prompt)
    now = CODE_SECONDS
    assert access.sign_in(late) is None


def test_a_key_opens_only_what_the_dashboard_needs_until_it_signs_out(daemon, key, project):
    for path in ("query/rename", "query/stats", "command", "shutdown", "dashboard/code"):
        assert daemon.request("POST", f"/api/{path}", {}, **key).status == 401
    assert daemon.request("POST", "/mcp", {}, **key).status == 401
    folder = {"repo": str(project.root)}
    refused = daemon.request("POST", f"/api/dashboard/stats?repo={project.root}", folder, **key)
    assert "not a registered" in refused.json["error"]["message"]

    assert daemon.request("GET", "/api/repos", **key).status == 200
    daemon.request("DELETE", "/api/dashboard/session", **key)
    assert daemon.request("GET", "/api/repos", **key).status == 401


@pytest.mark.parametrize(("header", "status"), [("Host", 421), ("Origin", 403)])
def test_host_and_origin_are_checked_where_no_token_is(daemon, key, header, status):
    foreign = key | {header: "http://elsewhere.invalid"}
    routes = [
        ("GET", "/"),
        ("GET", "/static/main.js"),
        ("POST", "/api/dashboard/session"),
        ("GET", "/api/repos"),
    ]
    assert {daemon.request(*route, **foreign).status for route in routes} == {status}


def test_only_its_own_files_are_public_and_all_carry_the_policy(daemon):
    for path, file in FILES.items():
        with daemon.response("GET", path, Authorization=None) as response:
            assert response.read() == file.read_bytes()
            policy = response.getheader("Content-Security-Policy")
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in policy
    for path in ("/static/../access.py", "/static/", "/api/dashboard/search"):
        assert daemon.request("GET", path, Authorization=None).status == 401


@pytest.mark.parametrize(
    ("view", "body", "words"),
    [
        ("search", {"qery": "x"}, "'query'"),
        ("search", {"query": "x" * 100_001}, "max_query_chars"),
        ("search", {"query": "x" * 100_001, "repo": "shop"}, "max_query_chars"),
        ("symbol", {"symbol": "../data/daemon/token:1", "repo": "shop"}, "outside"),
        ("file", {"path": "../data/daemon/token", "repo": "shop"}, "outside"),
    ],
    ids=["misspelt", "long, in all", "long, in one", "outside", "a file outside"],
)
def test_bad_requests_name_their_cause(daemon, view, body, words):
    answer = daemon.request("POST", f"/api/dashboard/{view}", body)
    assert answer.status == 400
    assert words in f"{answer.json['error']}"


def test_a_browser_that_signs_in_again_keeps_its_one_key(daemon, key):
    other = sign_in(daemon, new_code(daemon)).json["result"]["key"]
    again = daemon.request("POST", "/api/dashboard/session", {"code": new_code(daemon)}, **key)
    assert f"Bearer {again.json['result']['key']}" == key["Authorization"]
    with daemon.response("GET", "/api/logs/stream", **key) as stream:
        daemon.request("DELETE", "/api/dashboard/session", **key)
        # This would never return if the stream outlasted its key.
        stream.read()
    assert daemon.request("GET", "/api/repos", Authorization=f"Bearer {other}").status == 200


def test_the_command_hands_a_browser_a_private_page_or_else_prints_the_link(
    daemon, shop_files, monkeypatch
):
    links = []
    monkeypatch.setattr("webbrowser.open", lambda link: links.append(link) or True)
    opened = daemon.inline("dashboard", "--repo", shop_files.root, env={"DISPLAY": ":0"})
    assert opened.stdout == f"Opened {daemon.url}/\n"
    address, argument = opened.stderr.split()[-1], links.pop()
    assert "&repo=shop-" in address
    assert "code" not in argument.rpartition("/")[2]
    page = Path(url2pathname(argument.removeprefix("file://")))
    assert html.escape(address) in page.read_text()
    assert not admits_others(page)

    printed = daemon.inline("dashboard", "--no-browser", env={"DISPLAY": ":0"})
    assert sign_in(daemon, printed.stdout.strip().partition("code=")[2]).status == 200
    assert "works once" in printed.stderr
    assert not links


@pytest.mark.parametrize("place", ["home", "inside a home that git tracks", "no project"])
def test_the_command_leaves_alone_a_folder_that_is_no_project(daemon, project, tmp_path, place):
    project.write({"notes/todo.py": "def f(): ...\n"})
    home = tmp_path / "user" if place == "no project" else project.root
    if place != "no project":
        project.git("init")
    folder = project.root if place == "home" else project.root / "notes"
    before = [repo["id"] for repo in daemon.get("/api/repos")["repos"]]
    done = daemon.inline(
        "dashboard",
        "--no-browser",
        cwd=folder,
        env=dict.fromkeys(("HOME", "USERPROFILE"), str(home)),
    )
    assert (done.returncode, "repo=" in done.stdout, "warning" in done.stderr) == (0, False, False)
    assert [repo["id"] for repo in daemon.get("/api/repos")["repos"]] == before


def test_the_command_registers_but_does_not_index_when_auto_index_is_off(daemon, project):
    project.write({"go.mod": "module app\n"})
    daemon.inline("dashboard", "--no-browser", cwd=project.root, env={"SYMSCOUT_AUTO_INDEX": "0"})
    states = {repo["path"]: repo["state"] for repo in daemon.get("/api/repos")["repos"]}
    assert states[str(project.root)] == "not indexed"


def test_the_command_says_why_it_has_no_daemon(unstarted):
    assert unstarted.inline("dashboard", "--no-start").returncode == 3
    assert "--no-daemon" in unstarted.inline("dashboard", "--no-daemon").stderr


def test_highlighting_keeps_every_character_on_its_line():
    lines = ['\ufeff/* "a', "", "\t<b>'\r\f\u2028 */ é", "# `x` ${", ""]
    for language in sorted(LANGUAGE_NAMES):
        (highlighted,) = highlight([Piece("file", language, lines)])
        assert ["".join(text for _, text in runs) for runs in highlighted] == lines, language


def test_the_bar_sorts_only_signals_that_exist():
    families = FILES["/static/parts/score.js"].read_text().partition("FAMILIES = {")[2]
    named = set(families.partition("};")[0].split('"')[1::2])
    assert "keywords" in named
    assert named <= REASONS.keys()


def test_no_secret_reaches_a_view(daemon, key, project):
    source = 'def connect():\n    return "postgres://app:' + 'hush@db/shop"\n'
    project.write({"db.py": source, ".npmrc": "connect=hush\n"})
    assert daemon.query("index", project.root)["ok"]
    for view, body in (
        ("search", {"query": "connect"}),
        ("ask", {"question": "connect"}),
        ("symbol", {"symbol": "connect"}),
        ("file", {"path": "db.py"}),
    ):
        body |= {"repo": str(project.root)}
        shown = str(daemon.request("POST", f"/api/dashboard/{view}", body, **key).json)
        assert "REDACTED" in shown
        assert "hush" not in shown
