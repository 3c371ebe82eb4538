"""Only what a tool has packed is dropped as minified, and a long line floods no reply."""

import base64
import json
import random

import pytest

import symscout as s
from tests.indexer.asking import found, skipped

PATH = "M12 2.5l3-4;z" * 300
IMAGE = base64.b64encode(random.Random(0).randbytes(30_000)).decode()
ROWS = [{"id": n, "name": "a;b"} for n in range(300)]
PACKED = {"separators": (",", ":")}
HAND_WRITTEN = {
    "Icon.jsx": f'export function Icon() {{\n  return <path d="{PATH}" />;\n}}\n',
    "icon.js": f"export const icon = () => draw('{PATH}');\n",
    "rows.js": f"export const rows = {json.dumps(ROWS, **PACKED)};\n",
    "table.py": f"TABLE = {list(range(2000))}\n",
    "guide.md": "# Guide\n\n" + "A paragraph that the editor wraps. " * 100,
    "logo.css": f".logo {{ background: url(data:image/png;base64,{IMAGE}); }}\n",
    "prompt.json": json.dumps({"prompt": "Be brief. " * 400}, indent=2),
    "logo.html": f'<body>\n<img src="data:image/png;base64,{IMAGE}">\n</body>\n',
    "seed.sql": "INSERT INTO t VALUES " + "(1,2)," * 900,
}
MINIFIED = {
    "bundle.js": "/*! Licence */\n" + "function a(b){return b+1}var c=a('x');" * 100,
    "site.css": ".a{color:red;margin:0}" * 200,
    "rows.json": json.dumps(ROWS, **PACKED),
    "page.html": "<p><b>x</b></p>" * 300,
    "small.min.js": "a()",
}


def test_only_packed_files_are_minified(project):
    project.write(HAND_WRITTEN | MINIFIED)
    assert skipped(project.repo) == dict.fromkeys(MINIFIED, "minified")
    assert PATH in project.run(s.GetDefinition(symbol="Icon")).symbol.source


@pytest.mark.parametrize("indent", [1, None])
def test_a_notebook_is_searched_without_its_outputs(project, indent):
    output = {"data": {"image/png": IMAGE, "text/plain": ["walrus ]"]}}
    cells = [
        {"outputs": [output], "source": ['shown = {"outputs": [pelican]}\n']},
        {"attachments": {"a.png": {"image/png": IMAGE}}, "source": "x = 1\nheron(x)"},
    ]
    written = json.dumps({"cells": cells}, indent=indent)
    project.write({"study.ipynb": written})
    assert found(project.repo, "heron") == found(project.repo, "pelican") == {"study.ipynb"}
    assert found(project.repo, "walrus") == set()
    shown = project.run(s.GetFileContent(path="study.ipynb")).source
    assert "heron(x)" in shown.split("\n")
    assert IMAGE[:20] not in shown


def test_a_very_long_line_is_cut_in_replies_and_never_in_the_file(project):
    line = f'    return draw("{"heron " * 10_000}")'
    text = f'def draw(d):\n    """{"Draws. " * 9000}"""\n\n\ndef icon():\n{line}\n'
    project.write({"a.py": text})
    for request in [
        s.GetFileContent(path="a.py"),
        s.HydrateSymbols(ids=["icon", "draw"]),
        s.SearchCode(query="heron", context="full"),
        s.GetSymbolContext(symbol="draw"),
        s.BatchRename(symbol="draw", new_name="paint", dry_run=True),
    ]:
        result = project.run(request)
        assert len(result.model_dump_json()) < 10_000
        assert any("are cut" in warning for warning in result.warnings)
    assert project.run(s.GetFileContent(path="a.py:6-6")).source == line

    cut = project.run(s.GetDefinition(symbol="icon")).symbol.source
    with pytest.raises(s.SymscoutError, match="cut short"):
        project.run(s.ReplaceSymbolBody(symbol="icon", source=cut + '")'))
    assert (project.root / "a.py").read_text() == text
