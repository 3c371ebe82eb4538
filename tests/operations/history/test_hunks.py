"""The changed lines that `diff` shows."""

from symscout import DiffSymbols
from symscout.operations.framework.text import to_text

TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"


def test_each_hunk_is_under_its_symbol_or_file(past):
    result = past.run(DiffSymbols(ref="v1", hunks=True))
    assert to_text(result.lines()).splitlines()[1:] == [
        "  modified shop/tax.py:4-7 function tax +1 -1",
        "    @4",
        "     def tax(amount):",
        '         """What is owed on an amount."""',
        "    -    rounded = round(amount, 2)",
        "    +    rounded = round(amount, 3)",
        "         return rounded * RATE",
        "2 other files",
        "  renamed  shop/tax.py +1 -1 (from shop/levy.py)",
        "  modified rates.txt +1 -1",
        "    @1",
        "    -20",
        "    +21",
    ]
    assert past.run(DiffSymbols(ref="v1")).patches == []


def test_hunks_are_bounded_and_hide_secrets(project):
    old = {"gone.py": f'def login():\n    return "{TOKEN}"\n', ".env": "PASSWORD=hunter2\n"}
    project.write(old | {"id_rsa": "old key\n"}).commit()
    (project.root / "gone.py").unlink()
    long = "def long():\n" + "".join(f"    step({n})\n" for n in range(9))
    project.write({"new.py": long, ".env": "PASSWORD=hunter3\nA=b\n", "id_rsa": "new key\n"})
    result = project.run(DiffSymbols(hunks=True, hunk_lines=4))
    patches = {patch.symbol or patch.path: patch for patch in result.patches}
    (added,) = patches["new.py::long"].hunks
    assert [(each.sign, each.line) for each in added] == [("+", n) for n in (1, 2, 3, 4)]
    assert patches["new.py::long"].omitted_lines == 6
    assert [each.sign for each in patches["gone.py::login"].hunks[0]] == ["-", "-"]
    shown = result.model_dump_json()
    assert not any(secret in shown for secret in (TOKEN, "hunter", "old key", "new key"))
