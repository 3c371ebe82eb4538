"""Where each client's block of instructions goes, so that it is loaded and hides no rule.

The answer depends only on the user's files and on which clients have a block, never on the order
in which they were set up.
"""

import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from symscout.agents import guidance
from symscout.agents.clients import CLIENTS
from symscout.agents.drafts import Drafts
from symscout.agents.layout import Layout
from symscout.agents.originals import Originals
from symscout.agents.parts import Part
from symscout.agents.places import Places, Scope
from symscout.agents.rule_parts import LABEL, Guidance, InlineGuidance, ListedFile
from symscout.agents.user_rules import Hidden, UserRules

# OpenCode's fallbacks. Our name in the glob is what lets uninstalling tell it from the user's.
_FALLBACKS = "{CLAUDE,CONTEXT,.agents/symscout}.md"


class Misplaced(NamedTuple):
    client: str
    file: Path
    hides: list[Hidden]


class Instructions:
    def __init__(self, places: Places, scope: Scope, drafts: Drafts, originals: Originals) -> None:
        self._places, self._scope = places, scope
        self._drafts, self._originals = drafts, originals
        self._rules = UserRules(places, scope, drafts, originals)

    @property
    def clients(self) -> list[str]:
        """The clients that can have a block in this scope."""
        return list(self._rules.files)

    def wanted(self, client: str, clients: Collection[str]) -> list[Part]:
        """Where a client's block goes, or nowhere if every place would hide a rule.

        `clients` are all those that are to have a block.
        """
        files = self._rules.files[client]
        path = self._rules.loaded(client) or self._made_file(client)
        if path and self._rules.has_room(client, path):
            return [self._block(client, path)]
        if files.inline:
            return self._inline(client, self._rules.path(files.inline))
        if files.own is None or files.own in files.shared:
            return []
        made = set(map(self._made_file, clients))
        if path := next((each for each in self._rules.shared(client) if each in made), None):
            # It loads the file that is made for another client, which would hide later rules.
            listed = [self._listed(client, _FALLBACKS)] if files.lists else []
            return [self._block(client, path), *listed]
        own = self._rules.path(files.own)
        listed = [self._listed(client, self._places.shown(self._scope, own))] if files.lists else []
        return [self._block(client, own), *listed]

    def possible(self, client: str) -> list[Part]:
        """Every place where the block may be, whatever the user's files were when it was added."""
        if (files := self._rules.files.get(client)) is None:
            return []
        own = [self._rules.path(files.own)] if files.own else []
        paths = [*self._rules.shared(client), *own]
        if files.setting:
            folder = self._rules.path(files.setting.folder)
            paths += [folder / "CLAUDE.md", folder / "AGENTS.md"]
            paths += sorted(each for each in self._originals.named_files if each.parent == folder)
        parts: list[Part] = [self._block(client, path) for path in dict.fromkeys(paths)]
        if files.inline:
            parts.append(InlineGuidance(self._rules.path(files.inline), client))
        items = [_FALLBACKS, *(self._places.shown(self._scope, each) for each in own)]
        return parts + [ListedFile(file, item) for file in self._lists(client) for item in items]

    def held(self, client: str) -> list[Part]:
        return [part for part in self.possible(client) if self._holds(part)]

    def unwanted(self, client: str, wanted: list[Part]) -> list[Part]:
        # Through a link, two parts can be the same one.
        kept = {self._drafts[part.path].path for part in wanted if isinstance(part, Guidance)}
        return [
            part
            for part in self.held(client)
            if part not in wanted
            and not (isinstance(part, Guidance) and self._drafts[part.path].path in kept)
        ]

    def note_named_files(self) -> None:
        """Record the files that a setting names, since it may change before uninstalling."""
        for client in self.clients:
            named = {*self._rules.named(client), *self._originals.named_files}
            held = {part.path for part in self.held(client)}
            self._originals.named_files |= named & held
        self._originals.named_files -= {
            path for path in self._originals.named_files if not self._mentions_us(path)
        }

    def misplaced(self) -> Iterator[Misplaced]:
        held = {client: parts for client in self.clients if (parts := self.held(client))}
        # These are told to load their fallbacks whatever else is there.
        unaffected = {c for c in held if any(ListedFile(p.path, _FALLBACKS) == p for p in held[c])}
        for client in held:
            if unwanted := self.unwanted(client, self.wanted(client, held)):
                hides = [each for each in self._hides(unwanted[0]) if each.client not in unaffected]
                yield Misplaced(client, unwanted[0].path, hides)

    def _hides(self, part: Part) -> list[Hidden]:
        if isinstance(part, InlineGuidance):
            return [Hidden(file, part.owner) for file in self._with_inline_rules(part.owner)]
        return self._rules.hidden_by(part.path) if isinstance(part, Guidance) else []

    def _made_file(self, client: str) -> Path | None:
        """A file of a name that users write too, for a client that loads no other kind."""
        files = self._rules.files[client]
        if files.own is None or files.own not in files.shared or self._rules.loaded(client):
            return None
        path = self._rules.path(files.own)
        # Whoever has named fallbacks may add one at any time.
        would_hide = self._rules.fallbacks_behind(client, path) or self._rules.hidden_by(path)
        return None if would_hide else path

    def _inline(self, client: str, file: Path) -> list[Part]:
        part = InlineGuidance(file, client)
        is_taken = self._rules.setting(file, part.KEYS) is not None and not self._holds(part)
        return [] if is_taken or self._with_inline_rules(client) else [part]

    def _with_inline_rules(self, client: str) -> list[Path]:
        files = self._rules.matching(self._rules.files[client].weaker_settings)
        return [file for file in files if self._rules.setting(file, InlineGuidance.KEYS)]

    def _listed(self, client: str, item: str) -> ListedFile:
        """Where to list our file.

        A stronger settings file's list replaces a weaker one's, so join the user's list, or else
        use the weakest file.
        """
        files = self._lists(client)
        ours = [part.item for part in self.possible(client) if isinstance(part, ListedFile)]
        for file in reversed(files):
            items = self._rules.setting(file, ListedFile.KEYS)
            if isinstance(items, list) and any(each not in ours for each in items):
                return ListedFile(file, item)
        existing = (file for file in files if os.path.isfile(file))
        return ListedFile(next(existing, self._servers(client)[0]), item)

    def _lists(self, client: str) -> list[Path]:
        lists = list(map(self._rules.path, self._rules.files[client].lists))
        return list(dict.fromkeys([*lists, *self._servers(client)])) if lists else []

    def _servers(self, client: str) -> list[Path]:
        return [each.path for each in Layout(CLIENTS[client], self._scope, self._places).servers]

    def _block(self, client: str, path: Path) -> Guidance:
        files = self._rules.files[client]
        front_matter = files.front_matter if path == self._rules.path(files.own or "") else ""
        return Guidance(LABEL, path, client, guidance.INSTRUCTIONS, front_matter)

    def _holds(self, part: Part) -> bool:
        if not self._mentions_us(part.path):
            return False
        with (draft := self._drafts[part.path]).refusing():
            return part.remove(draft.text) != draft.text

    def _mentions_us(self, path: Path) -> bool:
        is_readable = os.path.isfile(path) and os.access(path, os.R_OK)
        return is_readable and self._drafts[path].mentions_us
