"""The command line as a client of the daemon."""

import platformdirs
import pytest

from symscout.client.record import daemon_file
from tests.multirepo.libraries.installing import install
from tests.support import Project


@pytest.mark.parametrize(
    "line",
    ["search failed delivery", "read .env", "definition total", "grep qqqq", "grep Größe", "serch"],
)
def test_it_prints_what_it_would_in_its_own_process(daemon, shop_files, line):
    there, here = (
        daemon.inline(*line.split(), flag, cwd=shop_files.root)
        for flag in ("--no-start", "--no-daemon")
    )
    assert (there.returncode, there.stdout) == (here.returncode, here.stdout)
    assert there.stderr == here.stderr


def test_a_warm_command_imports_only_the_client(daemon, shop_files):
    # Measuring coverage would add imports of its own.
    variables = {"PYTHONVERBOSE": "1", "COVERAGE_PROCESS_CONFIG": ""}
    done = daemon.cli("search", "parcel", cwd=shop_files.root, env=variables)
    imported = {
        line.split("'")[1] for line in done.stderr.split("\n") if line.startswith("import '")
    }
    assert "Parcel" in done.stdout
    assert {name for name in imported if name.startswith("symscout.")} == {
        *(f"symscout.cli{end}" for end in ("", ".main", ".progress")),
        *(f"symscout.client{end}" for end in ("", ".commands", ".connection", ".record")),
        "symscout.client.proof",
        *(f"symscout.system{end}" for end in ("", ".console", ".liveness", ".user_folders")),
    }
    assert not imported & {"pydantic", "numpy", "typing", "http.client", "subprocess", "hashlib"}


def test_each_command_has_its_own_folder_and_settings(daemon, project):
    project.write({"src/app.py": "def f(): ...\n", "notes.md": "text\n"}).commit()

    def files(*flags, **env):
        envelope = daemon.envelope("files", *flags, cwd=project.root / "src", env=env)
        return [file["path"] for file in envelope["result"]["files"]]

    assert files() == ["notes.md", "src/app.py"]
    assert files("--repo", ".") == ["app.py"]
    assert files(SYMSCOUT_EXCLUDE_PATTERNS="*.md") == ["src/app.py"]
    assert files() == ["notes.md", "src/app.py"]
    project.write({".symscout.toml": 'index_patterns = ["*.md"]\n'})
    assert files() == ["notes.md"]


def test_a_daemon_that_hangs_holds_up_no_command_beyond_its_timeout(daemon, shop_files):
    (process := daemon.process).suspend()
    try:
        late = daemon.envelope("stats", "--timeout=0.01", cwd=shop_files.root)["error"]
        status = daemon.envelope("status", "--timeout", "0.01")["error"]
    finally:
        process.resume()
    assert (late["code"], late["message"]) == ("timeout", "No answer within 0.01 seconds.")
    assert status["hint"] == "`symscout stop` ends it."


def test_a_mistake_in_the_settings_is_reported_until_it_is_fixed(daemon):
    (file := daemon.home / "config.toml").write_text("port = [")
    try:
        for envelope in (daemon.envelope("repos"), daemon.query("repos")):
            assert str(file) in envelope["error"]["message"]
    finally:
        file.unlink()
    assert daemon.query("repos")["ok"]


def test_the_log_names_a_command_but_not_its_argument(daemon, shop_files):
    daemon.inline("repo-map", "hushed", "--no-start", cwd=shop_files.root)
    log = (daemon.home / "daemon" / "daemon.log").read_text()
    assert ("cli repo-map:" in log, "hushed" in log) == (True, False)


def test_help_is_printed_by_the_client(daemon):
    assert daemon.inline("search", "--help").stdout.startswith("usage: symscout search")


def test_another_port_is_not_served(daemon, shop_files):
    refused = daemon.inline("stats", "--no-start", "--port", "1", cwd=shop_files.root)
    assert (refused.returncode, "on port 1" in refused.stderr) == (3, True)


@pytest.mark.parametrize(
    "variables",
    [
        {},
        *({"XDG_DATA_HOME": folder} for folder in ("/srv/data", "data")),
        *({"WIN_PD_OVERRIDE_LOCAL_APPDATA": folder} for folder in ("D:/data", "data")),
        {"LOCALAPPDATA": "D:/data"},
    ],
)
def test_the_client_finds_the_platforms_data_folder(monkeypatch, variables):
    for name in ("SYMSCOUT_HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    expected = platformdirs.user_data_path("symscout", appauthor=False) / "daemon" / "token"
    assert daemon_file("token") == str(expected)


def test_each_command_has_its_own_libraries(daemon, project, tmp_path):
    project.write({"app.py": "import web\n"}).commit()
    for version in ("1.0", "2.0"):
        with Project(tmp_path / version) as other:
            install(other, "web", version, {"web.py": "def get(): ...\n"})
        variables = {"VIRTUAL_ENV": str(other.root / ".venv")}
        found = daemon.envelope("definition", "web.get", cwd=project.root, env=variables)
        assert found["result"]["symbol"]["id"] == f"web@{version}/web.py::get"
