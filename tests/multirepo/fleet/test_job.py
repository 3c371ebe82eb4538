"""What a worker takes from the command, and what it checks before it works."""

import pickle
from dataclasses import replace

import pytest

from symscout import SymscoutError
from symscout.core.deadline import Deadline
from symscout.core.preferences import Preferences
from symscout.multirepo.fleet.job import Job
from symscout.sharing.object_store import ObjectStore


@pytest.fixture
def job(tmp_path):
    variables = {"AWS_REGION": "eu-west-1", "AWS_SECRET_ACCESS_KEY": "hunter22"}
    own = {"home": tmp_path / "laptop", "exclude_patterns": ["private/"], "workers": 8}
    settings = Preferences(own, variables).settings(None)
    store = ObjectStore(str(tmp_path / "store"), settings, Deadline())
    return Job.of(store, "runs/1", settings, is_local=False)


def test_a_worker_gets_what_decides_the_index_and_no_credential(job, tmp_path, monkeypatch):
    monkeypatch.delenv("AWS_REGION", raising=False)
    settings = job.settings()
    assert (settings.exclude_patterns, settings.workers) == (["private/"], 1)
    assert (settings.home, settings.aws_variables["AWS_REGION"]) == (tmp_path / "data", "eu-west-1")
    assert b"hunter22" not in pickle.dumps(job)


def test_a_worker_with_another_extractor_names_both(job):
    with pytest.raises(SymscoutError, match=r"has symscout .*, but this is symscout 0 \(x\)"):
        replace(job, version="symscout 0 (x)").settings()


def test_a_worker_does_not_publish_to_a_folder_that_only_it_sees(job):
    with pytest.raises(SymscoutError, match="another store"), job.store(job.settings()):
        pass
