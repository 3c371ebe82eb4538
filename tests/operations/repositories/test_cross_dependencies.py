"""Dependencies between repositories that are really registered and indexed."""

import shutil
from contextlib import ExitStack

import pytest

import symscout
from symscout import ExploreCrossRepoDependencies, SymscoutError
from tests.support import Project

LIBRARY = """
    #- pyproject.toml
    [project]
    name = "Wire-Kit"
    version = "2.1"
    #- src/wire/__init__.py
    from wire.replies import Reply as Reply
    #- src/wire/replies.py
    class Reply:
        def send_off(self): ...
    def close(): ...
    #- go.mod
    module example.org/wire
    #- wire.go
    package wire
    type Conn struct{}
    func Dial() *Conn { return nil }
    func (c *Conn) Flush() {}
    #- js/package.json
    {"name": "@kit/wire", "main": "dist/index.js"}
    #- js/src/index.ts
    export { open as connect } from "./open";
    #- js/src/open.ts
    export function open() {}
    #- crate/Cargo.toml
    [package]
    name = "wire-rs"
    #- crate/src/lib.rs
    pub fn frame() {}
    #- jvm/pom.xml
    <project><groupId>org.kit</groupId><artifactId>wire</artifactId></project>
    #- jvm/src/main/java/org/kit/Codec.java
    package org.kit;
    public class Codec { public void encode() {} }
    #- ex/mix.exs
    defmodule Wire.MixProject do
      def project, do: [app: :wire_ex]
    end
    #- ex/lib/wire.ex
    defmodule Wire do
      def halt(conn), do: conn
    end
    #- gem/wire-rb.gemspec
    Gem::Specification.new { |s| s.name = "wire-rb" }
    #- gem/lib/wire/pipe.rb
    class Pipe
      def drain; end
    end
    module Rack
      class Server; end
    end
    #- php/composer.json
    {"name": "kit/wire", "autoload": {"psr-4": {"Kit\\\\": "src/"}}}
    #- php/src/Socket.php
    <?php
    namespace Kit;
    class Socket { public function bind() {} }
    #- pub/pubspec.yaml
    name: wire_dart
    #- pub/lib/wire.dart
    void listen() {}
    #- net/Kit.Wire.csproj
    <Project />
    #- net/Port.cs
    namespace Kit.Wire;
    public class Port { public void Shut() {} }
    #- tests/fixtures/package.json
    {"name": "left-pad"}
"""
FRAMEWORK = """
    #- pyproject.toml
    [project]
    name = "web"
    dependencies = [
        "wire_kit>=2",
        "yarl",
    ]
    #- web/__init__.py
    import yarl
    from wire import Reply as Answer
    def respond(unknown):
        answer = Answer()
        answer.send_off()
        unknown.send_off()
    def close(): ...
    close()
    #- go.mod
    module example.org/web
    require example.org/wire v1.2.0
    require example.org/wire/v2 v2.0.0
    #- main.go
    package main
    import w "example.org/wire"
    import next "example.org/wire/v2"
    func main() {
        w.Dial().Flush()
        next.Dial()
    }
    #- package.json
    {"dependencies": {"left-pad": "1",
      "line": "npm:@kit/wire@^3"}}
    #- idle/package.json
    {"dependencies": {"@kit/wire": "^4"}}
    #- start.ts
    import { connect } from "line";
    connect();
    #- Cargo.toml
    [dependencies]
    link = { package = "wire-rs", version = "0.3" }
    #- src/main.rs
    fn main() { link::frame(); }
    #- build.gradle
    dependencies { implementation 'org.kit:wire:4.0' }
    #- Main.java
    import org.kit.Codec;
    class Main { void run(Codec codec) { codec.encode(); } }
    #- Gemfile
    gem "wire-rb"
    #- web.rb
    require "wire/pipe"
    Pipe.new.drain
    Rack::Server.start
    #- composer.json
    {"require": {"kit/wire": "^5"}}
    #- web.php
    <?php
    use Kit\\Socket;
    function run(Socket $socket) { $socket->bind(); }
    #- pubspec.yaml
    dependencies:
      wire_dart: ^6.0.0
    #- web.dart
    import 'package:wire_dart/wire.dart';
    void main() { listen(); }
    #- Web.csproj
    <Project><PackageReference Include="kit.wire" Version="7" /></Project>
    #- Web.cs
    using Kit.Wire;
    class Web { void Run(Port port) { port.Shut(); } }
    #- mix.exs
    [{:wire_ex, "~> 1.0"}]
    #- lib/web.ex
    defmodule Web do
      alias Wire.Extra
      def stop(conn), do: Wire.halt(conn)
    end
"""
APPLICATION = """
    #- requirements.txt
    web==1.0
    #- app.py
    from web import Answer
    class Page(Answer): ...
"""
SCRIPT = """
    #- run.py
    import wire.replies
    wire.replies.close()
"""


