"""A member of an anonymous class or an object literal may owe its name to other code."""

import pytest

from symscout import BatchRename, SymscoutError
from symscout.core.errors import ErrorCode
from tests.support import Project

FILES = """
    #- plugin.ts
    import { Base, Plugin, register } from "bundler"
    export const traps: ProxyHandler<object> = { ownKeys() { return [] } }
    export const checked = { configureServer() {} } satisfies Plugin
    export function make(): Plugin { return { resolveId() {} } }
    register({ onMount() {}, refresh() { this.onMount() } })
    register(class extends Base { onLoad() {} })
    const hooks = { beforeSend: () => {} }
    register(hooks)
    const socket = new WebSocket("ws://localhost")
    socket.onopen = function () {}
    export const api = { listAll() {} } as const
    function Queue() {}
    Queue.prototype.drain = function () {}
    api.listAll()
    traps.ownKeys()
    checked.configureServer()
    #- page.js
    export default { mounted() {} }
    #- shared.js
    module.exports = { formatDate() {} }
    #- client.js
    const shared = require("./shared")
    shared.formatDate()
    #- Form.java
    import ui.Listener;
    interface Probe { void ping(); }
    class Form {
        Listener listener = new Listener() {
            public void onEvent() { tidy(); }
            private void tidy() {}
        };
        Listener make() { return new Listener() { public void onClose() {} }; }
        Probe probe() { return new Probe() { public void ping() {} }; }
    }
    #- View.kt
    fun watcher() = object : ui.Watcher {
        override fun onChange() { redraw() }
        fun redraw() {}
    }
    #- Jobs.scala
    object Jobs {
      def task = new ui.Task {
        def execute(): Int = { def step() = 1; step() }
      }
      val hook = new ui.Hook { def fire(): Unit = () }
      given ui.Show[Int] with
        def display(n: Int) = ""
    }
    #- setup.lua
    local M = {}
    function M.start_all() end
    local options = { on_exit = function() end }
    require("jobs").setup(options)
    return M
    #- factory.rb
    def build_job
      Class.new(Outside) { def on_failure; end }
    end
"""


@pytest.fixture(scope="module")
def rename(tmp_path_factory):
    folder = tmp_path_factory.mktemp("anonymous")
    with Project(folder / "project").write(FILES) as project:
        repo = project.open(home=folder / "home", embeddings_backend="none", workers=1)
        yield lambda symbol, **more: repo.run(
            BatchRename(symbol=symbol, new_name="fresh", dry_run=True, **more)
        )


@pytest.mark.parametrize(
    ("symbol", "place", "said"),
    [
        ("ownKeys", "plugin.ts:2", "the type that traps declares"),
        ("configureServer", "plugin.ts:3", "the type that checked declares"),
        ("resolveId", "plugin.ts:4", "the type that make declares"),
        ("onMount", "plugin.ts:5", "code that is given its object"),
        ("onLoad", "plugin.ts:6", "code that is given its object"),
        ("beforeSend", "plugin.ts:7", "code that is given its object"),
        ("onopen", "plugin.ts:10", "code that is given its object"),
        ("mounted", "page.js:1", "code that is given its object"),
        ("on_exit", "setup.lua:3", "code that is given its object"),
        ("on_failure", "factory.rb:2", "code that is given its object"),
        ("onEvent", "Form.java:5", "its anonymous class"),
        ("onClose", "Form.java:8", "its anonymous class"),
        ("Form.probe.ping", "Form.java:9", "its anonymous class"),
        ("onChange", "View.kt:2", "its anonymous class"),
        ("execute", "Jobs.scala:3", "its anonymous class"),
        ("fire", "Jobs.scala:5", "its anonymous class"),
        ("display", "Jobs.scala:7", "its anonymous class"),
    ],
)
def test_a_member_that_other_code_may_ask_for_must_be_included(rename, symbol, place, said):
    with pytest.raises(SymscoutError) as caught:
        rename(symbol)
    assert caught.value.code is ErrorCode.UNSAFE_EDIT
    first = caught.value.candidates[0]
    assert first.startswith(place)
    assert said in first
    assert "fresh" in rename(symbol, include="all").diff


@pytest.mark.parametrize(
    ("symbol", "sites"),
    [
        ("listAll", 2),
        ("drain", 1),
        ("formatDate", 2),
        ("tidy", 2),
        ("redraw", 2),
        ("step", 2),
        ("start_all", 1),
    ],
)
def test_a_member_whose_name_is_the_repositorys_own_is_renamed(rename, symbol, sites):
    assert rename(symbol).sites == sites
