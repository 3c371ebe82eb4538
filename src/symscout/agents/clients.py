"""The table of clients: how each is detected, where its files are and how it spells an entry."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from symscout.agents.entries import TOKEN_VARIABLE, Dialect
from symscout.agents.places import Scope

_SHARED_SKILLS = ".agents/skills"


class Approval(Enum):
    """How a client is told that the read-only tools need no confirmation."""

    # A rule `mcp__symscout__TOOL` in the list `permissions.allow`.
    RULES = auto()
    # A key `symscout_TOOL` in the table `permission`.
    KEYS = auto()
    # The entry asks only before tools that are not marked read-only.
    BY_ANNOTATION = auto()
    # The entry trusts every tool that it lists.
    TRUST = auto()


@dataclass(frozen=True)
class Files:
    """Below the project or the home folder, unless they start with one of `Places`' folders."""

    # Where the entry may be. The first is made if there is no sign of another.
    servers: tuple[str, ...] = ()
    skills: str = _SHARED_SKILLS
    # Where hooks and approvals go, if not beside the entry.
    settings: str | None = None
    # An earlier version's file, which gets the entry too if its folder is there.
    older_servers: tuple[str, ...] = ()
    # Where the client no longer keeps servers. An entry there is moved.
    former_servers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Client:
    name: str
    title: str
    # Any of these shows that it is in use: programs on PATH, and files in each scope.
    programs: tuple[str, ...] = ()
    signs: Mapping[Scope, tuple[str, ...]] = field(default_factory=dict)
    files: Mapping[Scope, Files] = field(default_factory=dict)
    dialect: Dialect = field(default_factory=Dialect)
    approval: Approval | None = None
    has_hooks: bool = False
    # For an entry that the user must add: where it goes.
    recipe: str = ""
    # What is left for the user to do, in each scope.
    advice: Mapping[Scope, str] = field(default_factory=dict)


