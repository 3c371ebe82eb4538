"""Where a command runs: in its own process, or in the daemon for a client."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from symscout.cli.arguments import Options
from symscout.cli.output import Output
from symscout.client.commands import NoAnswerError
from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError
from symscout.core.folders import real_path
from symscout.core.preferences import Preferences
from symscout.indexer.progress import Listener
from symscout.languages.ecosystems import ecosystem_of
from symscout.multirepo.request_scope import RequestScope
from symscout.multirepo.request_summary import RequestSummary
from symscout.operations.framework.dispatch import plain_envelope
from symscout.operations.framework.published_dispatch import is_published_name
from symscout.operations.framework.text import Line
from symscout.workspace.location import check_root, find_root
from symscout.workspace.repository_cache import RepositoryCache


@dataclass(frozen=True)
class Session:
    output: Output
    folder: str
    environment: Mapping[str, str]
    repository_cache: RepositoryCache
    listener: Listener
    # In the daemon: its port, and a deadline that is cancelled if the client goes away.
    daemon_port: int | None = None
    within: Deadline | None = None
    summary: RequestSummary = field(default_factory=RequestSummary)
    # In its own process: how a first try in the daemon ended, if that may have had an effect.
    unanswered: NoAnswerError | None = None

    def preferences(self, options: Options) -> Preferences:
        return Preferences(options.settings, self.environment)

    def scope(self, options: Options) -> RequestScope:
        deadline = Deadline(options.timeout, self.within)
        return RequestScope(
            self.repository_cache,
            self.preferences(options),
            deadline,
            self.listener,
            folder=self._real_folder(),
            summary=self.summary,
        )

    def _real_folder(self) -> Path | None:
        # It may have been deleted.
        with suppress(OSError):
            return real_path(self.folder)
        return None

    def root(self, options: Options) -> Path:
        return find_root(options.repo, self.folder)

    def published(self, options: Options) -> str | None:
        """The published commit that `--repo` names, unless a folder has that name."""
        if options.repo is None or os.path.isdir(os.path.join(self.folder, options.repo)):
            return None
        return options.repo if is_published_name(self.scope(options), options.repo) else None

    def project(self, options: Options) -> Path | None:
        """The repository around the current folder, unless that is just some folder."""
        with suppress(SymscoutError):
            check_root(root := self.root(options), self.preferences(options).settings(None))
            if (root / ".git").exists() or any(map(ecosystem_of, os.listdir(root))):
                return root
        return None

    def reply(self, options: Options, command: str, result: object, lines: Iterable[Line]) -> int:
        """Print the result of a command that is not an operation."""
        if options.json:
            self.output.json(plain_envelope(command, result))
        else:
            self.output.lines(lines)
        return 0
