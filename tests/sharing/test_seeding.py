"""A first index that starts from a published commit equals one that is built locally."""

import json
import os
import re
from pathlib import Path

import pytest

import symscout as s
from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError
from symscout.indexer.update_scope import UpdateScope
from symscout.storage.file_rows import FileRows
from tests.indexer.dump import dump, dump_rebuilt
from tests.sharing.team import ask, head_of
from tests.support import Project

TOKEN = "ghp_" + "Zq3x" * 9


def test_a_clone_parses_nothing_and_has_every_vector(team):
    team.publish()
    clone = team.clone()
    clone.git("remote", "remove", "origin")
    outcome = team.first_index(clone.root)
    assert (outcome.parsed, outcome.warnings) == (0, [])
    assert (outcome.use.commit, outcome.use.files) == (head_of(clone), 6)
    with team.workspace(clone.root) as workspace:

        def missing(context):
            return len(context.services.embeddings.bundled.missing_keys(context.index.catalog))

        assert outcome.use.vectors > 5
        assert workspace.answer(missing, Deadline()) == 0


def test_only_what_differs_from_the_nearest_ancestor_is_parsed(team):
    team.publish()
    team.origin.write({"shop/tax.py": "def rate(): return 1.3\n"}).commit()
    team.publish()
    nearest = head_of(team.origin)
    team.origin.git("checkout", "-q", "-b", "side")
    team.origin.write({"shop/side.py": "def aside(): ...\n"}).commit()
    team.publish()
    team.origin.git("checkout", "-q", "main")
    team.origin.git("mv", "shop/prices.py", "shop/money.py")
    team.origin.commit()
    clone = team.clone().write(
        {"shop/tax.py": "from shop.vat import rate\n", "shop/vat.py": "def rate(): ...\n"}
    )
    outcome = team.first_index(clone.root)
    assert (outcome.use.commit, outcome.parsed, outcome.warnings) == (nearest, 3, [])


def test_a_checkout_from_before_every_publish_starts_from_a_later_one(team):
    team.origin.write({"shop/tax.py": "def rate(): return 1.3\n"}).commit()
    team.publish()
    clone = team.clone()
    clone.git("checkout", "-q", "HEAD~")
    assert team.first_index(clone.root).parsed == 1


@pytest.mark.parametrize(("name", "is_resolved"), [("kit", True), ("renamed", False)])
def test_imports_that_depend_on_the_folders_name_are_resolved_again(team, name, is_resolved):
    twin = "def sharpen(): ...\n"
    use = "from kit.tools import sharpen\ndef use(): sharpen()\n"
    team.origin.write({"__init__.py": "", "tools.py": twin, "other.py": twin, "use.py": use})
    team.origin.commit()
    team.publish()
    clone = team.clone(name=name)
    assert team.first_index(clone.root).parsed == 0
    with clone:
        found = clone.run(s.FindReferences(symbol="tools.py::sharpen", min_confidence=0.9))
    assert bool(found.total) == is_resolved


@pytest.mark.parametrize(
    ("settings", "parsed"),
    [
        ({"exclude_patterns": ["tax.py"]}, 0),
        ({"index_patterns": ["*.md", "cart.py"]}, 0),
        ({"max_file_bytes": 100}, 0),
        ({"languages": {"prices.py": "text"}}, 1),
        ({"embeddings_backend": "none"}, 0),
    ],
)
def test_the_clones_own_settings_hold(team, settings, parsed):
    team.publish()
    assert team.first_index(team.clone().root, **settings).parsed == parsed


def test_the_committed_settings_are_those_published(team):
    own = 'exclude_patterns = ["web.py"]\n[languages]\n".tac" = "python"\n'
    team.origin.write({".symscout.toml": own, "run.tac": "def serve(): ...\n"}).commit()
    team.origin.write({".symscout.toml": ""})
    assert team.publish().files == 7
    assert team.first_index(team.clone().root).parsed == 0


