"""Each case is a file as a diff: lines that start with `-` go, and those with `+` come."""

import json
import textwrap

import pytest

from symscout import (
    BatchEdit,
    DeleteSymbol,
    EditWithinSymbol,
    ErrorCode,
    FindReferences,
    GetSymbolCard,
    HydrateSymbols,
    InsertSymbol,
    ReplaceSymbolBody,
    SymscoutError,
)
from symscout.operations.framework.text import to_text


def replace(symbol, source):
    return {"op": "replace", "symbol": symbol, "source": source}


def insert(symbol, source, position="after"):
    return {"op": "insert", "symbol": symbol, "source": source, "position": position}


def delete(symbol):
    return {"op": "delete", "symbol": symbol}


def edit(symbol, find, replacement):
    return {"op": "edit", "symbol": symbol, "find": find, "replace": replacement}


def side(diff, sign):
    rows = textwrap.dedent(diff).strip("\n").split("\n")
    return "".join(f"{row[1:]}\n" for row in rows if row[:1] in ("", "|", sign))


# fmt: off
CASES = {
    "a method is indented, with its docstring but not its strings": ("a.py", [
        replace("A.f", 'def f(self):\n    """One.\n\n    Two.\n    """\n    return """a\n  b"""'),
    ], '''
        |class A:
        |    # Kept.
        -    def f(self): ...
        +    def f(self):
        +        """One.
        +
        +        Two.
        +        """
        +        return """a
        +  b"""
    '''),
    "a leading comment replaces the doc comment": ("a.go", [
        replace("F", "// F is new.\nfunc F() {\n    if x {\n        y(`a\n    b`)\n    }\n}"),
    ], """
        |package a

        -// F is old.
        +// F is new.
        |func F() {
        -\told()
        +\tif x {
        +\t\ty(`a
        +    b`)
        +\t}
        |}
    """),
    "text that lost only its first margin is not indented twice": ("a.ts", [
        replace("A.f", "f() {\n    return `a\n${1}\n b`;\n  }"),
    ], """
        |class A {
        -  f() {}
        +  f() {
        +    return `a
        +${1}
        + b`;
        +  }
        |}
    """),
    "heredocs stay put in a shell script": ("a.sh", [
        replace("f", "  f() {\n    cat <<END\n  a\nEND\n  }"),
    ], """
        |f() {
        -  true
        +  cat <<END
        +  a
        +END
        |}
    """),
    "and in Ruby": ("a.rb", [insert("A.f", "def g\n  <<END\n a\nEND\nend")], """
        |class A
        |  def f
        |  end
        +
        +  def g
        +    <<END
        + a
        +END
        +  end
        |end
    """),
    "a symbol that shares its line": ("a.java", [
        replace("A.f", "int f() { return 2; }"), delete("A.g"),
    ], """
        -class A { int f() { return 1; } void g() {} int é; }
        +class A { int f() { return 2; } int é; }
    """),
    "a trailing comment stays, unless another is given": ("a.py", [
        replace("A", "A = 3"), replace("B", "B = 4  # new"),
    ], """
        -A = 1  # why
        -B = 2  # old
        +A = 3  # why
        +B = 4  # new
    """),
    "insertions go outside doc comments and attributes": ("a.rs", [
        insert("b", "fn x() {}", "before"), insert("b,a", "fn y() {}"),
    ], """
        |fn a() {}
        +
        +fn y() {}

        +fn x() {}
        +
        |/// About b.
        |#[inline]
        |fn b() {}
        +
        +fn y() {}
    """),
    "variants get their commas": ("a.java", [insert("E.B", "C"), insert("E.A", "Z", "before")], """
        |enum E {
        +    Z,
        |    A,
        -    B;
        +    B,
        +    C;
        |}
    """),
    "deletions take comments, decorators and spare lines": ("a.py", [
        delete("f"), delete("A.g"), delete("A.h"),
    ], """
        |import os
        -
        -
        -# About f.
        -@cache
        -def f(): ...


        |class A:
        |    def e(self): ...
        -
        -    def g(self): ...
        -
        -    def h(self): ...


        |X = 1
    """),
    "JSON keeps its comments, and its commas are seen to": ("tsconfig.json", [
        replace("a.b", "false"), insert("a.c", '"d": [\n  1\n]'), delete("y"), delete("z"),
    ], """
        |{
        |  // Options.
        |  "a": {
        -    "b": true, // why
        -    "c": 1 // last
        -  },
        -  // About y.
        -  "y": 1,
        -  "z": 2
        +    "b": false, // why
        +    "c": 1, // last
        +    "d": [
        +      1
        +    ]
        +  }
        |}
    """),
    "JSON on one line": ("a.json", [delete("a"), insert("b", '"c": 3'), replace("d", '"e": 5')], """
        -{"a": 1, "b": 2, "d": 4}
        +{"b": 2, "c": 3, "e": 5}
    """),
    "TOML": ("a.toml", [
        replace("t.a", '["x"]'), insert("t.b", "c = 3"), insert("t", "[u]\nv = 1"), delete("w"),
    ], """
        |[t]
        |# About a.
        -a = 1  # why
        +a = ["x"]  # why
        |b = 2
        +c = 3
        +
        +[u]
        +v = 1
        -
        -# About w.
        -[w]
        -x = 1
    """),
    "YAML": ("a.yaml", [
        replace("a.b", "81"), replace("a.c", "- x\n- y"), delete("e"),
        insert("a.c", "d: |\n  text"),
    ], """
        |a:
        |  # About b.
        -  b: 80  # http
        -  c: []
        +  b: 81  # http
        +  c:
        +    - x
        +    - y
        +  d: |
        +    text
        -# About e.
        -e:
        -  f: 1
    """),
    "a section of Markdown": ("a.md", [edit("Two", "word", "term"), insert("One", "# New")], """
        |# One
        |word
        +
        +# New

        |# Two
        -word
        +term
    """),
    "HTML and styles": ("a.html", [edit("b", "old", "new")], """
        |<p id="a">old</p>
        -<p id="b">old</p>
        +<p id="b">new</p>
    """),
    "a rule": ("a.css", [edit(".b", "red", "blue")], """
        |.a { color: red }
        -.b { color: red }
        +.b { color: blue }
    """),
    "a broken file can be fixed": ("a.py", [edit("f", "1 +", "1")], """
        |def f():
        -    return [1 +]
        +    return [1]
        |    pass
    """),
}
REFUSALS = {
    "bad indentation": ("a.py", "def f():\n    a\n", [edit("f", " a", " a\n      b")], "a.py:3"),
    "a brace": ("a.go", "package a\nfunc F() {}\n", [replace("F", "func F() {")], "syntax"),
    "a script": ("a.vue", "<script>\nfunction f() {}\n</script>\n", [edit("f", "}", "")], "syntax"),
    "another error": ("a.js", "x = ;\nfunction f() {}\n", [edit("f", "{}", "{ = }")], "a.js:2"),
    "a comma": ("a.json", '{"a": {"b": 1}}', [replace("a", '{"b": 1 "c": 2}')], "delimiter"),
    "a comment": ("a.json", '{"a": 1}', [replace("a", "1 /* one */")], "no comments"),
    "a key twice": ("a.yaml", "a: 1\nb: 2\n", [insert("a", "b: 3")], "has the key b"),
    "a TOML value": ("a.toml", "a = 1\n", [replace("a", "one")], "a.toml:1:5"),
    "a table": ("a.toml", "[t]\na = 1\nb = 2\n", [insert("t.a", "[u]")], "move a.toml::t.b"),
    "a fence": ("a.md", "# A\nx\n# B\n", [edit("A", "x", "```")], "a.md::B"),
    "a rule": ("a.css", ".a { b: c }\n", [edit(".a", "}", "")], "unmatched"),
    "a neighbour": ("a.c", "int a, b;\n", [replace("a", "int a;")], "statement with b"),
    "an overlap": ("a.py", "class A:\n    x = 1\n", [delete("A"), edit("x", "1", "2")], "overlap"),
    "a letter": ("a.py", b"# coding: latin-1\nX = '\xe9z'\n", [edit("X", "z", "茶")], "lacks '茶'"),
    "stray bytes": ("a.py", "X = 'ééééééé".encode() + b"\xff'", [edit("X", "X", "Y")], "invalid"),
    "a zero": ("a.md", "# A\nx\n", [edit("A", "x", "\0")], "binary"),
}
# fmt: on


