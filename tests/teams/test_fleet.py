"""`symscout fleet index` on a cluster of two nodes, which publishes to S3."""

import json
import os
from unittest.mock import patch

import pytest

from tests.sharing.team import head_of
from tests.support import Project
from tests.teams.ray_cluster import running_ray_cluster
from tests.teams.small_model import write_small_model
from tests.teams.stores import contents, finished, run, started, wait_for

# Enough for several tasks, and for a GPU to be worth its start.
FUNCTIONS = 2100


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = write_small_model(tmp_path_factory.mktemp("model"))
    return {"SYMSCOUT_EMBEDDINGS_BACKEND": "onnx", "SYMSCOUT_EMBEDDINGS_MODEL": str(folder)}


@pytest.fixture(scope="module")
def large(tmp_path_factory, model):
    """With `expected`, which is what `symscout publish` makes of it."""
    folder = tmp_path_factory.mktemp("large")
    source = "".join(f"def step_{n}(): return step_{n // 2}()\n" for n in range(FUNCTIONS))
    own = {"PATH": os.environ["PATH"], "HOME": str(folder), "GIT_CONFIG_NOSYSTEM": "1"}
    with patch.dict(os.environ, own | model, clear=True):
        large = Project(folder / "large").write({"steps.py": source}).commit()
        done = run("publish", "--repo", large.root, "--to", folder / "store")
        assert done.returncode == 0, done
        large.expected = contents(folder / "store")
    assert len(large.expected[head_of(large)]["chosen"]) >= FUNCTIONS
    return large


@pytest.fixture(scope="module")
def cluster(s3_server):
    # The nodes have their own credentials. Only the command knows the endpoint.
    keys = {name: value for name, value in s3_server.variables.items() if "KEY" in name}
    with running_ray_cluster(keys | {"AWS_EC2_METADATA_DISABLED": "true"}) as cluster:
        cluster.second = cluster.add_node()
        yield cluster


@pytest.fixture
def index(cluster, model, s3, tmp_path, monkeypatch):
    """Gives the command line that indexes some repositories."""
    for name, value in model.items():
        monkeypatch.setenv(name, value)

    def words(*lines):
        (tmp_path / "repos.txt").write_text("".join(f"{line}\n" for line in lines))
        places = "--repos", tmp_path / "repos.txt", "--to", s3, "--ray", cluster.address
        return "fleet", "index", *places

    return words


def test_a_list_is_published_once_and_its_failures_are_told(
    index, cluster, large, project, s3, s3_server
):
    project.write({"cart.py": "def total(): ..."}).commit()
    refusing = f"127.0.0.1:{s3_server.port}/private.git"
    words = index(large.root, "project/", "missing", f"http://me:hunter22@{refusing}")
    done = run(*words)
    assert done.returncode == 1, done
    summary, _, heading, missing, private = done.stdout.splitlines()
    assert summary == f"2 published to {s3}, 0 already there, 2 failed."
    assert heading.split(maxsplit=1) == ["repository", "why it failed"]
    assert "missing" in missing.partition("There is no such folder")[0]
    assert private.startswith(f"http://{refusing} ")
    assert "[4/4] " in done.stderr
    assert "hunter22" not in done.stdout + done.stderr
    published = contents(s3)
    assert len(published.pop(head_of(project))["source"]) == 1
    assert published == large.expected

    objects = s3_server.objects(s3)
    result = json.loads(run(*words, "--json").stdout)["result"]
    statuses = [(row["name"], row["status"]) for row in result["repositories"]]
    assert statuses[:3] == [("large", "skipped"), ("project", "skipped"), ("missing", "failed")]
    assert cluster.attempts("index_repository") == []
    assert s3_server.objects(s3) == objects


def test_killed_workers_and_a_lost_node_lose_nothing(index, cluster, large, s3):
    with started(*index(large.root)) as command:
        wait_for(lambda: cluster.workers_at("embed"), command)
        cluster.workers_at("index_repository")[0].kill()
        assert contents(s3) == {}

        wait_for(lambda: len(cluster.attempts("index_repository")) == 2, command)
        wait_for(lambda: cluster.workers_at("embed", cluster.second), command)
        cluster.lose(cluster.second)
        cluster.second = cluster.add_node()
        done = finished(command)
    assert done.returncode == 0, done
    assert contents(s3) == large.expected


def test_embedding_goes_to_a_gpu_and_over_all_cores_if_that_fails(index, cluster, large, s3):
    # Ray takes a node's word for its GPUs, and no machine has one of this number.
    node = cluster.add_node({"CUDA_VISIBLE_DEVICES": "99"}, num_cpus=0, num_gpus=1)
    try:
        done = run(*index(large.root))
        attempts = cluster.attempts("embed")
    finally:
        cluster.lose(node)
    assert [place for place, resources in attempts if "GPU" in resources] == [node.node_id]
    on_cores = {place for place, resources in attempts if "CPU" in resources}
    assert on_cores == {cluster.head.node_id, cluster.second.node_id}
    assert "warning: large: Cores did the work of a GPU." in done.stderr
    assert "PyTorch" in done.stderr
    assert contents(s3) == large.expected


def test_a_node_with_another_release_is_named_before_any_work(index, cluster, large, s3, tmp_path):
    Project(tmp_path / "old").write({"symscout/__init__.py": "__version__ = '0.0.1'"})
    node = cluster.add_node({"PYTHONPATH": str(tmp_path / "old")})
    try:
        done = run(*index(large.root))
    finally:
        cluster.lose(node)
    assert done.returncode == 4
    assert "(127.0.0.1) cannot take part. It has symscout 0.0.1, but this is " in done.stderr
    assert contents(s3) == {}
