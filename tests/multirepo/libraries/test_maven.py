"""Which jars a Maven or Gradle project has, and how their sources are read."""

import io
import zipfile

import pytest

from symscout import (
    GetDefinition,
    GetFileContent,
    ListLibraries,
    SearchSymbols,
    SearchText,
    SymscoutError,
)
from symscout.indexer.reading import SkippedFileError
from symscout.multirepo.libraries.archives import ArchiveSource
from tests.support import ON_WINDOWS, Project

CLIENT = "web/Client.java"
WEB = {CLIENT: "package web;\npublic class Client { public static void get() {} }\n"}
APP = "import web.Client;\nclass App { void run() { Client.get(); } }\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return data.getvalue()


def coordinates(written):
    tags = zip(("groupId", "artifactId", "version"), written.split(":"), strict=False)
    return "".join(f"<{tag}>{text}</{tag}>" for tag, text in tags)


def needs(*dependencies):
    """Each is its coordinates, and perhaps a space and more elements."""
    parts = (each.partition(" ") for each in dependencies)
    listed = "".join(f"<dependency>{coordinates(a)}{more}</dependency>" for a, _, more in parts)
    return f"<dependencies>{listed}</dependencies>"


def manages(*dependencies):
    return f"<dependencyManagement>{needs(*dependencies)}</dependencyManagement>"


def pom(artifact, *parts):
    start = '<project xmlns="http://maven.apache.org/POM/4.0.0">'
    return f"{start}{coordinates(artifact)}{''.join(parts)}</project>"


@pytest.fixture
def publish(tmp_path):
    def write(artifact, *parts, sources=None, classes=(), tool="maven"):
        group, name, version = artifact.split(":")
        files = {".pom": pom(artifact, *parts)}
        if classes is not None:
            files[".jar"] = zipped(dict.fromkeys(classes, ""))
        if sources:
            files["-sources.jar"] = sources if isinstance(sources, bytes) else zipped(sources)
        for ending, content in files.items():
            folder = f".m2/repository/{group.replace('.', '/')}/{name}/{version}"
            if tool == "gradle":
                folder = (
                    f".gradle/caches/modules-2/files-2.1/{group}/{name}/{version}/{len(ending)}"
                )
            Project(tmp_path / "user").write({f"{folder}/{name}-{version}{ending}": content})

    return write


def labels(project):
    return {f"{row.name}@{row.version}" for row in project.run(ListLibraries()).libraries}


def target(project, site="App.java:2", name="get"):
    return project.run(GetDefinition(symbol=site, name=name)).symbol.id


def test_versions_come_from_parents_properties_and_bills_of_materials(project, publish):
    publish("x:bom:1", manages("x:web:${project.version}", "x:log:1"), classes=None)
    managed = manages("x:bom:1 <scope>import</scope>", "x:log:${log.version}")
    publish("x:parent:1", "<properties><log.version>2</log.version></properties>", managed)
    unneeded = "x:junit:1 <scope>test</scope>", "x:extra:1 <optional>true</optional>", "x:old:1"
    publish("x:web:1", needs("x:log:1", "x:io:1", "x:json:[1,2)", *unneeded), sources=WEB)
    publish("x:io:2", needs("x:web:2"))
    for each in [
        "log:1",
        "log:2",
        "log:3",
        "io:1",
        "web:2",
        "json:1.9",
        "json:1.10",
        "json:2",
        "junit:1",
        "extra:1",
        "old:1",
    ]:
        publish(f"x:{each}")
    excluding = f"<exclusions><exclusion>{coordinates('x:old')}</exclusion></exclusions>"
    parts = (
        f"<parent>{coordinates('x:parent:1')}</parent>",
        "<properties><log.version>3</log.version></properties>",
        needs(f"x:web {excluding}", "x:io:2"),
    )
    project.write({"pom.xml": pom("x:app", *parts), "App.java": APP})
    assert labels(project) == {"web@1", "log@3", "io@2", "json@1.10"}
    assert target(project) == f"web@1/{CLIENT}::Client.get"


def test_each_module_has_its_own_version(project, publish):
    for version in "12":
        publish(f"x:web:{version}", sources=WEB)
        manifest = pom(f"x:app{version}:0", needs(f"x:web:{version}"))
        project.write({f"m{version}/pom.xml": manifest, f"m{version}/App.java": APP})
    project.write({"m3/pom.xml": pom("x:app3:0", needs("x:app2:0")), "m3/App.java": APP})
    found = [target(project, f"m{module}/App.java:2").partition("/")[0] for module in "123"]
    assert found == ["web@1", "web@2", "web@2"]


GRADLE_BUILDS = {
    "variable": {"build.gradle": 'api "x:web:$webVersion"', "gradle.properties": "webVersion=2"},
    "highest": {"build.gradle.kts": 'api("x:web:1")\napi("x:starter:1")'},
    "lock": {"build.gradle": "api 'x:web:+'", "gradle.lockfile": "x:web:2=compileClasspath"},
    "boot": {"build.gradle": "plugins { id 'org.springframework.boot' version '3' }\napi 'x:web'"},
    "catalog": {
        "build.gradle.kts": "dependencies { api(libs.web.core) }",
        "gradle/libs.versions.toml": '[versions]\nw = "2"\n[libraries]\nunused = "x:web:3"\n'
        'web-core = { module = "x:web", version.ref = "w" }',
    },
}


