"""Each test has a repository of its own, and an empty store."""

import pytest

from symscout.multirepo.published import directory
from tests.sharing.company import Company
from tests.sharing.team import SHOP, Team


@pytest.fixture
def team(tmp_path):
    team = Team(tmp_path)
    team.origin.write(SHOP).commit()
    return team


@pytest.fixture(scope="session")
def company(tmp_path_factory):
    """No test may change it."""
    return Company(tmp_path_factory.mktemp("company")).add_all()


@pytest.fixture
def own_company(company, tmp_path):
    return company.copied_to(tmp_path / "company")


@pytest.fixture
def always_listed(monkeypatch):
    """Each request asks the store what it has, as if a minute had passed."""
    monkeypatch.setattr(directory, "FRESH_SECONDS", 0)
