"""Where an import leads in `node_modules`, and where it may not."""

import json

import pytest

from symscout import GetCallHierarchy, GetDefinition, GetFileContent, ListLibraries, SymscoutError
from tests.support import Project

DECLARED = "export declare function run(): void;\n"
WRITTEN = "exports.run = function () {};\n"


def install(project, folder, files, **manifest):
    name = folder.rpartition("node_modules/")[2]
    files = {"package.json": json.dumps({"name": name, "version": "1.0.0"} | manifest)} | files
    return project.write({f"{folder}/{path}": text for path, text in files.items()})


def link(project, path, target):
    (project.root / path).parent.mkdir(parents=True, exist_ok=True)
    (project.root / path).symlink_to(project.root / target, target_is_directory=True)


def importing(project, module, path="app.ts"):
    source = f'import {{ run }} from "{module}";\nfunction main() {{ run(); }}\n'
    return project.write({path: source})


def reached(project, module="web", path="app.ts"):
    importing(project, module, path)
    return project.run(GetDefinition(symbol=f"{path}:2", name="run")).symbol.path


def listed(project):
    return [f"{row.name}@{row.version}" for row in project.run(ListLibraries()).libraries]


BY_FORMAT = {"import": "./a.mjs", "require": "./b.cjs"}
BY_VERSION = {"types@<=5.0": "./a.d.mts", "types": "./lib/c.d.ts"}


@pytest.mark.parametrize(
    ("manifest", "module", "options", "wanted"),
    [
        ({}, "web", {}, "index.d.ts"),
        ({"types": "lib/c.d.ts"}, "web", {}, "lib/c.d.ts"),
        ({"main": "./lib/c"}, "web", {}, "lib/c.d.ts"),
        ({}, "web/lib/c.js", {}, "lib/c.d.ts"),
        ({}, "web/inner", {}, "lib/c.d.ts"),
        ({}, "web/plain", {}, "plain.js"),
        ({"exports": BY_FORMAT}, "web", {"module": "esnext"}, "a.d.mts"),
        ({"exports": BY_FORMAT}, "web", {"module": "nodenext"}, "b.d.cts"),
        ({"exports": BY_FORMAT}, "web", {"module": "commonjs"}, "index.d.ts"),
        (
            {"exports": {"./x/*": {"browser": "./a.mjs", "default": "./lib/*.js"}}},
            "web/x/c",
            {},
            "lib/c.d.ts",
        ),
        ({"exports": BY_VERSION}, "web", {}, "a.d.mts"),
        (
            {"typesVersions": {">=5.1": {"*": ["a.d.mts"]}, "*": {"*": ["lib/*"]}}},
            "web/c",
            {},
            "lib/c.d.ts",
        ),
    ],
)
def test_an_entry_point_is_the_one_that_typescript_takes(
    project, manifest, module, options, wanted
):
    files = dict.fromkeys(["index.d.ts", "a.d.mts", "b.d.cts", "lib/c.d.ts"], DECLARED)
    files |= {
        "index.js": WRITTEN,
        "plain.js": WRITTEN,
        "inner/package.json": '{"main": "../lib/c.js"}',
    }
    install(project, "node_modules/web", files, **manifest)
    install(project, "node_modules/typescript", {}, version="5.0.4")
    project.write({"tsconfig.json": json.dumps({"compilerOptions": options})})
    assert reached(project, module) == f"web@1.0.0/{wanted}"


def test_separate_declarations_come_before_code(project):
    install(project, "node_modules/@acme/web", {"index.js": WRITTEN})
    assert reached(project, "@acme/web", "app.js") == "@acme/web@1.0.0/index.js"
    install(project, "node_modules/@types/acme__web", {"index.d.ts": DECLARED})
    assert reached(project, "@acme/web", "app.js") == "@types/acme__web@1.0.0/index.d.ts"


def test_commonjs_is_followed_from_file_to_file(project):
    files = {"index.js": 'module.exports = require("./lib");\n', "lib/index.js": WRITTEN}
    assert reached(install(project, "node_modules/web", files)) == "web@1.0.0/lib/index.js"


def test_private_imports_are_followed(project):
    files = {"index.d.ts": 'export * from "#core";\n', "core.d.ts": DECLARED}
    install(project, "node_modules/web", files, imports={"#core": {"types": "./core.d.ts"}})
    assert reached(project) == "web@1.0.0/core.d.ts"


