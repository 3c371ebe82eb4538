"""Coupling, god types and dispatch sites, on a project small enough to count by eye."""

import pytest

from symscout import FindDispatchSites, FindGodTypes, GetCoupling, SymscoutError
from symscout.operations.framework.text import to_text
from tests.support import Project

FILES = """
    #- core/Cargo.toml
    [package]
    name = "core_crate"
    #- core/src/lib.rs
    mod more;
    mod user;
    pub struct Engine { speed: u8 }
    impl Engine { pub fn start(&self) {} }
    pub enum Gear { Low, High }
    pub enum Fuel {
        Petrol,
        #[cfg(feature = "hybrid")]
        Battery,
    }
    fn fill(fuel: Fuel) { match fuel { Fuel::Petrol => {} } }
    #- core/src/more.rs
    use crate::Engine;
    impl Engine {
        pub fn stop(&self) {}
    }
    #- core/src/user.rs
    use crate::{Engine, Gear};
    fn drive(engine: Engine, gear: Gear) {
        match gear { Gear::Low => engine.stop() }
    }
    #[cfg(test)]
    mod tests {
        impl crate::Engine { fn fake(&self) {} }
    }
    #- app/web/views.py
    from app.db.rows import load
    def show():
        load()
        load()
    #- app/db/rows.py
    from app.web.views import show
    def load(): ...
    #- tools/dump.py
    from app.db.rows import load
    load()
    #- tests/test_rows.py
    from app.db.rows import load
    def test_load(): load()
"""


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    with Project(folder / "project") as project:
        project.write(FILES).commit().write({"app/web/new.py": "", "app/db/new.py": ""}).commit()
        yield project.open(home=folder / "data", embeddings_backend="none")


def test_coupling_counts_both_ways_and_cites_the_uses(repo):
    result = repo.run(GetCoupling())
    assert [
        (p.source, p.target, p.mutual, p.strength, p.distance, p.shared_commits)
        for p in result.pairs
    ] == [("app/web", "app/db", True, 4, 2, 2), ("tools", "app/db", False, 2, 3, 1)]
    (used,) = result.pairs[0].ties[0].most_used
    assert (used.id, used.uses, used.line) == ("app/db/rows.py::load", 2, 3)
    first = result.modules[0]
    assert (first.name, first.fan_in, first.fan_out, first.instability) == ("app/db", 2, 1, 0.33)
    assert repo.run(GetCoupling(exclude_tests=False)).total == 3
    assert (
        repo.run(GetCoupling(mutual=True)).total == repo.run(GetCoupling(path="tools")).total == 1
    )


def test_a_type_has_the_methods_of_other_files_but_not_of_tests(repo):
    (engine,) = repo.run(FindGodTypes()).types
    assert (engine.methods, engine.fields, engine.users, engine.file_commits) == (2, 1, 1, 1)
    assert [(each.path, each.line) for each in engine.elsewhere] == [("core/src/more.rs", 3)]
    assert engine.top_users == ["core/src/user.rs:2"]
    assert engine.factors == {"members": 3, "users": 1.58, "churn": 1.58}


def test_a_variant_stands_for_its_enum_and_a_struct_is_refused(repo):
    result = repo.run(FindDispatchSites(symbol="Gear.High"))
    assert [(s.enclosing, s.missing) for s in result.sites] == [
        ("core/src/user.rs::drive", ["High"])
    ]
    assert result.types[0].incomplete_sites == 1
    with pytest.raises(SymscoutError, match="not an enum"):
        repo.run(FindDispatchSites(symbol="Engine"))


def test_a_variant_of_some_builds_leaves_no_site_incomplete(repo):
    result = repo.run(FindDispatchSites(symbol="Fuel"))
    assert (result.types[0].conditional, result.types[0].incomplete_sites) == (["Battery"], 0)
    assert to_text(result.lines()).splitlines()[2:] == [
        "  only in some builds Battery",
        "  core/src/lib.rs:11 fill on fuel  1 of 2 variants, no default",
        "    missing Battery",
    ]


def test_without_git_churn_is_left_out_with_a_warning(project):
    project.write({"a/one.py": "class A:\n    x = 1\n", "b/two.py": "from a.one import A\n"})
    repo = project.open(embeddings_backend="none")
    coupling, types = repo.run(GetCoupling()), repo.run(FindGodTypes())
    assert (coupling.pairs[0].shared_commits, types.types[0].file_commits) == (None, None)
    assert all("Churn is left out" in result.warnings[0] for result in (coupling, types))
