"""What `install-agent` and `migrate` write is enough for a client to get an answer."""

import json
import os
from pathlib import Path

from tests.server.mcp_clients import from_entry


def test_the_entries_reach_the_server(daemon, shop_files, tmp_path):
    # With no symscout on PATH, the entry must find the program by itself.
    env = dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path / "user")) | {"PATH": os.defpath}
    file, flags = Path(env["HOME"], ".cursor/mcp.json"), ("cursor", "--scope", "user")
    for command, key in (("install-agent", "command"), ("migrate", "url")):
        assert daemon.envelope(command, *flags, env=env)["ok"]
        entry = json.loads(file.read_text())["mcpServers"]["symscout"]
        assert key in entry
        with from_entry(entry, daemon.environment | env, [shop_files.root]) as agent:
            assert agent.repository() == shop_files.root.name
