"""What code raises, asserts and does is read in any language, and never from comments or text."""

import pytest

from symscout.languages.inspection.behaviour import Behaviour, read_behaviour


@pytest.mark.parametrize(
    ("language", "source", "raises"),
    [
        ("python", "raise errors.Gone(1) from None\nraise", ["errors.Gone", "what it caught"]),
        ("java", "void f() throws IOException { throw new Bad(); }", ["IOException", "Bad"]),
        ("typescript", "throw new TypeError('x'); it.throw(e)", ["TypeError"]),
        ("ruby", 'raise Net::Timeout, "slow"', ["Net.Timeout"]),
        ("go", 'return fmt.Errorf("x"); panic(err)', ["fmt.Errorf", "panic"]),
        ("rust", "unreachable!(); return Err(e);", ["unreachable", "Err"]),
        ("rust", "match r { Err(e) => 1 }; if let Err(e) = r {}", []),
        ("python", "panic(1)", []),
    ],
)
def test_raises(language, source, raises):
    assert read_behaviour(source, language, {}).raises == raises


@pytest.mark.parametrize(
    ("language", "source", "condition"),
    [
        ("python", "assert len(a.b) == f(1, 2), 'why'", "len(a.b) == f(1, 2)"),
        ("python", "self.assertEqual(a,\n  b)", "assertEqual(a, b)"),
        ("rust", "debug_assert!(n < 4);", "debug_assert(n < 4)"),
        ("rust", 'assert!(n < 4, "why");', "n < 4"),
        ("java", "assert !done;", "!done"),
    ],
)
def test_asserts(language, source, condition):
    assert read_behaviour(source, language, {}).asserts == [condition]


@pytest.mark.parametrize(
    ("language", "source", "effects"),
    [
        ("python", "self.seen[a[0]] = 1; self.n += 1; x = self.y", {"writes": ["seen", "n"]}),
        (
            "python",
            "sp.run(a); print(open(b))",
            {"process": ["sp.run"], "prints": ["print"], "files": ["open"]},
        ),
        ("go", "func (r *R) Set() { r.all[k] = v; conf.fs.deny.has(k) }", {"writes": ["all"]}),
        ("python", "def open(door): door.open()", {}),
        (
            "typescript",
            "await readFile(a); fetch(b)",
            {"files": ["readFile"], "network": ["fetch"]},
        ),
        (
            "go",
            's.db.Exec(q); Log().Error("x")',
            {"database": ["s.db.Exec"], "logs": ["Log.Error"]},
        ),
    ],
)
def test_effects(language, source, effects):
    imported = {"sp": "subprocess", "readFile": "node:fs/promises"}
    assert read_behaviour(source, language, imported).effects == effects


def test_imports_that_are_called_come_first_and_hidden_ones_not_at_all():
    imported = {"Any": "typing", "time": "time", "path": "os", "loads": "json"}
    source = "def f(a: Any):\n    path = loads(a, time=1)\n    return path"
    assert read_behaviour(source, "python", imported).imports == ["json", "typing"]


def test_comments_and_strings_do_nothing():
    source = 'def f():\n    """raise A"""\n    # assert os\n    return "print(1)", a.os'
    assert read_behaviour(source, "python", {"os": "os"}) == Behaviour()


@pytest.mark.parametrize("source", ["", "raise", "assert", "self.a[", "a.", "assert!", "Err("])
def test_code_that_breaks_off_is_still_read(source):
    assert not read_behaviour(source, "rust", {}).effects
