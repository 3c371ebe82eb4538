"""Making a history suite from a small real repository."""

import json

import pytest

from benchmarks.commits import Hunk, line_before
from benchmarks.history import main
from benchmarks.subjects import query_from
from benchmarks.suites import Case, Target, load
from benchmarks.trees import TreeCache
from tests.support import Project

CART = "".join(f"step_{number} = {number}\n" for number in range(1, 11))
ROUND = "Round the total of a cart down"
REFUSE = "Refuse a cart with no items in it"


def commit(shop, subject, files):
    shop.write(files).git("add", "-A")
    shop.git("commit", "-qm", subject)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Six commits after the base, of which two make queries."""
    shop = Project(tmp_path_factory.mktemp("history") / "shop")
    shop.write({"[é] cart.py": CART}).commit()
    text = f"first = 0\nsecond = 0\n{CART}"
    commit(shop, "Bump the version of the shop to two", {"[é] cart.py": text})
    text = text.replace("= 5", "= 50")
    commit(shop, f"fix(cart): {ROUND} (#12)", {"[é] cart.py": text, "tests/test_cart.py": "x\n"})
    commit(shop, "Charge tax on every item in a cart", {"tax.py": "rate = 1\n"})
    text = text.replace("second = 0", "second = 1")
    commit(shop, "Change only a line newer than the base", {"[é] cart.py": text})
    commit(shop, REFUSE, {"[é] cart.py": text.replace("= 8\n", "= 8\nrefuse()\n")})
    commit(shop, "Explain how to run the shop at home", {"README.md": "Run it.\n"})
    return shop


def make(repository, labels, *options):
    main([str(repository), "--labels", str(labels), *options])


def test_a_local_suite_has_lines_numbered_at_the_base(shop, tmp_path):
    make(shop.root, tmp_path, "--back", "6")
    [corpus] = load(tmp_path, ["history"])
    assert (corpus.name, corpus.language) == ("shop", "python")
    assert corpus.cases == (
        Case(ROUND, "commit", (Target("[é] cart.py", lines=(5,)),)),
        Case(REFUSE, "commit", (Target("[é] cart.py", lines=(8,)),)),
    )
    with TreeCache(tmp_path / "clones", tmp_path / "work").checkout(corpus.tree) as folder:
        assert (folder / "[é] cart.py").read_text() == CART


def test_a_suite_is_added_to_and_a_name_keeps_its_repository(shop, tmp_path, capsys):
    make(shop.root, tmp_path, "--back", "6")
    make(shop.root, tmp_path, "--base", "HEAD~6", "--github", "acme/bank")
    make(shop.root, tmp_path, "--back", "6", "--limit", "1")
    with pytest.raises(SystemExit):
        make(shop.root, tmp_path, "--back", "6", "--github", "acme/shop")
    assert "give another --name" in capsys.readouterr().err
    assert [(c.name, len(c.cases)) for c in load(tmp_path, ["history"])] == [
        ("bank", 2),
        ("shop", 1),
    ]
    bank, _ = json.loads((tmp_path / "history/repos.json").read_text())
    assert list(bank) == ["name", "github", "language", "commit"]


@pytest.mark.parametrize(
    ("folder", "options", "cause"),
    [
        ("shop", [], "give a --back below 7"),
        ("shop", ["--base", "nowhere"], "no commit nowhere"),
        ("shop", ["--back", "1"], "no commit after"),
        ("shallow", [], "git fetch --unshallow"),
        ("missing", [], "not a git repository"),
    ],
)
def test_an_unusable_history_is_explained(shop, tmp_path, capsys, folder, options, cause):
    if folder == "shallow":
        shop.git("clone", "-q", "--depth=2", shop.root.as_uri(), "../shallow")
    with pytest.raises(SystemExit):
        make(shop.root.parent / folder, tmp_path, *options)
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "history").exists()


def test_lines_are_followed_back_through_insertions_deletions_and_edits():
    hunks = [Hunk(0, 0, 1), Hunk(2, 2, 0), Hunk(5, 1, 2)]
    assert [line_before(hunks, line) for line in range(1, 7)] == [None, 1, 4, None, None, 6]


@pytest.mark.parametrize(
    "subject",
    [
        "{}.",
        "unix,win: {} (#12)",
        "[Cart] feat(total)!: {} (fixes #1, #2)",
        "Fix #12: {}",
        "SHOP-12 {} [ci skip]",
        "{}. From a user in GitHub issue 12.",
    ],
)
def test_what_surrounds_the_description_is_removed(subject):
    assert query_from(subject.format(ROUND)) == ROUND


@pytest.mark.parametrize(
    "subject",
    [
        "Fix the cart",
        f"docs: {ROUND}",
        f'Revert "{ROUND}"',
        "Fix a typo in the name of the cart",
        "Add more tests for the total of a cart",
        "Release 1.2 with the new cart in it",
    ],
)
def test_housekeeping_and_terse_subjects_make_no_query(subject):
    assert query_from(subject) is None
