"""Communities and call chains, in a project of two parts."""

import pytest

from symscout import GetCommunities, SymscoutError
from symscout.analysis.structure.communities import communities_of
from symscout.storage.store import Store
from tests.support import Project, files_in

FILES = files_in("""
    #- billing/cli.py
    from billing.invoice import bill
    from mail.send import send
    def main():
        send(bill())
    #- billing/invoice.py
    from billing.tax import rate
    def bill():
        return rate()
    #- billing/tax.py
    def rate(): ...
    def idle(): ...
    #- mail/send.py
    from mail.smtp import connect
    from mail.text import render
    def send(what):
        connect(render(what))
    #- mail/smtp.py
    def connect(text): ...
    #- mail/text.py
    def render(what): ...
    #- tests/test_main.py
    from billing.cli import main
    def test_main():
        main()
""")


def answer(project, **arguments):
    return project.open(embeddings_backend="none").run(GetCommunities(**arguments))


def stored(tmp_path, name):
    """A symbol's community and chain, as a later process finds them."""
    (folder,) = tmp_path.glob("data/indexes/*/index.sqlite")
    store = Store(folder.parent)
    with store.reading() as index:
        found, (symbol,) = communities_of(index), index.symbols_named([name])
        community, place = found.of(symbol.key), found.chain_of(symbol.key)
    store.close()
    return community and community.name, place and (place.name, place.role, place.depth)


def test_parts_are_named_and_chains_run_from_entry_to_exit(project, tmp_path):
    found = answer(project.write(FILES))
    assert [(c.name, c.total_files, c.uses) for c in found.communities] == [
        ("billing", 3, ["mail"]),
        ("mail", 3, []),
    ]
    (chain,) = found.chains
    assert (chain.origin, chain.reach) == ("main", 5)
    assert [(step.name, step.role, step.depth, step.community) for step in chain.steps] == [
        ("main", "entry", 0, "billing"),
        ("send", "intermediate", 1, "mail"),
        ("connect", "exit", 2, "mail"),
    ]
    assert stored(tmp_path, "bill") == ("billing", ("main", "intermediate", 1))
    (note,) = tmp_path.glob("data/indexes/*/index.communities")
    note.write_bytes(b"damaged")
    assert stored(tmp_path, "render") == ("mail", ("main", "exit", 2))
    assert stored(tmp_path, "idle") == ("billing", None)
    assert stored(tmp_path, "test_main") == (None, None)


def test_one_community_is_found_by_name_or_file(project):
    repo = project.write(FILES).open(embeddings_backend="none")
    found = repo.run(GetCommunities(name="mail"))
    assert found.communities[0].files == ["mail/send.py", "mail/smtp.py", "mail/text.py"]
    assert found.total_chains == 0
    assert repo.run(GetCommunities(name="./mail/text.py")) == found
    with pytest.raises(SymscoutError, match="community"):
        repo.run(GetCommunities(name="male"))


def test_the_order_of_indexing_changes_nothing(project, tmp_path):
    repo = project.open(embeddings_backend="none")
    assert repo.run(GetCommunities()).total == 0
    for path in reversed(FILES):
        project.write({path: FILES[path]})
        piecemeal = repo.run(GetCommunities())
    with Project(tmp_path / "other") as other:
        assert answer(other.write(FILES)) == piecemeal


def test_a_small_update_keeps_them_and_a_new_file_joins_its_folder(project, tmp_path):
    project.write(FILES).write({f"notes/{n}.txt": "note" for n in range(60)})
    repo = project.open(embeddings_backend="none")
    repo.run(GetCommunities())
    (note,) = tmp_path.glob("data/indexes/*/index.communities")
    before = note.stat().st_ino
    project.write({"mail/queue.py": "from billing.tax import rate\nrate()\n"})
    (project.root / "mail/text.py").unlink()
    (mail,) = repo.run(GetCommunities(name="mail")).communities
    assert mail.files == ["mail/send.py", "mail/smtp.py", "mail/queue.py"]
    assert note.stat().st_ino == before