@pytest.mark.parametrize("module", ["fs", "node:fs"])
def test_built_in_modules_are_those_of_the_node_types(project, module):
    files = {
        "index.d.ts": '/// <reference path="os.d.ts" />\n/// <reference path="v2/fs.d.ts" />\n',
        "os.d.ts": 'declare module "os" {\n  function run(): void;\n}\n',
        "v2/fs.d.ts": 'declare module "fs" {\n  function run(): void;\n}\n'
        'declare module "node:fs" {\n  export * from "fs";\n}\n',
    }
    install(project, "node_modules/@types/node", files)
    install(project, "node_modules/fs", {"index.d.ts": DECLARED})
    assert reached(project, module) == "@types/node@1.0.0/v2/fs.d.ts"


def test_referenced_files_add_to_a_module_s_interfaces(project):
    files = {
        "index.d.ts": '/// <reference path="./common/run.d.ts" />\nexport = _;\n'
        "declare const _: _.Static;\ndeclare namespace _ { interface Static {} }\n",
        "common/run.d.ts": 'import _ = require("../index");\n'
        'declare module "../index" {\n  interface Static { run(): void }\n}\n',
    }
    install(project, "node_modules/@types/web", files)
    assert reached(project) == "@types/web@1.0.0/common/run.d.ts"


def test_the_repository_may_add_to_a_library_s_interface(project):
    declared = "export interface App { hook(): App }\nexport function make(): App;\n"
    install(project, "node_modules/web", {"index.d.ts": declared}).write("""
        #- app.ts
        import { make } from "web";
        declare module "web" { interface App { extra(): App } }
        make().extra().hook();
    """)
    found = project.run(GetDefinition(symbol="app.ts:3", name="hook")).symbol
    assert found.id == "web@1.0.0/index.d.ts::App.hook"


def test_one_of_thousands_of_exports_is_found(project):
    names = ", ".join(f"run as run{number}" for number in range(3000))
    declared = f"declare function run(): void;\nexport {{ {names}, run }};\n"
    install(project, "node_modules/web", {"index.d.ts": declared})
    assert reached(project) == "web@1.0.0/index.d.ts"


def test_each_importer_gets_the_copy_nearest_to_it(project):
    install(project, "node_modules/web", {"index.d.ts": 'export * from "wire";\n'})
    for folder, version in [("", "1"), ("node_modules/web/", "2"), ("apps/a/", "3")]:
        install(project, f"{folder}node_modules/wire", {"index.d.ts": DECLARED}, version=version)
    project.write({"apps/a/package.json": '{"dependencies": {"wire": "3"}}'})
    assert reached(project, "wire", "apps/b/app.ts") == "wire@1/index.d.ts"
    assert reached(project, "web") == "wire@2/index.d.ts"
    assert reached(project, "wire", "apps/a/app.ts") == "wire@3/index.d.ts"
    assert project.run(GetFileContent(path="wire@2/index.d.ts")).source == DECLARED.strip()
    assert listed(project) == ["wire@3", "web@1.0.0", "wire@1", "wire@2"]


def test_the_links_of_pnpm_are_followed_and_an_alias_has_its_real_name(project):
    store = "node_modules/.pnpm"
    install(project, f"{store}/web@1/node_modules/web", {"index.d.ts": 'export * from "wire";\n'})
    install(project, f"{store}/wire@1/node_modules/wire", {"index.d.ts": DECLARED})
    link(project, f"{store}/web@1/node_modules/wire", f"{store}/wire@1/node_modules/wire")
    link(project, "node_modules/old-web", f"{store}/web@1/node_modules/web")
    project.write({"package.json": '{"dependencies": {"old-web": "npm:web@1"}}'})
    assert reached(project, "old-web") == "wire@1.0.0/index.d.ts"
    rows = project.run(ListLibraries()).libraries
    assert [(row.name, row.is_direct) for row in rows] == [("web", True), ("wire", False)]


def test_a_workspace_link_is_the_repository_s_own_code(project):
    install(project, "packages/web", {"index.ts": "export function run() {}\n"}, name="web")
    link(project, "node_modules/web", "packages/web")
    project.write({"package.json": '{"workspaces": ["packages/*"]}'})
    assert (reached(project), listed(project)) == ("packages/web/index.ts", [])


@pytest.mark.parametrize(("members", "wanted"), [("apps/*", ["web@1.0.0"]), ("other/*", [])])
def test_a_folder_above_counts_only_if_its_workspace_has_the_repository(project, members, wanted):
    install(project, "node_modules/web", {"index.d.ts": DECLARED})
    project.write({"package.json": json.dumps({"workspaces": [members]})})
    with Project(project.root / "apps/shop") as shop:
        assert listed(importing(shop, "web")) == wanted