def register(stack, folder, **fixtures):
    roots = [Project(folder / name).write(files).root for name, files in fixtures.items()]
    repo = stack.enter_context(symscout.open(roots[0], home=folder / "home", repo_roots=roots))
    return lambda target="", **more: repo.run(ExploreCrossRepoDependencies(target=target, **more))


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    with ExitStack() as stack:
        folder = tmp_path_factory.mktemp("federation")
        yield register(stack, folder, kit=LIBRARY, frame=FRAMEWORK, app=APPLICATION, tool=SCRIPT)


def cited(result):
    return [f"{row.repo} {row.path}:{row.line} {row.kind}" for row in result.references]


def test_without_a_target_it_says_who_depends_on_whom_and_how_that_is_known(ask):
    rows = [
        (row.repo, row.depends_on, row.package, row.evidence, row.confidence, *versions)
        for row in ask().dependencies
        for versions in [[declared.requirement for declared in row.declarations]]
    ]
    assert rows == [
        ("app", "frame", "web", "both", 1, "==1.0"),
        ("frame", "kit", "@kit/wire", "both", 1, "^3", "^4"),
        ("frame", "kit", "Kit.Wire", "both", 1, "7"),
        ("frame", "kit", "Wire-Kit", "both", 1, ">=2"),
        ("frame", "kit", "example.org/wire", "both", 1, "v1.2.0"),
        ("frame", "kit", "kit/wire", "both", 1, "^5"),
        ("frame", "kit", "org.kit:wire", "both", 1, "4.0"),
        ("frame", "kit", "wire-rb", "both", 1, ""),
        ("frame", "kit", "wire-rs", "declared", 1, "0.3"),
        ("frame", "kit", "wire_dart", "both", 1, "^6.0.0"),
        ("frame", "kit", "wire_ex", "declared", 1, "~> 1.0"),
        ("tool", "kit", "Wire-Kit", "imported", 0.6),
    ]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("wire.Dial", ["go.mod:2 manifest", "main.go:5 call"]),
        ("kit:wire.go::Dial", ["go.mod:2 manifest", "main.go:5 call"]),
        ("Conn.Flush", ["go.mod:2 manifest", "main.go:5 call"]),
        ("kit:open", ["package.json:2 manifest", "start.ts:1 import", "start.ts:2 call"]),
        ("wire_rs::frame", ["Cargo.toml:2 manifest", "src/main.rs:1 call"]),
        ("Codec.encode", ["build.gradle:1 manifest", "Main.java:2 call"]),
        ("Wire.halt", ["mix.exs:1 manifest", "lib/web.ex:3 call"]),
        ("Pipe#drain", ["Gemfile:1 manifest", "web.rb:2 call"]),
        ("Kit\\Socket::bind", ["composer.json:1 manifest", "web.php:3 call"]),
        ("listen", ["pubspec.yaml:2 manifest", "web.dart:2 call"]),
        ("Kit.Wire.Port.Shut", ["Web.csproj:1 manifest", "Web.cs:2 call"]),
        ("org.kit.Codec.encode", ["build.gradle:1 manifest", "Main.java:2 call"]),
        ("Reply.send_off", ["pyproject.toml:4 manifest", "web/__init__.py:5 call"]),
        ("example.org/wire/v2", ["go.mod:3 manifest", "main.go:3 import"]),
    ],
)
def test_uses_are_found_through_aliases_renames_and_types(ask, target, expected):
    assert cited(ask(target)) == [f"frame {place}" for place in expected]


