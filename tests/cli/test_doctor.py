"""`doctor` names each fault with its fix, and changes nothing."""

import pytest

from symscout.client import hook_log
from symscout.client.hook_log import Verdict
from tests.server.daemons import Daemon
from tests.system.sharing import share


@pytest.fixture
def doctor(project, tmp_path):
    project.write({"app.py": "def main(): ...\n"})

    def run(**env):
        user = Daemon(tmp_path / "data", embeddings_backend="none")
        result = user.envelope("doctor", cwd=project.root, env=env)["result"]
        return result["healthy"], {row["check"]: row for row in result["findings"]}

    return run


def test_a_new_installation_is_healthy_and_stays_untouched(doctor, tmp_path):
    _, found = doctor()
    # The packages are those of whatever environment runs the tests.
    assert {row["status"] for name, row in found.items() if name != "python"} == {"ok", "note"}
    assert "not indexed yet" in found["index"]["detail"]
    assert not (tmp_path / "data").exists()


def test_a_bad_setting_is_named_and_the_other_checks_go_on(doctor):
    healthy, found = doctor(SYMSCOUT_PORT="many")
    assert (healthy, found["settings"]["status"]) == (False, "problem")
    assert "'many' for 'port'" in found["settings"]["detail"]
    assert found["git"]["status"] == "ok"


def test_a_data_folder_that_others_can_read_gets_a_warning(doctor, tmp_path):
    (folder := tmp_path / "data" / "daemon").mkdir(parents=True)
    share(folder.parent)
    share(folder)
    (finding,) = (row for row in doctor()[1].values() if "others can read" in row["detail"])
    assert (finding["status"], str(folder) in finding["fix"]) == ("warning", True)


def test_a_damaged_index_is_a_problem_with_a_fix(doctor, project, tmp_path):
    Daemon(tmp_path / "data", embeddings_backend="none", daemon=0).inline("index", cwd=project.root)
    assert "1 file, 1 symbol" in doctor()[1]["index"]["detail"]
    (database,) = (tmp_path / "data").rglob("index.sqlite")
    database.write_bytes(b"not a database" * 100)
    healthy, found = doctor()
    assert (healthy, found["index"]["fix"]) == (False, "Run `symscout index --full`.")


@pytest.mark.parametrize(("count", "status"), [(1, "note"), (5, "warning")])
def test_hooks_that_give_up_often_get_a_warning(doctor, count, status):
    for verdict in [Verdict.ANSWERED] * 5 + [Verdict.LATE] * count:
        hook_log.add("prompt", verdict, 0.1)
    last = doctor()[1]["hooks"]
    assert last["status"] == status
    assert last["detail"] == f"{count} gave up: the daemon did not answer in time (late)"
