"""No operation takes a path that could leave the repository, or a ref that git would obey."""

import pytest

from symscout.operations.framework.registry import all_operations
from tests.cli.test_agreement import MORE_FILES, SAMPLES
from tests.operations.shop import FILES, failure
from tests.support import Project


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("confined")
    (folder / "outside.py").write_text("def secret(): ...\n")
    with Project(folder / "shop") as project:
        project.write(FILES).write(MORE_FILES).commit()
        settings = {"home": folder / "data", "repo_roots": [project.root], "learning_enabled": True}
        yield project.open(**settings)


def arguments_named(*names):
    pairs = [
        (o, name) for o in all_operations() for name in names if name in o.request.model_fields
    ]
    ids = [f"{operation.command}-{name}" for operation, name in pairs]
    return pytest.mark.parametrize(("operation", "name"), pairs, ids=ids)


def refusal(repo, operation, name, value):
    error = failure(repo.run, operation.request(**SAMPLES[operation.name] | {name: value}))
    assert error.code == "invalid_argument"
    return error.message


@arguments_named("path", "paths", "focus")
def test_a_path_stays_inside(repo, operation, name):
    for path in ("../outside.py", "billing/../../outside.py", str(repo.path.parent / "outside.py")):
        assert "is outside the repository" in refusal(repo, operation, name, path)


@arguments_named("ref", "since")
def test_a_ref_is_never_a_flag(repo, operation, name):
    for ref in ("--output=written", "HEAD..--output=written", "--output=written^!"):
        assert "starts with '-'" in refusal(repo, operation, name, ref)