def test_a_symbol_is_followed_through_a_repository_that_passes_it_on(ask):
    result = ask("wire.replies.Reply", kinds="import,inherit,call")
    assert cited(result) == [
        "app app.py:1 import",
        "app app.py:2 inherit",
        "frame web/__init__.py:2 import",
        "frame web/__init__.py:4 call",
    ]
    assert [row.is_indirect for row in result.references] == [True, False, False, False]
    call = result.references[-1]
    assert (call.enclosing, call.target, call.confidence) == (
        "web/__init__.py::respond",
        "src/wire/replies.py::Reply",
        0.9,
    )


def test_a_match_by_name_alone_is_only_possible(ask):
    assert ask("Reply.send_off").possible == 1
    guess = ask("Reply.send_off", min_confidence=0).references[-1]
    assert (guess.line, guess.confidence) == (6, 0.3)


def test_an_undeclared_use_is_marked_and_a_namesake_is_no_use(ask):
    (call,) = ask("wire.replies.close").references
    assert (call.repo, call.confidence, call.reason) == (
        "tool",
        0.6,
        "imported, but in no manifest",
    )


def test_a_module_that_a_package_only_reopens_is_not_its_own(ask):
    assert {row.line for row in ask("wire-rb").references if row.path == "web.rb"} == {1, 2}


def test_a_package_that_is_not_registered_has_manifests_and_imports(ask):
    result = ask("yarl")
    assert cited(result) == ["frame pyproject.toml:5 manifest", "frame web/__init__.py:1 import"]
    assert "Register its source" in result.warnings[0]


def test_a_repository_stands_for_all_its_packages_and_is_paged(ask):
    whole, page = ask("kit", repos="frame"), ask("kit", repos="frame", limit=2, offset=1)
    assert len({row.package for row in whole.references}) == 10
    assert (page.total, page.truncated) == (len(whole.references), True)
    assert page.references == whole.references[1:3]


def test_a_name_that_is_ambiguous_or_unknown_says_what_to_pass(ask):
    with pytest.raises(SymscoutError) as several:
        ask("close")
    assert several.value.candidates == [
        "frame:web/__init__.py::close",
        "kit:src/wire/replies.py::close",
    ]
    assert ask(several.value.candidates[1]).total == 1
    with pytest.raises(SymscoutError, match="Did you mean yarl"):
        ask("yarll")
    with pytest.raises(SymscoutError, match=r"Did you mean kit:src/wire/replies\.py::Reply"):
        ask("web.Reply")


def test_a_package_that_bundles_others_is_used_where_they_are(tmp_path):
    suite = {
        "composer.json": '{"name": "kit/all", "autoload": {"psr-4": {"": "src/"}}}',
        "src/Io/composer.json": '{"name": "kit/io", "autoload": {"psr-4": {"Io": ""}}}',
        "src/Io/Port.php": "<?php namespace Io; class Port {}",
    }
    app = {"composer.json": '{"require": {"kit/all": "1"}}', "a.php": "<?php new Io\\Port();"}
    with ExitStack() as stack:
        result = register(stack, tmp_path, app=app, kit=suite)("kit/all")
    assert cited(result) == ["app composer.json:1 manifest", "app a.php:1 call"]


def test_edits_broken_manifests_and_lost_folders_show_at_once(tmp_path):
    library = {"setup.py": "setup(name='wire')", "wire.py": "def close(): ..."}
    with ExitStack() as stack:
        ask = register(stack, tmp_path, app={"a.py": "x = 1"}, kit=library, lost={"b.py": ""})
        assert ask("kit").total == 0
        Project(tmp_path / "app").write({"a.py": "import wire", "package.json": "{"})
        shutil.rmtree(tmp_path / "lost")
        result = ask("kit")
    assert cited(result) == ["app a.py:1 import"]
    assert any(warning.startswith("Left out lost") for warning in result.warnings)
    assert "app: cannot parse package.json." in result.warnings


def test_every_one_of_many_same_named_symbols_is_considered(tmp_path):
    library = {f"wire/part_{n:02}.py": "def close(): ...\n" for n in range(25)}
    library["wire/__init__.py"] = ""
    library["pyproject.toml"] = '[project]\nname = "wire"\n'
    with ExitStack() as stack, pytest.raises(SymscoutError, match="names 25 things"):
        register(stack, tmp_path, kit=library)("close")
