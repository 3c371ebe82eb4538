"""Copies are found whatever their names, and look-alikes are ranked by meaning and tokens."""

import textwrap
from math import cos, radians, sin
from types import SimpleNamespace

import numpy as np
import pytest

from symscout import (
    FindDuplicates,
    FindSimilarCode,
    GetSimilarityCluster,
    SymscoutError,
)
from symscout.operations.framework.text import to_text
from symscout.search.similar import duplicates
from symscout.search.similar.similarity import Neighbour, grow_cluster
from tests.support import Project

ORIGINAL = '''
def order_total(order, discount):
    """What the customer pays."""
    total = 0
    for item in order.items:
        if item.quantity > 10:  # wholesale
            total += item.price * item.quantity * 0.9
        else:
            total += item.price * item.quantity
    return round(total - discount, 2)
'''
RENAMED = """
def flock_weight(barn, tare):
    mass = 0
    for bird in barn.hens:
        if bird.age > 25:
            mass += bird.girth * bird.age * 0.5
        else:
            mass += bird.girth * bird.age
    return round(mass - tare, 2)
"""
EDITED = ORIGINAL.replace("order_total", "quote_total").replace(
    "    return", "    log(total)\n    return"
)
READER = """
def read_{0}_config(path):
    with open(path) as file:
        config = {0}.load(file)
    return config
"""
PLAIN = '''
class {0}:
    def __init__(self, name, size, colour, owner):
        self.name = name
        self.size = size
        self.colour = colour
        self.owner = owner

    def get_name(self):
        """The name.

        Never empty.
        """
        return self.name

    def describe(self):
        return Description(
            title="{0}",
            make=lambda: build({0}),
            tags=[self.size, self.colour],
        )
'''
FILES = {
    "orders.py": ORIGINAL,
    "farm.py": RENAMED,
    "quotes.py": EDITED,
    "config.py": "".join(map(READER.format, ["json", "yaml", "toml"])),
    "things.py": PLAIN.format("Box") + PLAIN.format("Bag"),
    "point.go": "package point\n\ntype Point struct {\n\tLatitude int\n}\n",
    "tests/test_config.py": READER.format("json").replace("def read", "def test_read"),
}


@pytest.fixture(scope="module")
def market_files(tmp_path_factory):
    with Project(tmp_path_factory.mktemp("similar") / "market") as project:
        yield project.write(FILES)


@pytest.fixture
def market(market_files, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_HOME", str(market_files.root.parent / "data"))
    return market_files


def names(rows):
    return [row.qualified_name for row in rows]


def groups(repo, **arguments):
    found = repo.run(FindDuplicates(**arguments)).groups
    return [(group.match, names(group.members)) for group in found]


def test_renamed_and_edited_copies_are_one_group_and_boilerplate_is_in_none(market):
    result = market.run(FindDuplicates(path="[fqot]*.py", exclude_tests=True, min_lines=1))
    assert to_text(result.lines()) == textwrap.dedent("""\
        1 group, 12 repeated lines (3 symbols compared; 6 skipped as short or plain)
        3 copies, edited 0.91, 12 repeated lines
          farm.py:2-9 function flock_weight
          orders.py:2-10 function order_total
          quotes.py:2-11 function quote_total""")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"path": "[fo]*.py"}, [("renamed", ["flock_weight", "order_total"])]),
        ({"min_similarity": 0.95}, [("edited", ["order_total", "quote_total"])]),
        ({"min_similarity": 1}, []),
        ({"min_lines": 8}, []),
        ({"kind": "class"}, [("renamed", ["Box", "Bag"])]),
    ],
)
def test_arguments_narrow_the_groups(market, arguments, expected):
    assert groups(market, **arguments) == expected


def test_filters_that_match_no_file_are_not_reported_as_no_duplicates(market):
    result = market.run(FindDuplicates(language="rust"))
    assert (result.total, result.compared) == (0, 0)
    assert "passes the filters" in result.warnings[0]


def test_a_renamed_and_edited_copy_is_found_without_an_embedder(project):
    project.write({"a.py": RENAMED, "b.py": EDITED})
    assert groups(project.open(embeddings_backend="none")) == [
        ("edited", ["flock_weight", "quote_total"])
    ]


def test_comments_and_signatures_do_not_count(project):
    templates = {
        "python.py": 'def {name}(xs):\n  """{note}"""\n  {0}\n  return t\n',
        "javascript.js": "function {name}(xs) {{\n  /* {note} */ {0}\n  return t // {note}\n}}\n",
        "ruby.rb": "def {name}(xs)\n  # {note}\n  {0}\n  t\nend\n",
        "lua.lua": "function {name}(xs)\n  -- {note}\n  {0}\n  return t\nend\n",
        "rust.rs": "fn {name}<'a>(xs: &'a X) {{\n  // {note}\n  {0};\n}}\n",
        "c.c": "static int\n{name}(int xs)\n{{\n  /* {note} */\n  {0};\n}}\n",
    }
    body = 't = f(xs[0], "# // --") * 2;\n  u = g(t + 1, h(xs) / 3);\n  t = u.v - k(t)'
    for name, note in (("one", "it's the first"), ("two", "other (words")):
        for path, template in templates.items():
            project.write({f"{name}/{path}": template.format(body, name=name, note=note)})
    found = {path: groups(project, language=path.split(".")[0]) for path in templates}
    assert found == {path: [("identical", ["one", "two"])] for path in templates}


