"""Only the declaration that the labels give counts as right."""

import json

from benchmarks import libraries
from tests.multirepo.libraries.installing import SITE, install


def test_answers_are_counted_as_right_wrong_or_missing(project, tmp_path, monkeypatch, capsys):
    install(project, "web", "1.0", {"web.py": "class Client:\n    def get(self): ...\n"})
    project.write({"app.py": "import web\nweb.Client().get()\nweb.gone()\n"})
    wanted = [[str(project.root / SITE / "web.py"), 2]]
    sites = [
        {"path": "app.py", "line": line, "column": column, "name": "get", "wanted": wanted}
        for line, column in [(2, 14), (2, 5), (3, 5)]
    ]
    labels = tmp_path / "labels.jsonl"
    labels.write_text("\n".join(map(json.dumps, sites)))
    monkeypatch.setattr("sys.argv", ["", "--repo", str(project.root), "--labels", str(labels)])
    libraries.main()
    cells = capsys.readouterr().out.splitlines()[2].replace(" ", "")
    assert cells == "|libraries|3|1|1|1|33%|"