@pytest.mark.parametrize("build", GRADLE_BUILDS)
def test_gradle_chooses_a_version(project, publish, build):
    for version in "123":
        publish(f"x:web:{version}", sources=WEB, tool="gradle")
    publish("x:starter:1", needs("x:web:2"), classes=None, tool="gradle")
    boot = "org.springframework.boot:spring-boot-dependencies:3"
    publish(boot, manages("x:web:2"), classes=None, tool="gradle")
    assert labels(project.write(GRADLE_BUILDS[build] | {"App.java": APP})) == {"web@2"}


def test_kotlin_declares_many_names_in_a_file(project, publish):
    text = (
        "package web.http\nclass Call {\n  fun get() {}\n}\nfun <T> open(url: T): Call = Call()\n"
    )
    publish("x:web:1", sources={"commonMain/Calls.kt": text})
    app = "import web.http.open\nfun run() = open(1).get()\n"
    project.write({"pom.xml": pom("x:app:0", needs("x:web:1")), "App.kt": app})
    assert target(project, "App.kt:2") == "web@1/commonMain/Calls.kt::Call.get"


def test_java_lang_needs_no_import(project, tmp_path, monkeypatch):
    classes = {
        "Object": "public int hashCode() {}",
        "String": "public String trim() {} public static String valueOf(int i) {}",
    }
    sources = {
        f"java.base/java/lang/{name}.java": f"package java.lang; public class {name} {{ {body} }}"
        for name, body in classes.items()
    }
    jdk = {"release": 'JAVA_VERSION="21.0.1"', "lib/src.zip": zipped(sources)}
    monkeypatch.setenv("JAVA_HOME", str(Project(tmp_path / "jdk").write(jdk).root))
    project.write("""
        #- App.java
        class App {
          void run() { String.valueOf(1).trim(); "a".hashCode(); }
        }
    """)
    found = [target(project, name=name) for name in ("valueOf", "trim", "hashCode")]
    assert [each.removeprefix("jdk@21.0.1/java.base/java/lang/") for each in found] == [
        "String.java::String.valueOf",
        "String.java::String.trim",
        "Object.java::Object.hashCode",
    ]


def test_missing_sources_are_explained_and_noticed_when_they_come(project, publish):
    project.write({"pom.xml": pom("web:app:0", needs("web:web:1")), "App.java": APP})

    def hint():
        with pytest.raises(SymscoutError) as raised:
            target(project)
        return raised.value.hint

    assert "No dependency is downloaded" in hint()
    publish("web:web:1", classes=["web/Client.class"])
    assert "web@1 has no source jar. `mvn dependency:sources`" in hint()
    publish("web:web:1", classes=["web/Client.class"], sources=b"PK")
    assert "web@1 has a damaged source jar" in hint()
    publish("web:web:1", sources=WEB)
    assert target(project) == f"web@1/{CLIENT}::Client.get"


def test_a_manifest_cannot_climb_loop_or_swell(project, publish, tmp_path):
    publish("x:loop:1", f"<parent>{coordinates('x:loop:1')}</parent>", needs("x:loop:1"))
    Project(tmp_path / "private/web/1").write({"web-1-sources.jar": zipped(WEB)})
    wanted = needs(f"{tmp_path}/private:web:1", "../../../private:web:1", "x:loop:1", "x:y:${a}")
    manifest = pom("x:app:0", "<properties><a>${a}${a}${a}${a}</a></properties>", wanted)
    assert labels(project.write({"pom.xml": manifest, "App.java": APP})) == {"loop@1"}


def test_a_jar_exposes_only_plain_source(project, publish):
    publish("x:web:1", sources=WEB | {"db.properties": "password=1"})
    project.write({"pom.xml": pom("x:app:0", needs("x:web:1")), "App.java": APP})
    with pytest.raises(SymscoutError):
        project.run(GetFileContent(path="web@1/db.properties"))


def test_odd_and_huge_members_are_not_read(tmp_path):
    odd = dict.fromkeys(("../Up.java", "/Root.java", "a\\B.java", "C:D.java"), "")
    (tmp_path / "a.jar").write_bytes(zipped(WEB | odd | {"Huge.java": " " * 100_000}))
    source = ArchiveSource(tmp_path / "a.jar", lambda _: True)
    # On Windows, `zipfile` has written the backslash as a slash.
    assert source.paths() == ["Huge.java", *["a/B.java"] * ON_WINDOWS, CLIENT]
    assert source.read(CLIENT, 1000).decode() == WEB[CLIENT]
    with pytest.raises(SkippedFileError, match="larger than"):
        source.read("Huge.java", 1000)


@pytest.mark.parametrize("name", ["org.acme:http", "web.Client"])
def test_a_jar_is_searched_by_its_coordinates_or_one_of_its_classes(project, publish, name):
    publish("org.acme:http:1.0", sources=WEB, classes=["web/Client.class"])
    project.write({"pom.xml": pom("a:app:1", needs("org.acme:http:1.0")), "App.java": APP})
    (symbol,) = project.run(SearchSymbols(query="get", library=[name])).symbols
    assert symbol.id == f"http@1.0/{CLIENT}::Client.get"


def test_artifacts_of_one_name_in_two_groups_are_not_missing(project, publish):
    for group in "one", "two":
        publish(f"{group}:web:1", sources={f"{group}/Client.java": "class Client {}"})
    wanted = needs("one:web:1", "two:web:1", "one:absent:1")
    project.write({"pom.xml": pom("my:app:1", wanted), "App.java": APP})
    found = project.run(SearchText(query=["class Client"], libraries=True))
    assert (found.total, found.warnings) == (2, ["Not installed, so not searched: one:absent."])