def test_a_short_loop_is_not_boilerplate(project):
    loop = "def f(xs):\n  t = 0\n  for x in xs:\n    t += x.price\n  return t\n"
    project.write({"a.py": loop, "b.py": loop.replace("price", "weight")})
    assert groups(project) == [("renamed", ["f", "f"])]


def test_a_long_shared_signature_makes_no_copy(project):
    parameters = "".join(f"    option_{n}: list[int] | None = None,\n" for n in range(30))
    other = "    while queue:\n        yield queue.pop()[1:]\n    raise Empty(f(a), {b: c})\n"
    bodies = ORIGINAL.split("\n", 2)[2], other
    project.write({f"m{n}.py": f"def f(\n{parameters}):\n{body}" for n, body in enumerate(bodies)})
    result = project.run(FindDuplicates())
    assert (result.total, result.compared) == (0, 2)


def test_the_same_shape_with_other_data_flow_is_no_copy(project):
    template = "def f():\n  {} = {}({}, {}[{}])\n  {} += {} * ({} - {})\n  {}.{}({} or {})\n"
    project.write(
        {"a.py": template.format(*"aaaaabbbbcccc"), "b.py": template.format(*"nopqrstuvwxyz")}
    )
    result = project.run(FindDuplicates())
    assert (result.total, result.compared) == (0, 2)


def test_closures_are_reported_through_their_functions_and_never_with_them(project):
    wrapper = f"def outer():{textwrap.indent(ORIGINAL, '    ')}    return order_total\n"
    assert groups(project.write({"a.py": wrapper}), min_similarity=0.6) == []
    assert groups(project.write({"b.py": wrapper})) == [("identical", ["outer", "outer"])]


def test_groups_are_paged_with_tests_last_and_follow_edits(project):
    other = "def f(q):\n  while q:\n    yield q.pop()[1:]\n  raise Empty(f(a), {b: c})\n"
    project.write({"a.py": other, "b.py": other, "test_a.py": ORIGINAL, "test_b.py": ORIGINAL})
    first = project.run(FindDuplicates(limit=1))
    assert (names(first.groups[0].members), first.total, first.truncated) == (["f", "f"], 2, True)
    assert groups(project, offset=1) == [("identical", ["order_total"] * 2)]
    assert groups(project.write({"test_b.py": ""}), offset=1) == []


