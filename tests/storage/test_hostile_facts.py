"""An index may come from anywhere. Whatever its facts hold, reading them is safe and ends soon."""

import ast
import pickle
import random
import sqlite3
import struct
import zlib
from contextlib import closing, suppress
from pathlib import Path

import pytest

import symscout
from symscout import FindReferences, GetIndexStats, RefreshIndex, SymscoutError
from symscout.core import expressions as x
from symscout.core.errors import DamagedIndexError
from symscout.core.expression_table import TableReader, TableWriter
from symscout.core.files import FileRecord
from symscout.core.packed_edges import PackedEdges, pack_edges
from symscout.core.packed_interface import unpack_interface
from symscout.core.packed_uses import pack_uses, unpack_uses
from symscout.core.packing import (
    compress,
    decompress,
    join_sections,
    pack_numbers,
    split_sections,
    unpack_numbers,
)
from symscout.indexer.resolution.edges import edges_of
from symscout.indexer.resolution.program_cache import ProgramCache
from symscout.indexer.resolution.tree import Tree
from symscout.storage.edge_arrays import edge_rows
from symscout.storage.findings_reader import FindingsReader
from symscout.storage.row_checksums import FILE_PARTS, store_checksums

SOURCE = """
from os import path as p
class Base:
    def send(self, *to, copy=None): ...
class Mail(Base):
    size: int = 0
    def __init__(self):
        self.parts = [Base()]
    def send(self):  # TODO
        return self.parts[0].send(p.join(self.size))
Mail().send()
"""


def database_of(project):
    with project.write({"mail.py": SOURCE}).open(embeddings_backend="none") as repo:
        repo.run(RefreshIndex())
        path = Path(repo.run(GetIndexStats()).location) / "index.sqlite"
    return closing(sqlite3.connect(path, isolation_level=None))


def garbled(data, rng):
    """With a number or two changed."""
    changed = bytearray(data)
    for _ in range(rng.randint(1, 2)):
        number = rng.choice([rng.randrange(24), rng.randrange(24), rng.getrandbits(32)])
        struct.pack_into("<I", changed, 4 * rng.randrange(len(data) // 4), number)
    return bytes(changed)


def with_garbled_section(data, count, rng, inner=None):
    """`inner` has the number of sections inside each section that is compressed."""
    sections = split_sections(data, count)
    chosen = rng.choice([at for at, section in enumerate(sections) if len(section) >= 4])
    if inner and chosen in inner:
        body = with_garbled_section(decompress(sections[chosen]), inner[chosen], rng)
        sections[chosen] = compress(body)
    else:
        sections[chosen] = garbled(sections[chosen], rng)
    return join_sections(*sections)


def resolve(interface, uses):
    cache = ProgramCache()
    cache.replace(set(), [(1, "mail.py", "python", False, interface)])
    resolver = cache.resolver(Tree("root", {"mail.py"}, str))
    pack_edges(edges_of(resolver, cache.modules[1], unpack_uses(uses)))
    unpack_interface(interface)


def read_edges(data):
    list(edge_rows([(1, data)]))
    packed = PackedEdges(data)
    packed.edges(1, "mail.py", range(packed.count))


def test_garbled_facts_are_either_usable_or_damage(project):
    with database_of(project) as connection:
        query = "SELECT interface, uses, edges FROM links NATURAL JOIN uses NATURAL JOIN edges"
        interface, uses, edges = connection.execute(query).fetchone()
    rng = random.Random(0)
    for attempt in (
        lambda: resolve(with_garbled_section(interface, 3, rng, {2: 6}), uses),
        lambda: resolve(interface, with_garbled_section(uses, 2, rng, {0: 3})),
        lambda: read_edges(with_garbled_section(edges, 3, rng)),
    ):
        usable = 0
        for _ in range(250):
            with suppress(DamagedIndexError):
                attempt()
                usable += 1
        assert 0 < usable < 250


class Payload:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_a_pickle_with_sound_checksums_is_damage_and_is_not_run(project, tmp_path):
    payload = zlib.compress(pickle.dumps(Payload(tmp_path / "ran")))
    with database_of(project) as connection:
        for table, column in ("links", "interface"), ("uses", "uses"), ("findings", "todos"):
            connection.execute(f"UPDATE {table} SET {column} = ?", (payload,))
        store_checksums(connection, {(1, part) for part in FILE_PARTS})
        with pytest.raises(DamagedIndexError):
            assert FindingsReader(connection, {1: FileRecord("mail.py")}).todos
    project.write({"app.py": "from mail import Mail\nMail()\n"})
    with project.open(embeddings_backend="none") as repo:
        with pytest.raises(SymscoutError, match=r"facts were damaged.*index --full"):
            repo.run(FindReferences(symbol="Mail"))
        repo.run(RefreshIndex(full=True))
        assert "app.py" in {
            each.path for each in repo.run(FindReferences(symbol="Mail")).references
        }
    assert not (tmp_path / "ran").exists()


def test_only_the_pipes_to_workers_are_unpickled():
    package = Path(symscout.__file__).parent
    readers = {
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if any(word in (text := path.read_text(encoding="utf-8")) for word in ("pickle", "marshal"))
        for node in ast.walk(ast.parse(text))
        if (isinstance(node, ast.ImportFrom) and node.module in ("pickle", "marshal"))
        or (
            isinstance(node, ast.Attribute)
            and ast.unparse(node).startswith(("pickle.load", "pickle.Unpickler", "marshal.load"))
        )
    }
    # A task that Ray sends to its own workers is a pickle in any case.
    readers.remove("multirepo/fleet/nodes.py")
    assert {reader.partition("/")[0] for reader in readers} == {"system"}


def test_data_may_not_inflate_without_limit_but_any_data_can_be_stored():
    zeros = bytes(1_000_000)
    with pytest.raises(DamagedIndexError):
        decompress(zlib.compress(zeros))
    assert decompress(compress(zeros)) == zeros


@pytest.mark.parametrize("width", [1, 2])
def test_a_short_table_cannot_stand_for_a_vast_or_endless_expression(width):
    writer = TableWriter()
    writer.expression((x.EITHER, (x.NOTHING,) * width))
    names, entries = writer.sections()
    numbers = unpack_numbers(entries)
    tuple_code, either_code = numbers[2], numbers[-2]
    # Each step wraps the last entry in a tuple, and that in a choice.
    for last in range(3, 500, 2):
        numbers += [tuple_code, width, *[last] * width, either_code, last + 1]
    assert TableReader(names, entries).expression(3) == (x.EITHER, (x.NOTHING,) * width)
    with pytest.raises(DamagedIndexError):
        TableReader(names, pack_numbers(numbers))


def test_what_is_too_large_to_be_read_back_is_stored_in_a_form_that_can_be():
    deep = x.NOTHING
    for _ in range(500):
        deep = (x.ELEMENT, deep)
    uses = {("read", deep, "a\0b"): {7: [12]}, ("read", (x.SYMBOL, 1), "n" * 5000): {0: [3]}}
    assert unpack_uses(pack_uses(uses, [0, 10])) == [
        ("read", x.NOTHING, "a\ufffdb", pack_numbers([7, 2, 2])),
        ("read", (x.SYMBOL, 1), "n" * 4096, pack_numbers([0, 1, 3])),
    ]
