"""Edges follow edits, and an updated graph equals a rebuilt one."""

import random
import re

import pytest

from symscout import FindReferences
from symscout.core.deadline import Deadline
from symscout.indexer import update
from symscout.indexer.resolution import linker
from tests.indexer.dump import dump, dump_rebuilt, open_workspace
from tests.indexer.resolution.checks import CASES, files_of


def callers(project, symbol):
    found = project.run(FindReferences(symbol=symbol, kinds=["call"])).references
    return [(reference.path, reference.line) for reference in found]


def test_callers_remain_when_a_docstring_is_edited(project):
    project.write(
        {"tax.py": 'def rate():\n    "Old."\n', "app.py": "from tax import rate\nrate()\n"}
    )
    assert callers(project, "rate") == [("app.py", 2)]
    project.write({"tax.py": 'def first(): ...\ndef rate():\n    "New,\\nand longer."\n'})
    assert callers(project, "rate") == [("app.py", 2)]


def test_an_edge_appears_when_an_imported_function_is_added(project):
    project.write({"tax.py": "def other(): ...\n", "app.py": "from tax import rate\nrate()\n"})
    assert callers(project, "other") == []
    project.write({"tax.py": "def other(): ...\ndef rate(): ...\n"})
    assert callers(project, "rate") == [("app.py", 2)]


def test_a_changed_return_type_reaches_files_that_never_name_it(project):
    project.write("""
        #- models.py
        class A:
            def save(self): ...
        class B:
            def save(self): ...
        def make() -> A: ...
        #- wrap.py
        from models import make
        def wrapped():
            return make()
        #- app.py
        from wrap import wrapped
        wrapped().save()
    """)
    assert callers(project, "A.save") == [("app.py", 2)]
    models = project.root / "models.py"
    models.write_text(models.read_text().replace("-> A", "-> B"))
    assert (callers(project, "A.save"), callers(project, "B.save")) == ([], [("app.py", 2)])


@pytest.mark.parametrize(
    "files",
    [
        """
        #- models.ts
        export class A { save() {} }
        export class B { save() {} }
        export interface Hooks { onOpen(model: A): void }
        #- app.ts
        import { listen } from "./listen"
        listen({ onOpen: (model) => model.save() })
        #- listen.ts
        import { Hooks } from "./models"
        export function listen(hooks: Hooks) {}
        """,
        """
        #- models.java
        class A { void save() {} }
        class B { void save() {} }
        interface Work { void on(A model); }
        class Runner { static void start(Work work) {} }
        #- app.java
        class App {
            void go() { Runner.start(model -> model.save()); }
        }
        """,
        """
        #- models.kt
        class A { fun save() {} }
        class B { fun save() {} }
        class Open { operator fun invoke(block: A.() -> Unit) {} }
        val edit = Open()
        #- app.kt
        fun go() {
            edit { save() }
        }
        """,
    ],
    ids=["typescript", "java", "kotlin"],
)
def test_a_changed_signature_reaches_the_callbacks_that_are_given_to_it(project, files):
    project.write(files)
    assert [line for _, line in callers(project, "A.save")] == [2]
    models = next(project.root.glob("models.*"))
    models.write_text(re.sub(r"(?<!class )\bA\b", "B", models.read_text()))
    assert callers(project, "A.save") == []
    assert [line for _, line in callers(project, "B.save")] == [2]


def test_a_descriptor_gives_what_its_getter_returns_for_as_long_as_it_has_one(project):
    late = "from typing import Generic, TypeVar\nT = TypeVar('T')\nclass Late(Generic[T]):\n"
    getter = "    def __get__(self, instance, owner) -> Late[T] | T: ...\n"
    project.write("""
        #- car.py
        from late import Late
        class Engine:
            def start(self): ...
        class Boiler:
            def start(self): ...
        class Car:
            engine: Late[Engine] = Late()
        #- drive.py
        from car import Car
        def drive(car: Car):
            car.engine.start()
    """)
    repo = project.open(embeddings_backend="none")
    for body, count in (("    pass\n", 0), (getter, 1), ("    pass\n", 0)):
        project.write({"late.py": late + body})
        found = repo.run(FindReferences(symbol="Engine.start", min_confidence=0.7))
        assert found.total == count


def test_imports_follow_an_edited_manifest(project):
    config = '{"compilerOptions": {"paths": {"@x": ["./%s.ts"]}}}'
    same = "export function go() {}\n"
    main = 'import { go } from "@x";\ngo();\n'
    project.write({"a.ts": same, "b.ts": same, "main.ts": main, "tsconfig.json": config % "a"})
    assert callers(project, "a.ts::go") == [("main.ts", 2)]
    project.write({"tsconfig.json": config % "b"})
    assert (callers(project, "a.ts::go"), callers(project, "b.ts::go")) == ([], [("main.ts", 2)])


