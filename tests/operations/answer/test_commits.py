"""The commit that an answer to "why" or "when" brings."""

import pytest

from symscout import AskCode
from symscout.operations.answer import commits
from symscout.operations.framework.text import to_text
from tests.support import Project

TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
PLAIN = "def follow(request, target):\n    log(target)\n    return send(request, target)\n"
STRIPPING = PLAIN.replace("    return", "    request.drop_header('Authorization')\n    return")
WHY = "why is the authorization header dropped?"


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    """On a busy machine, an answer rightly gives up on the commit."""
    monkeypatch.setattr(commits, "_MOST_SECONDS", 600)


def commit(project, message, day):
    project.git("add", "-A")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"):
            patch.setenv(name, f"2024-01-{day:02}T12:00:00Z")
        project.git("commit", "-qm", message)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """Since the line was written it has been restyled, its file renamed, and lines put above it."""
    folder = tmp_path_factory.mktemp("commits")
    with Project(folder / "client") as project:
        project.write({"web/grüß dich.py": PLAIN, "web/other.py": "def log(x): ...\n"})
        project.git("init", "-q", "-b", "main")
        commit(project, "Start", 1)
        project.write({"web/grüß dich.py": STRIPPING})
        commit(project, f"Keep credentials from other hosts\n\nA redirect leaked {TOKEN} once.", 2)
        project.write({"web/grüß dich.py": STRIPPING.replace("'", '"')})
        commit(project, "Use double quotes", 3)
        project.git("mv", "web/grüß dich.py", "web/redirects.py")
        commit(project, "Rename", 4)
        project.write({"web/redirects.py": "A = 1\n\n\n" + STRIPPING.replace("'", '"')})
        project.open(home=folder / "data")
        yield project


def test_why_brings_the_commit_that_wrote_the_line_and_not_the_last_to_touch_it(client):
    answer = client.run(AskCode(question=WHY))
    (made,) = answer.commits
    assert (made.subject, made.date) == ("Keep credentials from other hosts", "2024-01-02")
    assert (made.reason, made.cite) == ("added", "web/redirects.py:4-7")
    assert "A redirect leaked" in to_text(answer.lines())
    assert TOKEN not in answer.model_dump_json()


def test_a_question_about_the_last_change_gets_that(client):
    answer = client.run(AskCode(question="when was the authorization header last changed?"))
    assert [each.subject for each in answer.commits] == ["Use double quotes"]


def test_a_folder_below_the_top_of_the_work_tree_has_the_same_history(client, tmp_path):
    with Project(client.root / "web") as inner:
        answer = inner.open(home=tmp_path / "inner").run(AskCode(question=WHY))
    assert [(each.date, each.cite) for each in answer.commits] == [
        ("2024-01-02", "redirects.py:4-7")
    ]


def test_other_questions_and_code_without_history_get_no_commit(client, project):
    assert client.run(AskCode(question="where is the authorization header dropped?")).commits == []
    answer = project.write({"redirects.py": STRIPPING}).run(AskCode(question=WHY))
    assert (answer.commits, answer.warnings, answer.evidence[0].path) == ([], [], "redirects.py")


def test_a_shallow_clone_does_not_credit_its_oldest_commit(client, project):
    project.git("clone", "-q", "--depth=1", client.root.as_uri(), ".")
    assert project.run(AskCode(question=WHY)).commits == []
