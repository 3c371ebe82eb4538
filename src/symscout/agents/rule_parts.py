"""The parts that bring our instructions and skill to a client."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from symscout.agents import guidance
from symscout.agents.formats import markdown
from symscout.agents.formats.config import Keys
from symscout.agents.formats.jsonc import JsonConfig
from symscout.agents.formats.text import newline_of
from symscout.agents.formats.toml import TomlConfig

LABEL = "instructions"
_INLINE_KEY = "developer_instructions"
_INLINE = re.compile(rf"^{_INLINE_KEY} = '''\r?\n(?P<text>(?s:.*?))'''(?:\r?\n){{0,2}}", re.M)


@dataclass(frozen=True)
class Guidance:
    label: str
    path: Path
    owner: str
    body: str
    # What a new file starts with.
    front_matter: str = ""

    def add(self, text: str) -> str:
        return markdown.with_block(text, self.owner, self.body, self.front_matter)

    def remove(self, text: str) -> str:
        return markdown.without_block(text, self.owner, has_front_matter=bool(self.front_matter))


@dataclass(frozen=True)
class InlineGuidance:
    """The block as a string in Codex's settings. A key outside any table must come first."""

    label: ClassVar[str] = LABEL
    KEYS: ClassVar[Keys] = (_INLINE_KEY,)
    path: Path
    owner: str

    def add(self, text: str) -> str:
        newline = newline_of(text)
        if found := _INLINE.search(text):
            inner = markdown.with_block(found["text"], self.owner, guidance.INSTRUCTIONS)
            return text[: found.start("text")] + inner + text[found.end("text") :]
        block = markdown.with_block("", self.owner, guidance.INSTRUCTIONS)
        key = f"{_INLINE_KEY} = '''\n{block}'''\n\n".replace("\n", newline)
        # Reading the file first has a refusal name the lines as they are now.
        return TomlConfig(key + TomlConfig(text).text).text

    def remove(self, text: str) -> str:
        if not (found := _INLINE.search(text)):
            return text
        if inner := markdown.without_block(found["text"], self.owner):
            return text[: found.start("text")] + inner + text[found.end("text") :]
        return text[: found.start()] + text[found.end() :] if found["text"] else text


@dataclass(frozen=True)
class ListedFile:
    """An item of the list of files that OpenCode and Kilo Code load besides the usual ones."""

    label: ClassVar[str] = LABEL
    KEYS: ClassVar[Keys] = ("instructions",)
    path: Path
    item: str

    def add(self, text: str) -> str:
        config = JsonConfig(text)
        if config.get(self.KEYS) is None:
            config.put(self.KEYS, [self.item])
        elif self.item not in (items := config.items(self.KEYS)):
            config.put((*self.KEYS, len(items)), self.item)
        return config.text

    def remove(self, text: str) -> str:
        if self.item in text and self.item in (config := JsonConfig(text)).items(self.KEYS):
            config.remove((*self.KEYS, config.items(self.KEYS).index(self.item)), prune=True)
            return config.text
        return text
