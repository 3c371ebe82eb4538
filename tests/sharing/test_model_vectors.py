"""The transformer's vectors are made once, wherever they are then needed."""

import numpy as np
import pytest

import symscout as s
from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError
from symscout.indexer.update_scope import UpdateScope
from symscout.vectors.embeddings import name_of_space
from symscout.vectors.model_vectors import pending_units
from tests.sharing.team import ask

DEFAULT = {"embeddings_backend": "auto"}


class Elsewhere:
    """Stands where a cluster would. A text's vector follows from its length."""

    space, dimensions = "lengths-8-0a1b", 8

    def __init__(self):
        self.texts = []

    def embed(self, batches):
        for texts in list(batches):
            self.texts += texts
            yield np.cos(np.outer(list(map(len, texts)), np.arange(8))).astype(np.float32)


def pending_in(workspace):
    def count(context):
        space = context.services.embeddings.named(name_of_space(Elsewhere.space), 8)
        return len(pending_units(space.vectors_of(context.index.catalog)))

    return workspace.answer(count, Deadline())


def test_a_later_commit_embeds_only_its_new_summaries(team):
    first, second = Elsewhere(), Elsewhere()
    assert team.publish(settings=DEFAULT, embedder=first).embedded == len(first.texts) > 5
    team.origin.write({"shop/vat.py": "def reduced(): ...\n"}).commit()
    team.publish(settings=DEFAULT, embedder=second)
    assert second.texts == ["function reduced in shop vat."]
    with team.workspace(team.clone().root, **DEFAULT) as workspace:
        assert pending_in(workspace) == 0


def test_a_commit_without_them_is_published_again_with_them(team):
    team.publish()
    assert team.publish(settings=DEFAULT, embedder=Elsewhere()).embedded
    assert team.publish().was_there


def test_vectors_that_are_lost_on_the_way_fail_the_publish(team):
    embedder = Elsewhere()
    embedder.embed = lambda batches: ()
    with pytest.raises(SymscoutError, match="gave 0 vectors"):
        team.publish(settings=DEFAULT, embedder=embedder)
    assert team.publications() == []


def test_a_store_that_refuses_writes_does_so_before_anything_is_embedded(team):
    team.store.mkdir()
    (team.store / "packs").write_text("in the way")
    with pytest.raises(SymscoutError, match="Cannot write"):
        team.publish(settings=DEFAULT, embedder=(embedder := Elsewhere()))
    assert embedder.texts == []


@pytest.mark.parametrize("files", [1, 25])
def test_a_large_pull_or_a_wait_takes_vectors_from_the_store(team, files):
    team.publish(settings=DEFAULT, embedder=Elsewhere())
    clone = team.clone()
    with team.workspace(clone.root, **DEFAULT) as workspace:
        ask(workspace)
        team.origin.write({f"new/m{n}.py": f"def f{n}(): ...\n" for n in range(files)}).commit()
        team.publish(settings=DEFAULT, embedder=Elsewhere())
        clone.git("pull", "-q")
        assert pending_in(workspace) == (files == 1)
        assert ask(workspace, UpdateScope(waits=True)).warnings == []
        assert pending_in(workspace) == 0


@pytest.mark.slow
def test_a_clone_answers_as_the_publishers_own_index_does(team, model_folder):
    settings = {**DEFAULT, "default_model_folder": model_folder}
    query = s.SearchCode(query="how much duty is charged")
    with s.open(team.origin.root, home=team.settings().home, **settings) as repo:
        repo.run(s.RefreshIndex(wait=True))
        expected = repo.run(query).hits
    assert team.publish(settings=settings).embedded == 0
    with s.open(team.clone().root, shared_index=str(team.store), **settings) as repo:
        assert repo.run(s.GetIndexStats()).embedded == 1
        assert repo.run(query).hits == expected
