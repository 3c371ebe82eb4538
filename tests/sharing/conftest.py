"""Each test has a repository of its own, and an empty store."""

import pytest

from tests.sharing.team import SHOP, Team


@pytest.fixture
def team(tmp_path):
    team = Team(tmp_path)
    team.origin.write(SHOP).commit()
    return team