def test_manifests_that_become_absurdly_deep_do_not_stop_an_update(project):
    project.write("""
        #- tax/Cargo.toml
        [package]
        name = "tax"
        #- tax/src/lib.rs
        pub fn rate() {}
        #- app/src/main.rs
        fn main() { tax::rate(); }
        #- tsconfig.json
        {}
        #- main.ts
        import { go } from "outside";
    """)
    assert callers(project, "rate") == [("app/src/main.rs", 1)]
    deep = "[\n" * 700 + "]\n" * 700
    project.write({"tax/Cargo.toml": f"a = {deep}", "tsconfig.json": f'{{"extends": {deep}}}'})
    assert callers(project, "rate") == []


@pytest.mark.usefixtures("own_parser")
def test_an_update_that_is_undone_leaves_no_trace_in_the_next(project, monkeypatch):
    files = {f"other_{number}.py": "def other(): ...\n" for number in range(4)}
    project.write(files | {"tax.py": "def rate(): ...\n", "app.py": "from tax import *\nrate()\n"})
    assert callers(project, "rate") == [("app.py", 2)]
    project.write({"tax.py": "def levy(): ...\n"})
    with monkeypatch.context() as broken:
        broken.setattr(update, "update_centrality", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            callers(project, "levy")
    project.write({"tax.py": "def rate(): ...\n", "app.py": "from tax import *\n\nrate()\n"})
    assert callers(project, "rate") == [("app.py", 3)]


def test_a_linker_that_was_prepared_ahead_sees_later_edits(project, monkeypatch):
    monkeypatch.setattr(linker, "_PREPARE_FROM", 0)
    config = '{"compilerOptions": {"paths": {"@x": ["./%s.ts"]}}}'
    same = "export function go() {}\n"
    main = 'import { go } from "@x";\ngo();\n'
    project.write({"a.ts": same, "b.ts": same, "main.ts": main, "tsconfig.json": config % "a"})
    with open_workspace(project.root, embeddings_backend="none") as workspace:
        workspace.answer(lambda _: None, Deadline())
    with open_workspace(project.root, embeddings_backend="none") as workspace:
        workspace.answer(lambda c: c.services.indexer.expect_edits(c.index), Deadline())
        for edit in {"main.ts": f"{main}go();\n"}, {"tsconfig.json": config % "b"}:
            project.write(edit)
            edges = workspace.answer(lambda c: c.index.edges_in("main.ts"), Deadline())
            (call,) = (edge for edge in edges if edge.kind == "call")
            target = workspace.answer(lambda c, key=call.target: c.index.path_of(key), Deadline())
            assert (target, len(call.sites)) == ("a.ts" if "main.ts" in edit else "b.ts", 2)


def mutate(root, files, rng):
    """Restore a file, remove it, move it, drop one of its lines or change one of its words."""
    path = rng.choice(sorted(files))
    target, lines = root / path, files[path].splitlines(keepends=True)
    action = rng.choice(
        ["restore", "restore", "remove", "move", "drop", "drop", "rename", "rename"]
    )
    if action == "drop" and lines:
        del lines[rng.randrange(len(lines))]
    text = "".join(lines)
    if action == "rename":
        words = sorted({word for word in text.replace("(", " ").split() if word.isidentifier()})
        text = text.replace(rng.choice(words or ["x"]), "renamed")
    target.write_text(text)
    if action == "move":
        target.replace(root / f"moved{target.suffix}")
    elif action == "remove":
        target.unlink()


@pytest.mark.parametrize("seed", [1])
@pytest.mark.slow
def test_random_edits_in_every_language_leave_the_edges_of_a_rebuild(project, seed):
    rng = random.Random(seed)
    cases = {project.root / case.stem: files_of(case) for case in CASES}
    for folder, files in cases.items():
        project.write({f"{folder.name}/{path}": text for path, text in files.items()})
    with open_workspace(project.root, watch=True, embeddings_backend="none") as workspace:
        assert sum(map(len, dump(workspace)["edges"].values())) > 300
        for _ in range(2):
            # One case at a time, so that no wholesale change hides a missed one.
            for folder, files in rng.choices(list(cases.items()), k=40):
                mutate(folder, files, rng)
                workspace.answer(lambda _: None, Deadline())
            assert dump(workspace)["edges"] == dump_rebuilt(project.root)["edges"]
