"""Where a Rust path or method leads, and where it may not."""

import os
import re

import pytest

from symscout import GetCallHierarchy, GetDefinition, ListLibraries, SymscoutError
from tests.multirepo.libraries.installing import write
from tests.support import files_in

REGISTRY = "registry+https://example.com/index"
WEB = """
    #- Cargo.toml
    [package]
    name = "web"
    version = "1.0.0"
    #- src/lib.rs
    cfg_net! { mod client; }
    mod macros;
    mod more;
    pub use crate::client::*;
    #- src/client.rs
    pub struct Client { pub last: Reply }
    pub struct Reply;
    pub enum Event { Done(u8, Reply) }
    pub trait Retry { fn retry(&self) {} }
    impl Client { pub fn new() -> Self { todo!() } }
    impl Reply { pub fn status(&self) {} }
    #- src/more.rs
    use super::{Client, Reply, Retry};
    impl Client { pub fn send(&self) -> Option<Reply> { None } }
    impl Retry for Client {}
    #- src/macros.rs
    #[macro_export]
    macro_rules! trace { () => {} }
"""
STANDARD = """
    #- core/src/lib.rs
    pub mod option;
    #- core/src/option.rs
    pub enum Option<T> { None, Some(T) }
    impl<T> Option<T> {
        pub const fn unwrap(self) -> T where T: [const] Destruct {}
    }
    #- core/src/iter.rs
    pub const trait Iterator {
        fn filter<P>(self, predicate: P) -> Filter<Self, P> {}
        fn next(&mut self) -> Option<Self::Item>;
    }
    #- core/src/slice.rs
    impl<T> [T] {
        pub fn iter(&self) -> Iter<'_, T> {}
    }
    pub struct Iter<'a, T>(T);
    #- alloc/src/lib.rs
    pub mod vec;
    #- alloc/src/vec.rs
    pub struct Vec<T>(T);
    impl<T> Vec<T> {
        pub fn new() -> Self {}
    }
    impl<T> Deref for Vec<T> {
        type Target = [T];
    }
    #- std/src/lib.rs
    extern crate alloc as alloc_crate;
    pub use {alloc_crate::vec, core::option};
    pub mod fs;
    mod alloc;
    #- std/src/alloc.rs
    #- std/src/fs.rs
    pub fn read() {}
    #- std/src/prelude/v1.rs
    pub use crate::{option::Option::{self, Some}, vec::Vec};
"""


@pytest.fixture(autouse=True)
def _only_rustup(monkeypatch, tmp_path):
    """A `rustc` with no source beside it hides the machine's own."""
    write(tmp_path / "bin", {"rustc": ""})
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)


@pytest.fixture
def registry(tmp_path):
    return tmp_path / "user/.cargo/registry/src/index-0"


@pytest.fixture
def standard(tmp_path):
    toolchain = tmp_path / "user/.rustup/toolchains/beta-x86_64-pc"
    write(toolchain / "lib/rustlib/src/rust/library", STANDARD)
    channel = '[pkg.rustc]\nversion = "1.90.0 (abc)"\n'
    write(toolchain, {"lib/rustlib/multirust-channel-manifest.toml": channel})
    write(tmp_path / "user/.rustup", {"settings.toml": 'default_toolchain = "stable"'})


def using(project, body, wanted='web = "1"', locked=(("web", "1.0.0", REGISTRY),)):
    entries = [
        f'[[package]]\nname = "{n}"\nversion = "{v}"\nsource = "{s}"\n' for n, v, s in locked
    ]
    names = [f"{name} {version}" for name, version, _ in locked]
    files = {
        "Cargo.toml": f'[package]\nname = "app"\n[dependencies]\n{wanted}\n',
        "Cargo.lock": f'[[package]]\nname = "app"\ndependencies = {names}\n' + "".join(entries),
        "rust-toolchain.toml": '[toolchain]\nchannel = "beta"\n',
        "src/main.rs": f"fn main() {{ {body} }}\n",
    }
    project.write(files)


def reached(project, name):
    return project.run(GetDefinition(symbol="src/main.rs:1", name=name)).symbol.id


def listed(project):
    return [f"{row.name}@{row.version}" for row in project.run(ListLibraries()).libraries]


