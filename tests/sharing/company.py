"""Several small repositories on different subjects, all published to one store."""

import shutil

import symscout as s
from tests.sharing.team import Team, head_of
from tests.support import Project

SECRET = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
REPOSITORIES = {
    "billing": {
        "billing/refunds.py": (
            f'TOKEN = "{SECRET}"\n\n'
            "def issue_refund(invoice):\n"
            '    """Pay a customer back for an invoice."""\n'
            "    return invoice.total\n"
        ),
        "billing/disputes.py": (
            "from billing.refunds import issue_refund\n\n"
            "def settle_dispute(invoice):\n    return issue_refund(invoice)\n"
        ),
    },
    "mailer": {"send.py": 'def deliver_email(message):\n    """Send mail by SMTP."""\n'},
    "maps": {
        "routing/path.go": (
            "package routing\n\n// ShortestPath finds the quickest road between two cities.\n"
            "func ShortestPath() {}\n\ntype Road struct{}\n"
        )
    },
    "chess": {"board.py": 'def is_checkmate(board):\n    """Whether the king is lost."""\n'},
    "weather": {"rain.py": 'def forecast_rain(clouds):\n    """Predict storms."""\n'},
    # Its name is that of a folder beside each copy.
    "index": {
        ".gitignore": "*.inc\n",
        ".symscout.toml": '[languages]\n".inc" = "python"\n',
        "books.inc": 'def catalogue_book(title):\n    """Shelve a novel."""\n',
    },
}


class Company(Team):
    def __init__(self, folder, store=None):
        super().__init__(folder, store)
        self.projects = {}

    def add(self, name, files, folder=None):
        project = self.projects[folder or name] = Project(self.folder / (folder or name))
        project.write(files).git("init", "-q", "-b", "main")
        project.git("add", "--all", "--force")
        self.publish(project.commit().root, name=name)
        return project

    def add_all(self):
        for name, files in REPOSITORIES.items():
            self.add(name, files)
        return self

    def copied_to(self, folder):
        """For a test that changes the store or a repository."""
        shutil.copytree(self.folder, folder)
        copy = Company(folder)
        copy.projects = {name: Project(folder / name) for name in self.projects}
        return copy

    def label(self, name):
        return f"{name}@{head_of(self.projects[name])[:12]}"

    def user(self, project, **settings):
        """A handle on an unrelated repository, for someone who has this store."""
        own = {"shared_index": str(self.store), "embeddings_backend": "static"}
        return project.write({"notes.py": "def jot(): ...\n"}).open(**own | settings)


def search(repo, query, **arguments):
    return repo.run(s.SearchAcrossRepos(query=query, **arguments))


def names_in(result):
    """Of the published repositories that were searched."""
    return {label.partition("@")[0] for label in result.searched if "@" in label}


def fetched(home):
    return {path.parent.name.partition("-")[0] for path in home.glob("published/*/intact")}