@pytest.mark.parametrize("path", ["node_modules", "node_modules/web"])
def test_a_link_out_of_the_project_is_not_followed(project, tmp_path, path):
    install(Project(tmp_path / "other"), "node_modules/web", {"index.d.ts": DECLARED})
    link(project, path, tmp_path / "other" / path)
    project.write({"package.json": '{"dependencies": {"web": "1"}}'})
    with pytest.raises(SymscoutError, match="a link leads out"):
        reached(project)
    assert listed(project) == []


@pytest.mark.parametrize("entry", ["../../../outside.d.ts", "{folder}/outside.d.ts", "link.d.ts"])
def test_a_manifest_names_no_file_outside_its_package(project, tmp_path, entry):
    (tmp_path / "outside.d.ts").write_text(DECLARED)
    entry = entry.format(folder=tmp_path.as_posix())
    install(project, "node_modules/web", {}, types=entry, main=entry, exports=entry)
    (project.root / "node_modules/web/link.d.ts").symlink_to(tmp_path / "outside.d.ts")
    with pytest.raises(SymscoutError, match=r"web@1\.0\.0 has no source for 'web'"):
        reached(project)


@pytest.mark.parametrize("path", [".npmrc", "data.json", "node_modules/wire/index.js"])
def test_only_a_package_s_source_and_docs_can_be_read(project, path):
    importing(install(project, "node_modules/web", {path: "{}", "README.md": "# Web"}), "web")
    assert project.run(GetFileContent(path="web@1.0.0/README.md")).source == "# Web"
    with pytest.raises(SymscoutError, match="No file"):
        project.run(GetFileContent(path=f"web@1.0.0/{path}"))


@pytest.mark.parametrize(
    ("files", "module", "wanted"),
    [
        ({}, "web", "No node_modules was found"),
        ({".pnp.cjs": ""}, "web", "Yarn Plug'n'Play"),
        ({"node_modules/other/index.js": ""}, "web", "web is not installed"),
        ({"node_modules/web/package.json": "{"}, "web", "web@unknown has no valid package.json"),
        ({"node_modules/other/index.js": ""}, "node:fs", "install @types/node"),
        ({}, "@/an-alias", None),
    ],
)
def test_what_cannot_be_followed_is_said_once(project, files, module, wanted):
    project.write({"package.json": '{"dependencies": {"web": "1"}}'} | files)
    result = importing(project, module).run(GetCallHierarchy(symbol="main", direction="callees"))
    assert [wanted in each for each in result.warnings] == ([True] if wanted else [])


BARRELS = {
    "index.d.ts": '// export * from "./old";\nexport * from "./a";export*from"./more";\n',
    "old.d.ts": DECLARED,
    "a.d.ts": "/** It does not run. */\nexport declare function walk(): void;\n",
    "more/index.d.ts": 'export * from "..";\nexport * from "./b";\nexport * from "wire";\n',
    "more/b.d.ts": DECLARED,
}


def test_of_the_files_behind_wildcards_only_those_with_the_name_are_parsed(project):
    assert reached(install(project, "node_modules/web", BARRELS)) == "web@1.0.0/more/b.d.ts"
    assert project.run(ListLibraries()).libraries[0].indexed_files == 2


def test_a_name_behind_wildcards_is_found_again_when_it_moves(project):
    install(project, "node_modules/wire", {"index.d.ts": f'export * from "web";\n{DECLARED}'})
    assert reached(install(project, "node_modules/web", BARRELS)) == "web@1.0.0/more/b.d.ts"
    assert reached(project.write({"node_modules/web/more/b.d.ts": ""})) == "wire@1.0.0/index.d.ts"
    assert reached(project.write({"node_modules/web/a.d.ts": DECLARED})) == "web@1.0.0/a.d.ts"


@pytest.mark.parametrize("name", ["web", 'import web from "web";', 'import { web } from "web"'])
def test_a_packages_name_means_its_code_rather_than_its_line_in_the_manifest(project, name):
    declared = "export declare function web(): void;\nexport default web;\n"
    install(project, "node_modules/web", {"index.d.ts": declared})
    manifest = json.dumps({"dependencies": {"web": "1"}})
    project.write({"package.json": manifest, "a.ts": 'import web from "web";\nweb();\n'})
    assert project.run(GetDefinition(symbol=name)).symbol.id == "web@1.0.0/index.d.ts::web"
