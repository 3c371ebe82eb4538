"""`search-all` over repositories that are published to a real S3-compatible server."""

import symscout as s
from symscout.multirepo.published import directory
from tests.sharing.company import REPOSITORIES, Company, names_in, search


def test_published_repositories_are_searched_and_read(
    s3, s3_server, project, tmp_path, monkeypatch
):
    company = Company(tmp_path / "company", s3)
    for name in ("billing", "chess"):
        company.add(name, REPOSITORIES[name])
    user = company.user(project)
    result = search(user, "pay a customer back", published=1)
    hit = result.hits[0]
    assert (hit.repo, hit.name, result.not_searched) == (
        company.label("billing"),
        "issue_refund",
        1,
    )
    assert "invoice.total" in user.run(s.GetFileContent(path=f"{hit.repo}/{hit.path}")).source

    monkeypatch.setattr(directory, "FRESH_SECONDS", 0)
    with s3_server.paused():
        result = search(company.user(project, shared_index_timeout_seconds=1), "issue_refund")
    (warning,) = result.warnings
    assert ("too slow" in warning, names_in(result), result.not_searched) == (True, {"billing"}, 1)
