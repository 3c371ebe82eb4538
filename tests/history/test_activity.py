"""Commit counts and latest commits, on real repositories."""

from symscout.history.activity import commit_count, commit_counts, latest_commits

BODY = "".join(f"line {number}\n" for number in range(20))


def test_counts_follow_a_rename_and_see_a_new_commit(project):
    project.write({"a.txt": BODY, "other.txt": "x"}).commit()
    assert commit_count(project.root, "a.txt", 30) == 1
    project.git("mv", "a.txt", "b [1].txt")
    project.commit().write({"a.txt": "a stranger", "b [1].txt": BODY + "more\n"}).commit()

    assert commit_counts(project.root, 30, str) == {"b [1].txt": 3, "a.txt": 1, "other.txt": 1}
    latest = latest_commits(project.root, "b [1].txt", 5)
    assert [c.hash for c in latest] == project.git("rev-list", "HEAD").decode().split()
    assert (latest[0].author, latest[0].subject) == ("test", "change")


def test_without_history_there_is_no_count(project):
    assert commit_count(project.root, "a.txt", 30) is None
    project.git("init", "-q")
    assert commit_count(project.root, "a.txt", 30) is None
    assert latest_commits(project.root, "a.txt") == []