CLIENT = "let c = web::Client::new();"
STATUS = "web@1.0.0/src/client.rs::Reply.status"
REPLIES = "let all: Vec<web::Reply> = Vec::new();"


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        (f"{CLIENT} c.send();", "web@1.0.0/src/more.rs::Client.send"),
        (f"{CLIENT} c.retry();", "web@1.0.0/src/client.rs::Retry.retry"),
        ("web::trace!();", "web@1.0.0/src/macros.rs::trace"),
        (f"{CLIENT} c.send().unwrap();", "rust@1.90.0/core/src/option.rs::Option.unwrap"),
        (REPLIES, "rust@1.90.0/alloc/src/vec.rs::Vec.new"),
        (f"{REPLIES} all.iter();", "rust@1.90.0/core/src/slice.rs::[T].iter"),
        (f"{CLIENT} c.send().unwrap().status();", STATUS),
        (f"{CLIENT} c.send()?.status();", STATUS),
        (f"{CLIENT} if let Some(r) = c.send() {{ r.status(); }}", STATUS),
        (f"{CLIENT} match c.send() {{ Some(ref r) => r.status(), _ => () }}", STATUS),
        ("match e { web::Event::Done(_, r) => r.status() }", STATUS),
        (f"{CLIENT} let pair = (1, c); pair.1.last.status();", STATUS),
        ("let web::Client { last } = c; last.status();", STATUS),
        (f"{REPLIES} all.iter().filter(|r| r.status());", STATUS),
        (f"{REPLIES} all.iter().filter(f).next().unwrap().status();", STATUS),
    ],
)
def test_a_call_reaches_its_definition(project, registry, standard, body, wanted):
    write(registry / "web-1.0.0", WEB)
    using(project, body)
    assert reached(project, re.split("[.:]", wanted)[-1]) == wanted


def test_callees_only_name_the_everyday_calls(project, registry, standard):
    write(registry / "web-1.0.0", WEB)
    using(project, f"{CLIENT} c.send().unwrap(); std::fs::read();")
    answer = project.run(GetCallHierarchy(symbol="main", direction="callees")).model_dump_json()
    assert all(name in answer for name in ("Client.send", "std/src/fs.rs", '"unwrap"'))
    assert "option.rs" not in answer


def test_a_crate_is_followed_without_the_standard_library(project, registry):
    write(registry / "web-1.0.0", WEB)
    using(project, f"{CLIENT} c.send()?.status(); std::fs::read();")
    assert reached(project, "status") == STATUS
    assert "rustup component add" in project.run(GetCallHierarchy(symbol="main")).warnings[0]


def test_a_renamed_dependency_has_its_own_version(project, registry):
    write(registry / "web-0.9.0", WEB)
    write(registry / "web-1.0.0", WEB)
    wanted = 'web = "1"\nold-web = { package = "web", version = "0.9" }'
    locked = [("web", version, REGISTRY) for version in ("0.9.0", "1.0.0")]
    using(project, "old_web::Client::new(); web::trace!();", wanted, locked)
    assert reached(project, "new") == "web@0.9.0/src/client.rs::Client.new"
    assert reached(project, "trace") == "web@1.0.0/src/macros.rs::trace"


def test_a_git_dependency_is_read_at_its_commit(project, tmp_path):
    write(tmp_path / "user/.cargo/git/checkouts/all-0/abcdef0/crates/web", WEB)
    using(project, CLIENT, locked=[("web", "1.0.0", "git+https://example.com/all#abcdef0123")])
    assert reached(project, "new") == "web@1.0.0+abcdef0/src/client.rs::Client.new"


@pytest.mark.parametrize(
    ("folder", "libraries"), [("vendor", ["web@1.0.0"]), ("../outside", []), ("link", [])]
)
def test_a_vendor_folder_must_be_the_repositorys_own(project, tmp_path, folder, libraries):
    write(tmp_path / "outside/web", WEB)
    config = f'[source.vendored]\ndirectory = "{folder}"'
    project.write({".gitignore": "vendor/\nlink", ".cargo/config.toml": config})
    write(project.root / "vendor/web", WEB)
    (project.root / "link").symlink_to(tmp_path / "outside", target_is_directory=True)
    using(project, CLIENT)
    assert listed(project) == libraries


def test_a_lock_file_cannot_lead_out_of_the_registry(project, registry):
    write(registry.parent.parent / "web-1.0.0", WEB)
    registry.mkdir(parents=True)
    using(project, CLIENT, locked=[("../../web", "1.0.0", REGISTRY), ("web", "1.0.0", REGISTRY)])
    assert listed(project) == []
    assert "web@1.0.0 is not downloaded" in project.run(GetCallHierarchy(symbol="main")).warnings[0]


def test_a_crates_module_cannot_lead_out_of_it(project, registry):
    library = '#[path = "../../secret.rs"]\npub mod inner;\n'
    write(registry, {"secret.rs": "pub fn open() {}"})
    write(registry / "web-1.0.0", files_in(WEB) | {"src/lib.rs": library})
    using(project, "web::inner::open();")
    with pytest.raises(SymscoutError, match="no symbol"):
        reached(project, "open")
