"""An import leads where its language's rules say, among files that all define the same name.

Each file of `layouts/` is one repository. A source file that is left empty defines `work`, and a
comment `=> PATH` gives the file that the call on its line must reach for sure. `=> maybe PATH...`
gives all that it may reach, none of them for sure, and `=> outside` says that it reaches none.
"""

import re
from collections import defaultdict
from pathlib import Path

import pytest

from symscout.core.deadline import Deadline
from tests.indexer.dump import dump, dump_rebuilt, open_workspace
from tests.indexer.resolution.checks import edge_rows
from tests.support import files_in

LAYOUTS = sorted((Path(__file__).parent / "layouts").glob("*.txt"))
DEFINITIONS = {
    **dict.fromkeys((".ts", ".mts", ".cts", ".js"), "export function work() {}\n"),
    ".cjs": "exports.work = function () {}\n",
    ".cs": "namespace W { public class Util { public static void Work() {} } }\n",
    ".dart": "void work() {}\n",
    ".ex": "defmodule W do\n  def work(), do: 1\nend\n",
    ".go": "package u\nfunc Work() {}\n",
    ".kt": "package w\nfun work() {}\n",
    ".lua": "local M = {}\nfunction M.work() end\nreturn M\n",
    ".php": "<?php namespace W; class Util { static function work() {} }\n",
    ".py": "def work(): ...\n",
    ".rb": "class Util\n  def self.work; end\nend\n",
    ".rs": "pub fn work() {}\n",
    ".swift": "public func work() {}\n",
}


def files_of(layout):
    return {
        path: text if text.strip() else DEFINITIONS.get(Path(path).suffix, "\n")
        for path, text in files_in(layout.read_text(encoding="utf-8")).items()
    }


def describe(targets):
    if not targets:
        return "outside"
    return ("" if max(targets.values()) > 0.7 else "maybe ") + " ".join(sorted(targets))


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.stem)
def test_calls_reach_the_files_that_the_rules_name(project, layout):
    files = files_of(layout)
    expected = {
        f"{path}:{number}": comment[1]
        for path, text in files.items()
        for number, line in enumerate(text.splitlines(), 1)
        if (comment := re.search(r"(?://|#|--) => (.*)", line))
    }
    targets = defaultdict(dict)
    rows = edge_rows(project.write(files).root)
    for place, path, confidence in re.findall(r"(?m)^(\S+) call (\S+)::\S+ (\S+)$", rows):
        targets[place][path] = float(confidence)
    assert expected
    assert {place: describe(targets[place]) for place in expected} == expected


# In each, the files whose edges change are not the edited one.
EDITS = [
    ("typescript/chain/tsconfig.json", '"./two.json"', '"./one.json"'),
    ("typescript/mono/package.json", "packages/*", "fixtures"),
    ("go/work/go.work", "../b", "../a"),
    ("go/app/other/u/w.go", "misnamed", "u"),
    ("rust/crates/app/src/main.rs", "mod both;", ""),
    ("rust/crates/app/src/main.rs", "elsewhere/real.rs", "moved.rs"),
    ("rust/crates/my-lib/Cargo.toml", "code/root.rs", "code/util.rs"),
    ("python/ini/pytest.ini", "first second", "second first"),
    ("projects/maven/mid/pom.xml", ">b<", ">a<"),
    ("projects/php/b/composer.json", "src/", "old/"),
    ("projects/swift/Sources/App/App.swift", "import B", "import A"),
    ("csharp/Global/Usings.cs", "global::Old", "Tax"),
    ("csharp/Global/Usings.cs", "global using static", "using static"),
    ("csharp/Directory.Build.props", '"Tax"', '"Old"'),
    ("csharp/build/common.props", "enable", "disable"),
    ("csharp/Lib/Several.cs", "namespace Bank", "namespace Post.Bank"),
    ("csharp/Lib/Old.cs", "class Rates", "class Former"),
    ("includes/c/a/all.h", "../b/", ""),
    ("includes/c/made/Makefile", "../a", "../b"),
]


def test_edges_follow_edits_to_manifests_and_includes_as_a_rebuild_would(project):
    for layout in LAYOUTS:
        project.write({f"{layout.stem}/{path}": text for path, text in files_of(layout).items()})
    with open_workspace(project.root, watch=True, embeddings_backend="none") as workspace:
        edges = dump(workspace)["edges"]
        for path, old, new in EDITS:
            project.write({path: (project.root / path).read_text().replace(old, new)})
            workspace.answer(lambda _: None, Deadline())
            before, edges = edges, dump(workspace)["edges"]
            assert edges != before, path
        assert edges == dump_rebuilt(project.root)["edges"]
