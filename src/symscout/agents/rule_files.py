"""Which files of rules each client loads, and which of them it loads only for lack of another."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from symscout.agents import guidance
from symscout.agents.formats.config import Keys
from symscout.agents.places import Scope

AGENTS = "AGENTS.md"


class Reach(Enum):
    """Where else a file in the project's root keeps a client from loading its fallbacks."""

    NOWHERE = auto()
    # In the subfolders, and in the parents up to the top of the git work tree.
    WORK_TREE = auto()
    EVERY_PARENT = auto()


@dataclass(frozen=True)
class NamesSetting:
    """A setting in which the user names more files of rules, in `folder`."""

    files: tuple[str, ...]
    keys: Keys
    are_fallbacks: bool = False
    folder: str = "."


@dataclass(frozen=True)
class RuleFiles:
    """Paths are templates, as in `clients.Files`."""

    # The first of these that the user has takes our block.
    shared: tuple[str, ...] = ()
    # Loaded only where there is none of the other shared files, nor an earlier one of these.
    fallbacks: tuple[str, ...] = ()
    reach: Reach = Reach.NOWHERE
    # Whether it passes over a blank file, which our block would then put in the way of others.
    skips_blank: bool = False
    # The largest file after which it would still load all of our block.
    most_bytes: float = math.inf
    setting: NamesSetting | None = None
    # Made if the user has no shared file. Unless it is a shared one itself, it can hide nothing.
    own: str | None = None
    front_matter: str = ""
    # The settings that can list `own` under `instructions`, weakest first, if the client needs it.
    lists: tuple[str, ...] = ()
    # Codex's settings, which take the block where it can have no file.
    inline: str | None = None
    # Those whose own instructions that would replace. They may be globs.
    weaker_settings: tuple[str, ...] = ()


def _like_opencode(name: str, *settings: str) -> dict[Scope, RuleFiles]:
    folder, claude = f"{{config}}/{name}", ".claude/CLAUDE.md"
    return {
        Scope.PROJECT: RuleFiles(
            shared=(AGENTS, "CLAUDE.md"),
            fallbacks=("CLAUDE.md", "CONTEXT.md"),
            reach=Reach.WORK_TREE,
            # Not in the client's own folder, which it would then fill with its packages.
            own=".agents/symscout.md",
            lists=tuple(each for each in settings if each.startswith(name)),
        ),
        Scope.USER: RuleFiles(
            shared=(f"{folder}/{AGENTS}",),
            fallbacks=(claude,),
            own=f"{folder}/symscout.md",
            lists=tuple(f"{folder}/{each}" for each in ("config.json", *settings)),
        ),
    }


_CODEX_SETTINGS = ("/etc/codex/config.toml", "{codex}/*config.toml")
_GEMINI_KEYS = ("context", "fileName")
_GEMINI_SETTINGS = "{gemini_home}/.gemini/settings.json"
RULE_FILES: Mapping[str, Mapping[Scope, RuleFiles]] = {
    "claude": {
        Scope.PROJECT: RuleFiles(
            shared=("CLAUDE.md", ".claude/CLAUDE.md"),
            fallbacks=(AGENTS, f".claude/{AGENTS}"),
            reach=Reach.EVERY_PARENT,
            skips_blank=True,
            own=".claude/rules/symscout.md",
        ),
        Scope.USER: RuleFiles(shared=("{claude}/CLAUDE.md",), own="{claude}/rules/symscout.md"),
    },
    "codex": {
        Scope.PROJECT: RuleFiles(
            shared=("AGENTS.override.md", AGENTS),
            setting=NamesSetting(
                (".codex/config.toml", *reversed(_CODEX_SETTINGS)),
                ("project_doc_fallback_filenames",),
                are_fallbacks=True,
            ),
            # It cuts a project's rules off at 32 KiB.
            most_bytes=31 * 1024,
            own=AGENTS,
            inline=".codex/config.toml",
            weaker_settings=_CODEX_SETTINGS,
        ),
        Scope.USER: RuleFiles(
            shared=("{codex}/AGENTS.override.md", "{codex}/AGENTS.md"),
            skips_blank=True,
            own="{codex}/AGENTS.md",
        ),
    },
    "gemini": {
        Scope.PROJECT: RuleFiles(
            shared=("GEMINI.md",),
            setting=NamesSetting((".gemini/settings.json", _GEMINI_SETTINGS), _GEMINI_KEYS),
            own="GEMINI.md",
        ),
        Scope.USER: RuleFiles(
            shared=("{gemini_home}/.gemini/GEMINI.md",),
            setting=NamesSetting((_GEMINI_SETTINGS,), _GEMINI_KEYS, folder="{gemini_home}/.gemini"),
            own="{gemini_home}/.gemini/GEMINI.md",
        ),
    },
    "cursor": {
        Scope.PROJECT: RuleFiles(
            own=".cursor/rules/symscout.mdc", front_matter=guidance.CURSOR_FRONT_MATTER
        )
    },
    "vscode": {
        Scope.PROJECT: RuleFiles(
            shared=(AGENTS,),
            own=".github/instructions/symscout.instructions.md",
            front_matter=guidance.VSCODE_FRONT_MATTER,
        )
    },
    "opencode": _like_opencode("opencode", "opencode.json", "opencode.jsonc"),
    "kilo": _like_opencode("kilo", "kilo.json", "kilo.jsonc", "opencode.json", "opencode.jsonc"),
    "windsurf": {
        Scope.PROJECT: RuleFiles(
            shared=(AGENTS,),
            own=".windsurf/rules/symscout.md",
            front_matter=guidance.WINDSURF_FRONT_MATTER,
        ),
        Scope.USER: RuleFiles(
            shared=("{devin}/AGENTS.md", "{devin}/AGENT.md"),
            own="{devin}/AGENTS.md",
        ),
    },
    "generic": {Scope.PROJECT: RuleFiles(shared=(AGENTS, "CLAUDE.md"), own=AGENTS)},
}