@pytest.mark.parametrize(("path", "edits", "diff"), CASES.values(), ids=CASES)
def test_edit(scratch, path, edits, diff):
    scratch.write({path: side(diff, "-")})
    preview = scratch.run(BatchEdit(edits=edits, dry_run=True))
    assert (scratch.root / path).read_text("utf-8") == side(diff, "-")
    assert scratch.run(BatchEdit(edits=edits)).diff == preview.diff
    assert (scratch.root / path).read_text("utf-8") == side(diff, "+")
    (scratch.root / "change.patch").write_bytes(preview.diff.encode())
    scratch.git("apply", "--reverse", "change.patch")
    assert (scratch.root / path).read_text("utf-8") == side(diff, "-")


@pytest.mark.parametrize(("path", "content", "edits", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_refusal_changes_no_file(scratch, path, content, edits, cause):
    scratch.write({path: content, "0.py": "FIRST = 1\n"})
    before = {file: file.read_bytes() for file in scratch.root.iterdir()}
    with pytest.raises(SymscoutError, match=cause) as refusal:
        scratch.run(BatchEdit(edits=[delete("FIRST"), *edits]))
    assert refusal.value.code is ErrorCode.UNSAFE_EDIT
    assert {file: file.read_bytes() for file in scratch.root.iterdir()} == before


APP = """
    #- tax.py
    @cache
    def rate(country):
        return 1
    def total():
        return rate("fr")
    #- cart.py
    from tax import rate
    def pay():
        return rate("de")
"""


def users(result):
    return [(a.change, r.path, r.line) for a in result.affected for r in a.references]


def test_a_new_signature_lists_the_callers_where_they_now_are(scratch):
    scratch.write(APP)
    body = scratch.run(
        ReplaceSymbolBody(symbol="rate", source="@cache\ndef rate(country): return 2")
    )
    assert (body.affected, body.warnings) == ([], [])
    result = scratch.run(ReplaceSymbolBody(symbol="rate", source="def rate(): return 2"))
    assert users(result) == [
        ("signature", "cart.py", 1),
        ("signature", "cart.py", 3),
        ("signature", "tax.py", 3),
    ]
    assert result.warnings == ["The new source of tax.py::rate leaves out @cache."]
    assert scratch.run(FindReferences(symbol="rate", path="tax.py")).references[0].line == 3


def test_a_deletion_lists_what_is_left_to_refer_to_it(scratch):
    result = scratch.write(APP).run(BatchEdit(edits=[delete("rate"), delete("total")]))
    assert users(result) == [("removed", "cart.py", 1), ("removed", "cart.py", 3)]
    assert "tax.py::rate is gone: 2 references to check" in to_text(result.lines())


def test_an_etag_guards_the_source_and_not_what_is_around_it(scratch):
    etag = scratch.write(APP).run(GetSymbolCard(symbol=["rate"])).cards[0].etag
    scratch.run(InsertSymbol(symbol=["pay"], source="def more(): rate(1)"))
    assert scratch.run(EditWithinSymbol(symbol="rate", find="1", replace="2", etag=etag)).applied
    with pytest.raises(SymscoutError, match="has changed since"):
        scratch.run(DeleteSymbol(symbol="rate", etag=etag))


def test_text_must_be_there_once_unless_all_is_asked_for(scratch):
    scratch.write({"a.py": "def f():\n    return x + x\nY = x\n"})
    with pytest.raises(SymscoutError, match="2 times"):
        scratch.run(EditWithinSymbol(symbol="f", find="x", replace="z"))
    with pytest.raises(SymscoutError, match=r"Edit 1 of 1: .* other spacing"):
        scratch.run(BatchEdit(edits=[edit("f", "x  + x", "z")]))
    scratch.run(EditWithinSymbol(symbol="f", find="x", replace=r"'\1'", all=True))
    assert (scratch.root / "a.py").read_text() == "def f():\n    return '\\1' + '\\1'\nY = x\n"


def test_secrets_stay_in_their_files_and_out_of_the_diff(scratch):
    key = f"-----BEGIN PRIVATE KEY-----\n{'QUJD' * 16}\n-----END PRIVATE KEY-----"
    code = f'def f():\n    return 1, """{key}"""\n'
    scratch.write({".env": "A=hunter2 # old\nB=sesame\nC=opal\n", "a.py": code})
    shown = scratch.run(HydrateSymbols(ids=["f"])).symbols[0].source
    edits = [edit("A", "2", "3"), replace("B", "quartz"), replace("f", shown.replace("1,", "2,"))]
    result = scratch.run(BatchEdit(edits=[*edits, insert("C", "D=jade")]))
    assert (scratch.root / ".env").read_text() == "A=hunter3 # old\nB=quartz\nC=opal\nD=jade\n"
    assert (scratch.root / "a.py").read_text("utf-8") == code.replace("1,", "2,")
    assert "+B=<hidden>" in result.diff
    for secret in ("hunter", "sesame", "quartz", "opal", "jade", "QUJD"):
        assert secret not in result.model_dump_json()


def test_a_key_beyond_the_outline_can_be_edited(scratch):
    words = {f"word{number}": "x" for number in range(400)}
    scratch.write({"en.json": json.dumps(words, indent=2)})
    scratch.run(ReplaceSymbolBody(symbol="en.json::word399", source='"y"'))
    assert json.loads((scratch.root / "en.json").read_text("utf-8")) == words | {"word399": "y"}


def test_the_command_reads_source_from_standard_input(project, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "none")
    project.write(APP)
    reply = project.envelope(
        "replace", "pay", "--source", "-", input="def pay():\n    return 'é'\n"
    )
    assert reply["index"] == {"generation": 2, "fresh": True}
    assert (project.root / "cart.py").read_text("utf-8").endswith("return 'é'\n")
