"""Real servers on loopback, for `make test-teams`. No test may see the user's own accounts."""

import os
import platform
import secrets
import sys

import pytest

from tests.teams.s3_server import BUCKET, running_s3_server

for _name in [name for name in os.environ if name.startswith(("AWS_", "RAY_"))]:
    del os.environ[_name]
# Otherwise the AWS library asks a cloud's metadata address for a region and for credentials.
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"
os.environ["NO_PROXY"] = os.environ["no_proxy"] = "127.0.0.1,localhost"

if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
    # Ray has no wheels for Intel Macs.
    collect_ignore = ["test_fleet.py", "test_local_ray.py"]


@pytest.fixture(scope="session")
def s3_server(tmp_path_factory):
    with running_s3_server(tmp_path_factory.mktemp("s3")) as server:
        yield server


@pytest.fixture
def s3(s3_server, monkeypatch):
    """The URL of an empty store. The usual AWS variables lead to it."""
    for name, value in s3_server.variables.items():
        monkeypatch.setenv(name, value)
    return f"s3://{BUCKET}/{secrets.token_hex(6)}"
