"""Whatever is wrong with a store costs one warning and a local build."""

import json
import os
import sys
import zlib

import pytest

import symscout as s
from symscout.core.deadline import Deadline
from symscout.core.packing import join_sections, split_sections
from symscout.indexer.update_scope import UpdateScope
from symscout.sharing.errors import StoreError
from symscout.sharing.exported import is_inner_path
from symscout.sharing.lay_out import lay_out
from symscout.sharing.manifest import checksum
from symscout.sharing.records import PublishedEdges, encode_source
from tests.sharing.team import SHOP, Team, ask

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    team = Team(tmp_path_factory.mktemp("team"))
    team.origin.write(SHOP).commit()
    team.publish()
    return team, {path: path.read_bytes() for path in team.objects()}


@pytest.fixture
def team(shared):
    """One publish serves every test, and is put back after each."""
    team, objects = shared
    yield team
    for path in team.objects():
        path.unlink()
    for path, data in objects.items():
        path.write_bytes(data)


def check_one_warning(team, expected, parsed=6, **settings):
    outcome = team.first_index(root := team.origin.root, **settings)
    (warning,) = outcome.warnings
    assert (expected in warning, outcome.parsed) == (True, parsed), warning
    with team.workspace(root, **settings) as workspace:
        assert ask(workspace, UpdateScope(waits=True)).warnings == []
    return outcome


def path_of(team, part):
    with team.newest() as (packs, manifest, _):
        if part == "manifest":
            return team.objects()[0]
        tables = {"facts": manifest.facts, "edges": manifest.edges}
        pack = tables.get(part, manifest.vectors[0].packs)[0]
        return team.store / packs.folder / pack.records.name


_HARMS = {
    "flipped": lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:],
    "cut": lambda data: data[:-1],
    "grown": lambda data: data + bytes(5_000_000),
}


@pytest.mark.parametrize(
    ("part", "harm"),
    [
        *(("manifest", harm) for harm in _HARMS),
        ("facts", "flipped"),
        ("edges", "cut"),
        ("vectors", "grown"),
    ],
)
def test_changed_bytes(team, part, harm):
    path = path_of(team, part)
    path.write_bytes(_HARMS[harm](path.read_bytes()))
    check_one_warning(team, "wrong checksum", parsed=0 if part == "vectors" else 6)


def test_a_missing_pack(team):
    path_of(team, "edges").unlink()
    check_one_warning(team, "a pack is missing")


def test_another_format(team):
    path_of(team, "manifest").write_bytes(b"symscout-index 99 ?\n")
    check_one_warning(team, "has format 99")


def test_another_extractor_still_gives_its_vectors(team):
    with team.newest() as (_, manifest, replace):
        replace(manifest.model_copy(update={"extractor": "other"}))
    assert check_one_warning(team, "another version").use.vectors
    assert not team.publish().was_there


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("{folder}/mistyped", "Nothing has been published"),
        ("relative/store", "absolute path"),
        ("https://me:zzsecret@127.0.0.1/store", "neither s3://"),
    ],
)
def test_an_address_that_leads_to_no_store(team, address, expected):
    outcome = check_one_warning(team, expected, shared_index=address.format(folder=team.folder))
    assert "zzsecret" not in outcome.warnings[0]


@pytest.fixture
def hung_calls(team, tmp_path, monkeypatch):
    """The store hangs as a network share can. This file gets a line for each call to it."""
    calls, history = tmp_path / "calls", team.objects()[0].parents[1].name
    (tmp_path / "sitecustomize.py").write_text(
        "import sys, time\n"
        "def hang(event, arguments):\n"
        f"    if event == 'os.scandir' and str(arguments[0]).endswith({history!r}):\n"
        f"        print('hung', file=open({str(calls)!r}, 'a'), flush=True)\n"
        "        time.sleep(600)\n"
        "sys.addaudithook(hang)\n"
    )
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    return calls


