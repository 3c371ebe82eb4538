"""The folder that an MCP client's root names."""

import pytest

from symscout.system.paths import path_on_host
from tests.support import ON_WINDOWS


@pytest.mark.parametrize(
    ("host", "path", "on_windows", "elsewhere"),
    [
        ("", "/c:/my code", r"c:\my code", "/c:/my code"),
        ("localhost", "/C:/code", r"C:\code", "/C:/code"),
        ("server", "/share/code", r"\\server\share\code", None),
    ],
)
def test_an_address_gives_the_systems_own_path(host, path, on_windows, elsewhere):
    assert path_on_host(host, path) == (on_windows if ON_WINDOWS else elsewhere)