def test_many_copies_cost_about_one_comparison_each(project, monkeypatch):
    compared, token_similarity = [], duplicates.token_similarity
    monkeypatch.setattr(
        duplicates, "token_similarity", lambda *a: compared.append(a) or token_similarity(*a)
    )
    project.write({"many.py": "".join(RENAMED.replace("25", str(n // 2)) for n in range(300))})
    result = project.run(FindDuplicates())
    assert [(group.size, len(group.members)) for group in result.groups] == [(300, 10)]
    assert "290 more; raise max_members" in to_text(result.lines())
    assert len(compared) < 350


def test_copies_lead_the_similar_symbols_even_with_no_word_in_common(market):
    result = market.run(FindSimilarCode(symbol="order_total", include_source=True))
    assert names(result.hits) == ["quote_total", "flock_weight"]
    assert all(hit.is_duplicate for hit in result.hits)
    assert result.hits[1].meaning < 0.3
    assert result.hits[1].source == RENAMED.strip()


def test_a_renamed_copy_is_found_behind_hundreds_that_are_closer_in_meaning(project):
    crowd = "".join(f"def order_total_{n}(order): return order.price\n" for n in range(250))
    project.write({"orders.py": ORIGINAL, "crowd.py": crowd, "farm.py": RENAMED})
    assert names(project.run(FindSimilarCode(symbol="order_total", limit=1)).hits) == [
        "flock_weight"
    ]


@pytest.mark.parametrize("argument", ["snippet", "symbol"])
def test_pasted_code_finds_its_original(market, argument):
    result = market.run(FindSimilarCode(**{argument: ORIGINAL}, limit=1))
    assert (result.symbol, result.total, result.truncated) == (None, 3, True)
    assert to_text(result.lines()).startswith("1.00 orders.py:2-10 function order_total  (dup")


def test_lines_find_similar_code_outside_the_symbol_that_holds_them(market):
    assert names(market.run(FindSimilarCode(symbol="orders.py:5-9")).hits)[0] == "quote_total"


def test_tests_rank_lower_and_can_be_hidden(market):
    hits = {hit.name: hit for hit in market.run(FindSimilarCode(symbol="read_json_config")).hits}
    for name, factor in (("read_yaml_config", 1), ("test_read_json_config", 0.85)):
        blend = 0.7 * hits[name].meaning + 0.3 * hits[name].tokens
        assert hits[name].similarity == pytest.approx(factor * blend, abs=0.002)
    shown = market.run(FindSimilarCode(symbol="read_json_config", exclude_tests=True)).hits
    assert set(names(shown)) == {"read_yaml_config", "read_toml_config"}


def test_a_type_is_compared_with_types_unless_told_otherwise(market):
    assert names(market.run(FindSimilarCode(symbol="Box")).hits) == ["Bag"]
    hits = market.run(FindSimilarCode(symbol="Box", kind="method")).hits
    assert {hit.qualified_name.split(".")[0] for hit in hits} == {"Bag"}


def test_an_empty_reply_says_why(market):
    result = market.run(FindSimilarCode(symbol="order_total", min_similarity=1))
    assert result.found_nothing
    assert "The closest is quotes.py::quote_total" in result.warnings[0]
    assert "no words" in market.run(FindSimilarCode(snippet="{}();")).warnings[0]


def test_a_cluster_holds_the_symbols_similar_to_its_seed(market):
    result = market.run(GetSimilarityCluster(symbol="read_json_config", exclude_tests=True))
    assert set(names(result.members)) == {"read_yaml_config", "read_toml_config"}
    assert result.shared_words == ["read", "config"]
    assert 0.6 < result.cohesion < 1
    assert to_text(result.lines()).startswith("2 symbols close to config.py:2-5 function read_json")


def test_a_cluster_holds_renamed_copies_and_is_paged(market):
    result = market.run(GetSimilarityCluster(symbol="order_total", offset=1))
    assert (names(result.members), result.total) == (["flock_weight"], 2)


def test_a_cluster_does_not_spread_to_both_sides_of_its_seed():
    angles = {"left": -40, "also left": -45, "right": 50}
    vectors = {name: np.array([cos(radians(a)), sin(radians(a))]) for name, a in angles.items()}
    ranked = [Neighbour(name, v[0], v[0], 0, False) for name, v in vectors.items()]
    space = SimpleNamespace(vectors_of=lambda symbols: [vectors[name] for name in symbols])
    members, cohesion = grow_cluster(np.array([1.0, 0]), ranked, space, 0.6)
    assert [member.symbol for member in members] == ["left", "also left"]
    assert cohesion == pytest.approx(np.mean(np.cos(np.radians([40, 45, 5]))))


@pytest.mark.parametrize("ending", ['"open', "/* open", '"""open', "`open", "\\", "日本語 §"])
def test_a_snippet_may_break_off_anywhere(market, ending):
    result = market.run(FindSimilarCode(snippet=ORIGINAL + ending))
    assert (result.hits[0].name, result.hits[0].is_duplicate) == ("order_total", True)


def test_a_symbol_may_stand_alone(market):
    result = market.run(GetSimilarityCluster(symbol="Point"))
    assert (result.members, result.cohesion) == ([], 0)


@pytest.mark.parametrize(
    ("request_", "code", "words"),
    [
        (FindSimilarCode(), "invalid_argument", "either a symbol or a snippet"),
        (FindSimilarCode(symbol="Box", snippet="x"), "invalid_argument", "either"),
        (FindSimilarCode(symbol="total += price"), "not_found", "pass it as `snippet`"),
        (FindSimilarCode(symbol="order_totl"), "not_found", "Did you mean order_total"),
        (GetSimilarityCluster(symbol="describe"), "ambiguous", "2 symbols"),
        (GetSimilarityCluster(symbol="Point.Latitude"), "invalid_argument", "no vector"),
    ],
)
def test_a_bad_request_names_its_fault(market, request_, code, words):
    with pytest.raises(SymscoutError, match=words) as caught:
        market.run(request_)
    assert caught.value.code == code


@pytest.mark.parametrize("request_type", [FindSimilarCode, GetSimilarityCluster])
def test_meaning_needs_an_embedder(project, request_type):
    repo = project.write({"orders.py": ORIGINAL}).open(embeddings_backend="none")
    with pytest.raises(SymscoutError, match="embeddings_backend") as caught:
        repo.run(request_type(symbol="order_total"))
    assert caught.value.code == "model_unavailable"


def test_pages_past_the_first_ranking_neither_repeat_nor_skip_a_hit(project, monkeypatch):
    monkeypatch.setattr("symscout.operations.search.similar.DEPTH", 4)
    words = ["order", "price", "bird", "total", "road", "item", "discount", "song", "customer"]
    # Those that are far off in meaning have the shape of the original, and so score well.
    near = [f"def order_total_{word}():\n    return order.items.price.discount\n" for word in words]
    far = [RENAMED.replace("flock", word).replace("return round", "yield abs") for word in words]
    far = [code.replace("else:", "elif not (tare or barn.shut or barn.empty()):") for code in far]
    project.write({"shop.py": ORIGINAL, "near.py": "".join(near), "far.py": "".join(far)})

    def page(**arguments):
        request = FindSimilarCode(symbol="order_total", min_similarity=0, **arguments)
        return [hit.id for hit in project.run(request).hits]

    paged = [hit for offset in range(0, 21, 3) for hit in page(offset=offset, limit=3)]
    assert (paged, len(set(paged))) == (page(limit=21), 18)