def test_a_store_that_hangs_is_waited_for_once(team, hung_calls, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_SHARED_INDEX_TIMEOUT_SECONDS", "2")
    check_one_warning(team, "is too slow")
    (warning,) = team.first_index(team.clone().root).warnings
    assert "too slow a few minutes ago" in warning
    assert hung_calls.read_text() == "hung\n"


@pytest.mark.slow
def test_nor_is_it_waited_for_again_after_a_request_has_timed_out(team, hung_calls):
    with team.workspace(team.origin.root, shared_index_timeout_seconds=600) as workspace:
        with pytest.raises(s.SymscoutError, match="No answer within"):
            workspace.answer(lambda _: None, Deadline(6))
        assert ask(workspace).parsed == 6
    assert hung_calls.read_text() == "hung\n"


def test_a_damaged_base_is_not_handed_on(team):
    with team.newest() as (packs, manifest, _):
        (team.store / packs.folder / manifest.source[0].records.name).write_bytes(b"lost")
    clone = team.clone().commit()
    (warning,) = team.publish(clone.root).warnings
    assert "wrong checksum" in warning
    with team.newest() as (packs, manifest, _):
        assert sum(map(len, packs.records(manifest.source))) == 6


# The rest have the right checksums.


def with_a_cycle(record):
    slot = json.loads(split_sections(record, 9)[1])[0][0][0]
    return with_value(1, 0, 0, 13, slot)(record)


def rewrite(team, table, change, about=b"shop/cart.py"):
    """Replace the record of one file."""
    with team.newest() as (packs, manifest, replace):
        (records,) = packs.records(getattr(manifest, table))
        key = next(key for key, record in records.items() if about in record[:56].split(b'",')[0])
        records[key] = change(records[key])
        replace(manifest.model_copy(update={table: packs.write(list(records), records.get, [])}))


def with_value(section, *steps):
    """A change to the JSON in a section of the facts. The last of the steps is the new value."""

    def change(record):
        sections = split_sections(record, 9)
        place = whole = json.loads(sections[section])
        for step in steps[:-2]:
            place = place[step]
        place[steps[-2]] = steps[-1]
        sections[section] = json.dumps(whole).encode()
        return join_sections(*sections)

    return change


def with_section(section, data):
    def change(record):
        sections = split_sections(record, 9)
        sections[section] = data
        return join_sections(*sections)

    return change


def with_edges(**fields):
    return lambda record: PublishedEdges.decode(record)._replace(**fields).encode()


@pytest.mark.parametrize(
    ("table", "change"),
    [
        ("facts", with_value(0, 0, "../outside.py")),
        ("facts", with_value(0, 0, "shop/tax.py")),
        ("facts", with_value(0, 2, "cobol")),
        ("facts", with_value(1, 0, 0, 0, 1 << 40)),
        ("facts", with_value(1, 0, 0, 3, "gadget")),
        ("facts", with_value(1, 0, 0, 5, 1 << 30)),
        ("facts", with_value(1, 0, 0, 13, 77)),
        ("facts", with_a_cycle),
        ("facts", with_value(1, 2, [])),
        ("facts", with_section(1, b"[" * 100_000)),
        ("facts", with_section(3, b"no interface")),
        ("facts", lambda record: record[:-1]),
        ("edges", with_edges(paths=["shop/cart.py"])),
        ("edges", with_edges(paths=["shop/cart.py", "/outside.py"])),
        ("edges", with_edges(edges=b"none")),
        ("edges", with_edges(located="[1]")),
    ],
)
def test_crafted_records(team, table, change):
    rewrite(team, table, change)
    check_one_warning(team, "is damaged")


def test_a_path_that_the_repository_does_not_list_is_never_read(team, tmp_path):
    clone = team.clone()
    (tmp_path / "cart.py").write_bytes((clone.root / "shop/cart.py").read_bytes())
    (clone.root / "link").symlink_to(tmp_path)
    rewrite(team, "facts", with_value(0, 0, "link/cart.py"))
    for about in b"shop/cart.py", b"shop/web.py":

        def moved(record):
            edges = PublishedEdges.decode(record)
            paths = [path.replace("shop/cart", "link/cart") for path in edges.paths]
            return edges._replace(paths=paths).encode()

        rewrite(team, "edges", moved, about)
    outcome = team.first_index(clone.root)
    assert (outcome.use.files, outcome.parsed) == (5, 1)


def test_facts_that_fail_only_a_request_are_replaced_then(team):
    rewrite(team, "facts", with_section(5, b"no findings"))
    with s.open(team.origin.root, shared_index=str(team.store)) as repo:
        found = repo.run(s.SearchTodos())
        assert (found.total, len(found.warnings)) == (1, 1)
        assert repo.run(s.SearchTodos()).warnings == []


@pytest.mark.parametrize("claimed", [1000, 50_000_000])
def test_a_pack_that_unpacks_to_too_much(team, claimed):
    bomb = zlib.compress(bytes(50_000_000))
    with team.newest() as (packs, manifest, replace):
        (pack,) = manifest.facts
        (team.store / packs.folder / pack.keys.name).write_bytes(bomb)
        facts = {"digest": checksum(bomb), "size": len(bomb), "unpacked_size": claimed}
        pack = pack.model_copy(update={"keys": pack.keys.model_copy(update=facts)})
        replace(manifest.model_copy(update={"facts": [pack]}))
    check_one_warning(team, "is damaged: a pack")


@pytest.mark.parametrize(
    "fields", [{"space": "../../outside"}, {"kind": "default", "space": "model-384-0a-1"}]
)
def test_a_crafted_vector_space(team, fields):
    with team.newest() as (_, manifest, replace):
        vectors = [manifest.vectors[0].model_copy(update=fields)]
        replace(manifest.model_copy(update={"vectors": vectors}))
    check_one_warning(team, "manifest is not valid")


def test_source_is_never_laid_out_outside_its_folder(team, tmp_path):
    rewrite(team, "source", lambda _: encode_source("../outside.py", b"x = 1\n"))
    with team.newest() as (packs, manifest, _), pytest.raises(StoreError, match="outside"):
        lay_out(packs, manifest, tmp_path / "root", tmp_path / "index", team.settings())
    assert not os.path.exists(tmp_path / "outside.py")


def test_which_paths_lie_within_a_repository():
    outside = ["", "/a", "a//b", "a/", "..", "a/../b", "./a", ".. /a", "C:a", "a\\b", "a\0"]
    outside += [".git/config", "a/.GIT/hooks/x", ".git./config", "GIT~1/config", "a" * 300]
    assert list(filter(is_inner_path, outside)) == []
    assert all(map(is_inner_path, ["a", "a b/..c", ".github/x.yml", ".gitignore", "größe.py"]))
