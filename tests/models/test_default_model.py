"""Getting the default transformer: once, checked, and without nagging when it cannot be had."""

import os
import shutil

import pytest

from symscout import GetIndexStats, RefreshIndex, SearchCode
from symscout.models import default_model, hub
from tests.models.local_hub import local_hub  # noqa: F401

QUERY = SearchCode(query="too many requests")
CODE = {"a.py": "class Throttle:\n    'Slow down a caller who sends too many requests.'\n"}


@pytest.fixture
def served(local_hub, model_folder, project):  # noqa: F811
    project.write(CODE)
    folder = local_hub.root / default_model.HUB_NAME
    folder.mkdir(parents=True)
    for name in default_model.SHA256:
        (folder / name).symlink_to(model_folder / name)
    local_hub.folder = folder
    return local_hub


def model_of(repo):
    return repo.run(GetIndexStats()).model


def test_it_is_downloaded_once_for_a_question_and_never_for_a_name(project, served):
    repo = project.open(model_downloads=True)
    assert repo.run(SearchCode(query="Throttle")).warnings == []
    assert (model_of(repo), served.requests) == ("symscout-static-256", [])

    (notice,) = repo.run(QUERY).warnings
    assert notice.startswith(f"Downloading {default_model.NAME} (62 MB)")
    assert all(default_model.REVISION in each for each in served.requests if "resolve" in each)
    served.requests.clear()
    assert (repo.run(QUERY).warnings, model_of(repo)) == ([], default_model.NAME)
    assert served.requests == []


@pytest.mark.parametrize("fault", ["withheld", "cut", "corrupt"])
def test_a_bad_download_costs_one_warning_and_is_tried_again(
    project, served, tmp_path, fault, monkeypatch
):
    # The hub's library pauses before it asks for the rest of a file.
    monkeypatch.setattr("huggingface_hub.file_download.time.sleep", lambda _: None)
    config = served.folder / "config.json"
    whole = config.read_bytes()
    config.unlink()
    config.write_bytes(whole + b" " * (fault == "corrupt"))
    served.withheld, served.cut = (
        {config.name} if fault == f else set() for f in ("withheld", "cut")
    )
    repo = project.open(model_downloads=True)

    failures = [each for each in repo.run(QUERY).warnings if "bundled table" in each]
    assert len(failures) == 1
    served.requests.clear()
    assert (repo.run(QUERY).warnings, served.requests) == ([], [])

    (log,) = (tmp_path / "data" / "models").glob("*.failures")
    os.utime(log, (0, 0))
    assert not [each for each in repo.run(QUERY).warnings if "bundled table" in each]
    assert len(default_model.failures(log.parent)) == 2

    served.withheld = served.cut = set()
    config.write_bytes(whole)
    repo.run(RefreshIndex(wait=True))
    assert (model_of(repo), log.exists()) == (default_model.NAME, False)


@pytest.mark.parametrize("variable", ["SYMSCOUT_MODEL_DOWNLOADS=0", "HF_HUB_OFFLINE=1"])
def test_with_downloads_off_nothing_is_asked_or_said(project, served, monkeypatch, variable):
    monkeypatch.delenv("SYMSCOUT_MODEL_DOWNLOADS")
    monkeypatch.setenv(*variable.split("="))
    assert project.run(RefreshIndex(wait=True)).warnings == []
    assert project.run(QUERY).warnings == []
    assert served.requests == []


def test_doctor_says_what_is_missing(project):
    report = project.write(CODE).cli("doctor").stdout
    assert f"{default_model.NAME} is missing" in report
    assert f"symscout models download {default_model.NAME}" in report


def test_a_folder_must_hold_the_very_files(project, model_folder, tmp_path):
    copy = tmp_path / "copy"
    shutil.copytree(model_folder, copy, copy_function=os.symlink)
    (copy / "tokenizer.json").unlink()
    (copy / "tokenizer.json").write_text("{}")
    found = project.write(CODE).open(default_model_folder=copy).run(SearchCode(query="slow caller"))
    assert "tokenizer.json is missing, or is another file" in found.warnings[0]
    assert found.hits[0].name == "Throttle"


def test_a_model_comes_with_its_chat_template():
    files = ["model.safetensors", "chat_template.jinja", "modeling.py"]
    assert hub.wanted_files("a/b", files) == files[:2]
