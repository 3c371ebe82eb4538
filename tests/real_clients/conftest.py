"""The real agents, run with a scratch home, a bare environment and no network but loopback."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.real_clients.stub_model import running_model
from tests.server.mcp_clients import over_http

# No install script is run, so two are taken from the packages that hold their binaries.
PROGRAMS = {
    "claude": "@anthropic-ai/claude-code-linux-*/claude",
    "codex": ".bin/codex",
    "gemini": ".bin/gemini",
    "opencode": "opencode-linux-*/bin/opencode",
}
QUIET = {
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "OPENCODE_DISABLE_MODELS_FETCH": "1",
    "OPENCODE_DISABLE_AUTOUPDATE": "1",
    # OpenCode would wait to install its plugins' package.
    "npm_config_offline": "true",
}


class Desk:
    """A user's home and project, and the programs that they run there."""

    def __init__(self, home, project, daemon, model):
        self.home, self.project, self.daemon, self.model = home, project, daemon, model
        folders = Path(sys.executable).parent, Path(shutil.which("node")).parent, os.defpath
        self.environment = QUIET | {
            "HOME": str(home),
            "PATH": os.pathsep.join(map(str, folders)),
            "SYMSCOUT_HOME": str(daemon.home),
            "SYMSCOUT_EMBEDDINGS_BACKEND": "none",
        }

    def write_home(self, name, content):
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_text(content if isinstance(content, str) else json.dumps(content))

    def start(self, program, *words, **options):
        if program in PROGRAMS:
            program = min(Path(os.environ["CLIENT_PACKAGES"]).glob(PROGRAMS[program]))
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True} | options
        return subprocess.Popen(
            [program, *words], env=self.environment, cwd=self.project.root, **options
        )

    def run(self, *words):
        with self.start(*words, stderr=subprocess.STDOUT) as process:
            try:
                output = process.communicate(timeout=150)[0]
            finally:
                process.kill()
        assert process.returncode == 0, output
        return output

    def set_up(self, client, transport, *flags):
        self.run("symscout", "install-agent", client, *flags)
        if transport == "http":
            self.run("symscout", "migrate", client)
            self.environment["MCP_SYMSCOUT_TOKEN"] = self.daemon.token


@pytest.fixture(scope="session", autouse=True)
def _without_network():
    if [name for name, each in psutil.net_if_stats().items() if each.isup] != ["lo"]:
        pytest.exit("Run these with `make test-clients`, which leaves them only loopback.", 1)


@pytest.fixture
def desk(tmp_path, project, daemon):
    project.write({"tax.py": "def tax_rate(country):\n    return len(country)\n"})
    project.git("init")
    # A client does not wait long for a server, and the daemon may have started just now.
    with over_http(daemon) as agent:
        agent.list_tools()
    with running_model() as model:
        yield Desk(tmp_path / "user", project, daemon, model)
    # A server that was not told of our data folder would have made the usual one.
    assert not (tmp_path / "user/.local/share/symscout").exists()