def test_other_line_ends_encodings_secrets_and_outputs_need_no_parsing(team):
    cells = [
        {"cell_type": "markdown", "source": ["# Rates\n", "\n", "Of tax."]},
        {
            "cell_type": "code",
            "outputs": [{"text": ["printed\n"]}],
            "source": ["%pip install shop\n", f"key = '{TOKEN}'\n", "\n", "def plot(): ..."],
        },
    ]
    files = {
        "rates.ipynb": json.dumps({"cells": cells}, indent=1),
        "keys.py": f'TOKEN = "{TOKEN}"\n',
        ".env": "PASSWORD=opal\n",
        "wide.py": "def größe(): ...\n".encode("utf-16"),
        "old.txt": "Die Größe des Gebäudes übertrifft alle früheren Pläne.\n".encode("cp1252"),
        "logo.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    }
    team.origin.write(files).commit()
    team.publish()
    clone = team.clone("-c", "core.autocrlf=true")
    assert b"\r\n" in (clone.root / "shop/cart.py").read_bytes()
    outcome = team.first_index(clone.root)
    assert (outcome.parsed, outcome.use.files) == (0, 11)


@pytest.mark.slow
def test_the_facts_of_every_language_are_taken(team):
    samples = (Path(__file__).parents[1] / "languages" / "outlines").iterdir()
    team.origin.write({f"samples/{path.stem}": path.read_bytes() for path in samples}).commit()
    assert team.publish().files > 40
    assert team.first_index(team.clone().root).parsed == 0


def test_rows_that_a_reader_would_refuse_cost_only_their_file(team, monkeypatch):
    of = FileRows.of

    def with_a_stray_unit(facts, documents):
        rows = of(facts, documents)
        return rows._replace(units=rows.units * (1 + (documents.path_terms == "shop tax")))

    monkeypatch.setattr(FileRows, "of", with_a_stray_unit)
    team.publish()
    outcome = team.first_index(team.clone().root)
    assert (outcome.parsed, outcome.warnings) == (1, [])


def test_a_shallow_clone_finds_the_parent_that_it_lacks(team):
    team.publish()
    published = head_of(team.origin)
    team.origin.write({"new.py": "def new(): ...\n"}).commit()
    outcome = team.first_index(team.clone("--depth=1").root)
    assert (outcome.use.commit, outcome.parsed) == (published, 1)


def test_a_merged_in_history_leaves_the_repository_the_same(team):
    team.publish()
    other = Project(team.folder / "other").write({"lib.py": "def lib(): ...\n"}).commit()
    team.origin.git("fetch", "-q", str(other.root))
    team.origin.git("merge", "-q", "--allow-unrelated-histories", "-m", "merge", "FETCH_HEAD")
    assert team.first_index(team.clone().root).parsed == 1


def test_a_subfolder_has_its_own_index_and_else_takes_vectors(team):
    team.publish()
    outcome = team.first_index(team.clone().root / "shop")
    assert (outcome.parsed, outcome.use.commit, outcome.warnings) == (5, "", [])
    assert outcome.use.vectors
    assert team.publish(team.origin.root / "shop").name == "shop/shop"
    assert team.first_index(team.clone().root / "shop").parsed == 0
    assert team.first_index(team.clone().root).parsed == 0


def test_a_submodule_is_parsed_locally(team):
    inner = Project(team.folder / "inner").write({"lib.py": "def lib(): ...\n"}).commit()
    team.origin.git("submodule", "-q", "add", inner.root.as_uri(), "inner")
    team.origin.commit()
    assert team.publish().files == 7
    assert team.first_index(team.clone("--recurse-submodules").root).parsed == 1


def test_what_is_not_published_is_built_without_a_warning(team, project):
    team.publish()
    project.write({"a.py": "def a(): ...\n"})
    assert team.first_index(project.root).warnings == []
    outcome = team.first_index(project.commit().root, home=team.folder / "second")
    assert (outcome.warnings, outcome.use.problem) == (
        [],
        "No commit of this repository is published.",
    )


def test_a_checkpoint_holds_no_placeholder(team):
    team.publish()
    clone = team.clone().write({f"shop/{name}.py": "x = 1\n" for name in ("tax", "prices")})
    with team.workspace(clone.root) as workspace:
        seen = []

        def listen(done, total, label=""):
            workspace.progress.is_checkpoint_wanted = True
            with workspace.store.reading_apart() as index:
                seen.extend(file.digest for file in (index.files.values() if index else ()))

        workspace.answer(lambda _: None, Deadline(), listener=listen)
        assert seen
        assert all(seen)
        assert dump(workspace) == dump_rebuilt(clone.root)


def test_a_seeded_index_follows_edits_and_can_be_rebuilt(team):
    team.publish()
    clone = team.clone()
    with team.workspace(clone.root) as workspace:
        assert ask(workspace).use.commit
        clone.write({"shop/prices.py": "class Price:\n    def euros(self): ...\n"})
        assert dump(workspace) == dump_rebuilt(clone.root)
        assert not workspace.store.repair(Deadline())
        rebuilt = ask(workspace, UpdateScope(rebuild=True))
        assert (rebuilt.parsed, rebuilt.use.commit) == (6, "")


def test_a_repository_cannot_name_a_store(team):
    team.origin.write({".symscout.toml": f"shared_index = '{team.store}'\n"})
    with pytest.raises(SymscoutError, match="may not set 'shared_index'"), team.origin:
        team.origin.run(s.RefreshIndex())


@pytest.mark.slow
def test_without_a_store_none_of_this_is_imported(team):
    done = team.origin.cli("search", "tax", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "symscout.workspace.workspace" in done.stderr
    assert not re.search(r"symscout\.sharing|symscout\.multirepo\.publishing|pyarrow", done.stderr)


@pytest.mark.parametrize("mode", ["keyword", "vector"])
def test_which_of_many_equal_hits_are_ranked_does_not_follow_the_order_of_indexing(project, mode):
    paths = [f"copy{number:03}/shop/tax/levy.py" for number in range(150)]
    text, query = "def levy(): return duty\n", s.SearchCode(query="levy duty", mode=mode)
    project.write(dict.fromkeys(paths[75:], text)).run(query)
    updated = project.write(dict.fromkeys(paths[:75], text)).run(query)
    rebuilt = project.open(home=project.root.with_name("second")).run(query)
    assert updated.hits == rebuilt.hits
    assert updated.hits[0].path == paths[0]
