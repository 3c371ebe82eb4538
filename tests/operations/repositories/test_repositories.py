"""The list of registered repositories."""

from symscout import GetIndexStats, ListRepos


def test_the_time_of_an_update_tells_it_from_one_in_the_same_second(project):
    # The dashboard draws a page again when this time changes.
    project.write({"a.py": "x = 1\n"}).cli("index", "--no-daemon")
    times = []
    for number in range(4):
        stats = project.write({"a.py": "x = 1\n" * (number + 2)}).run(GetIndexStats())
        (listed,) = project.run(ListRepos()).repos
        assert listed.updated_at == stats.updated_at
        times.append(listed.updated_at)
    assert times == sorted(set(times))