_PROJECT, _USER = Scope.PROJECT, Scope.USER
_OPENCODE = Dialect(
    tables=(("mcp",), ("mcp", "servers")),
    stdio={"type": "local"},
    http={"type": "remote"},
    has_command_list=True,
    reference=f"{{env:{TOKEN_VARIABLE}}}",
)
_TABLE = (
    Client(
        "claude",
        "Claude Code",
        programs=("claude",),
        signs={_PROJECT: (".claude", "CLAUDE.md"), _USER: ("{claude}",)},
        files={
            _PROJECT: Files((".mcp.json",), ".claude/skills", ".claude/settings.json"),
            _USER: Files(
                ("{claude_state}/.claude.json",),
                "{claude}/skills",
                "{claude}/settings.json",
            ),
        },
        dialect=Dialect(http={"type": "http"}, reference=f"${{{TOKEN_VARIABLE}}}", has_roots=True),
        approval=Approval.RULES,
        has_hooks=True,
        advice={_PROJECT: "Claude Code asks once whether to use the project's servers."},
    ),
    Client(
        "codex",
        "Codex",
        programs=("codex",),
        signs={_PROJECT: (".codex",), _USER: ("{codex}",)},
        files={
            _PROJECT: Files((".codex/config.toml",)),
            _USER: Files(("{codex}/config.toml",)),
        },
        dialect=Dialect(
            tables=(("mcp_servers",),),
            headers="http_headers",
            reference=None,
            filters_environment=True,
        ),
        approval=Approval.BY_ANNOTATION,
        advice={
            _PROJECT: "Codex reads .codex/config.toml only in a project that you have trusted."
        },
    ),
    Client(
        "gemini",
        "Gemini CLI",
        programs=("gemini",),
        signs={_PROJECT: (".gemini", "GEMINI.md"), _USER: ("{gemini_home}/.gemini",)},
        files={
            _PROJECT: Files((".gemini/settings.json",)),
            _USER: Files(
                ("{gemini_home}/.gemini/settings.json",), f"{{gemini_home}}/{_SHARED_SKILLS}"
            ),
        },
        dialect=Dialect(http={"type": "http"}, reference=f"${{{TOKEN_VARIABLE}}}", has_roots=True),
        approval=Approval.TRUST,
        advice=dict.fromkeys(
            Scope, "Gemini CLI starts servers only in a folder that you have trusted."
        ),
    ),
    Client(
        "cursor",
        "Cursor",
        programs=("cursor", "cursor-agent"),
        signs={_PROJECT: (".cursor", ".cursorrules"), _USER: (".cursor",)},
        files={
            _PROJECT: Files((".cursor/mcp.json",)),
            _USER: Files((".cursor/mcp.json",)),
        },
        dialect=Dialect(stdio={"type": "stdio"}, has_roots=True),
    ),
    Client(
        "vscode",
        "VS Code",
        programs=("code",),
        signs={_PROJECT: (".vscode",), _USER: ("{applications}/Code/User",)},
        files={
            _PROJECT: Files((".vscode/mcp.json",)),
            _USER: Files(("{applications}/Code/User/mcp.json",)),
        },
        dialect=Dialect(
            tables=(("servers",),), stdio={"type": "stdio"}, http={"type": "http"}, has_roots=True
        ),
    ),
    Client(
        "opencode",
        "OpenCode",
        programs=("opencode",),
        signs={
            _PROJECT: (".opencode", "opencode.json", "opencode.jsonc"),
            _USER: ("{config}/opencode",),
        },
        files={
            _PROJECT: Files(("opencode.json", "opencode.jsonc")),
            _USER: Files(
                ("{config}/opencode/opencode.json", "{config}/opencode/opencode.jsonc"),
            ),
        },
        dialect=replace(_OPENCODE, has_roots=True, was_given_root=True),
    ),
    Client(
        "kilo",
        "Kilo Code",
        programs=("kilo",),
        signs={
            _PROJECT: (".kilo", ".kilocode", "kilo.jsonc", "kilo.json"),
            _USER: ("{config}/kilo", ".kilocode"),
        },
        files={
            _PROJECT: Files(("kilo.jsonc", "kilo.json", ".kilo/kilo.jsonc", ".kilo/kilo.json")),
            _USER: Files(("{config}/kilo/kilo.jsonc", "{config}/kilo/kilo.json")),
        },
        dialect=_OPENCODE,
        approval=Approval.KEYS,
    ),
    Client(
        "windsurf",
        "Windsurf",
        programs=("windsurf", "devin"),
        signs={_PROJECT: (".devin", ".windsurf"), _USER: ("{devin}", ".codeium/windsurf")},
        files={
            _PROJECT: Files(
                (".devin/mcp_config.json",),
                ".devin/skills",
                ".devin/config.json",
                former_servers=(".devin/config.json",),
            ),
            _USER: Files(
                ("{devin}/mcp_config.json",),
                "{devin}/skills",
                "{devin}/config.json",
                older_servers=(".codeium/windsurf/mcp_config.json",),
                former_servers=("{devin}/config.json",),
            ),
        },
        approval=Approval.RULES,
        advice={_PROJECT: "Windsurf's older agent, Cascade, reads servers only with --scope user."},
    ),
    Client(
        "generic",
        "Any agent",
        files={_PROJECT: Files(), _USER: Files()},
        recipe="If it speaks MCP, add this to its list of servers",
    ),
    Client(
        "cline",
        "Cline",
        programs=("cline",),
        signs={_PROJECT: (".clinerules",), _USER: (".cline",)},
        recipe="Add this to cline_mcp_settings.json (MCP Servers, Configure)",
    ),
    Client(
        "roo",
        "Roo Code",
        signs={_PROJECT: (".roo",), _USER: (".roo",)},
        recipe="Add this to .roo/mcp.json, or to mcp_settings.json (Edit Global MCP)",
    ),
    Client(
        "continue",
        "Continue",
        signs={_PROJECT: (".continue",), _USER: (".continue",)},
        recipe="Save this as .continue/mcpServers/symscout.json",
    ),
    Client(
        "trae",
        "Trae",
        programs=("trae",),
        signs={_PROJECT: (".trae",), _USER: (".trae",)},
        recipe="Add this to .trae/mcp.json, or under Settings, MCP, Add Manually",
    ),
)
CLIENTS = {client.name: client for client in _TABLE}
GENERIC = CLIENTS["generic"]
