"""Feedback reports, and what they add to scores."""

import shutil
from contextlib import closing

import numpy as np
import pytest

from symscout import ForgetFeedback, ReportFileAccess, ReportSelection
from symscout.cli.main import main
from symscout.core.deadline import Deadline
from symscout.core.preferences import Preferences
from symscout.search.learning import learned_boosts
from symscout.search.query import analyse_query
from symscout.workspace.workspace import Workspace
from tests.operations.shop import failure

QUERY = "retry upload"
POST = "import os\nclass Parcel:\n    weight = 1\n    def send(self): ...\ndef track(): ...\n"


@pytest.fixture
def post(project, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "none")
    monkeypatch.setenv("SYMSCOUT_LEARNING_ENABLED", "1")
    monkeypatch.setenv("SYMSCOUT_LEARNING_SELECTION_BOOST", "1")
    return project.write({"post.py": POST, "mail.py": "def send(): ...\n"})


def boosts(project, query=QUERY, **overrides):
    """What a new process would add, as {(signal, id): amount}, with its warnings."""

    def ask(context):
        rows = np.arange(len(context.index.catalog.keys))[::-1]
        ids = [symbol.id for symbol in context.index.symbols_of_units(rows)]
        learned = learned_boosts(context, analyse_query(query).words, rows)
        return {
            (name, symbol): round(amount, 3)
            for name, amounts in learned.items()
            for symbol, amount in zip(ids, amounts.tolist(), strict=True)
            if amount
        } | dict.fromkeys(context.warnings)

    settings = Preferences(overrides).settings(project.root)
    with closing(Workspace(project.root, settings, watch=False)) as workspace:
        return workspace.answer(ask, Deadline())


def test_a_selection_counts_by_the_words_in_common(post):
    assert post.run(ReportSelection(query=QUERY, symbol="Parcel.send")).recorded
    picked = ("picked_before", "post.py::Parcel.send")
    assert boosts(post, "retrying the uploads") == {picked: 0.5}
    assert boosts(post, "retry parcel") == {picked: round(0.5 / 3, 3)}
    assert boosts(post, "weigh parcel") == {}
    assert boosts(post, learning_selection_boost=0.2) == {picked: 0.1}
    assert boosts(post, learning_enabled=False) == {}
    post.run(ReportSelection(query="retry", symbol="Parcel.send"))
    assert boosts(post) == {picked: 0.5}


def test_what_has_no_unit_of_its_own_lifts_the_one_that_holds_it(post):
    post.write({"rates.toml": "unit = 1\nstamp = 2\n"})
    for symbol in ("Parcel.weight", "post.py:1-1", "rates.toml::stamp"):
        post.run(ReportSelection(query=QUERY, symbol=symbol))
    assert {symbol for _, symbol in boosts(post)} == {
        "post.py::Parcel",
        "post.py:1-1",
        "rates.toml:1-2",
    }


def test_an_accessed_file_is_boosted_until_it_is_forgotten(post):
    assert post.run(ReportFileAccess(path="./mail.py", action="edit")).path == "mail.py"
    familiar = ("familiar_file", "mail.py::send")
    assert boosts(post) == {familiar: 0.02}
    assert boosts(post, learning_file_affinity_boost=1) == {familiar: 0.4}
    assert post.open(learning_enabled=False).run(ForgetFeedback()).files == 1
    assert boosts(post) == {}


def test_selections_survive_edits_and_the_index_but_not_their_symbol(post, tmp_path, capsys):
    main(["picked", "--repo", str(post.root), QUERY, "Parcel"])
    main(["picked", "--repo", str(post.root), "track", "--query", QUERY])
    assert capsys.readouterr().out.count("Recorded: post.py::") == 2
    shutil.rmtree(tmp_path / "data" / "indexes")
    post.write({"post.py": "def first(): ...\n" + POST.replace("track", "trace"), "a.py": "a = 1"})
    assert boosts(post) == {("picked_before", "post.py::Parcel"): 0.5}


def test_learning_is_off_by_default_and_says_so(project, tmp_path):
    project.write({"post.py": POST})
    for request in (
        ReportSelection(query=QUERY, symbol="Parcel"),
        ReportFileAccess(path="post.py"),
    ):
        result = project.run(request)
        assert not result.recorded
        assert "SYMSCOUT_LEARNING_ENABLED=1" in result.message
    assert not (tmp_path / "data" / "user").exists()


def test_a_damaged_database_fails_a_report_but_only_warns_a_search(post, tmp_path):
    post.run(ReportFileAccess(path="mail.py"))
    file = tmp_path / "data" / "user" / "user.sqlite"
    file.write_text("damaged" * 100)
    assert "Restore it" in failure(post.run, ReportFileAccess(path="mail.py")).hint
    (warning,) = boosts(post)
    assert warning.startswith(f"Ranked without what was learned. Cannot use {file}")
    assert file.read_text() == "damaged" * 100


@pytest.mark.parametrize(
    ("kind", "arguments", "code"),
    [
        (ReportSelection, {"query": " ?! ", "symbol": "Invoice"}, "invalid_argument"),
        (ReportSelection, {"query": QUERY, "symbol": "qqqq"}, "not_found"),
        (ReportFileAccess, {"path": "../NOTES.md"}, "invalid_argument"),
        (ReportFileAccess, {"path": "missing.py"}, "not_found"),
        (ForgetFeedback, {"path": ""}, "invalid_argument"),
        (ForgetFeedback, {"path": "billing", "all_repos": True}, "invalid_argument"),
    ],
)
def test_bad_reports_are_refused(shop, kind, arguments, code):
    assert failure(lambda: shop.run(kind(**arguments))).code == code
