"""What agents are told. The instructions are paid for in every turn; the skill only when used."""

INSTRUCTIONS = """\
## Finding code

Use symscout before grep or reading whole files: it answers by symbol, and follows every edit.
Call its MCP tools, or run the command in brackets.

- To find code: `search_code` (`symscout search "QUESTION OR NAME"`).
  A `weak` match means: try other words.
- For exact text: `search_text` (`symscout grep TEXT [PATH]`, with ripgrep's usual flags).
- For how something works, or how A reaches B: `ask_code` (`symscout ask "QUESTION"`).
  When unsure, it lists candidates.
- To outline a file: `get_file_symbols` (`symscout outline FILE`).
- To read symbols in full: `hydrate_symbols` (`symscout hydrate NAME`).
- Before changing a symbol: `find_references` (`symscout references NAME`).
- For an installed library's code: add `library` (`--library NAME`) to a search or a question."""

CURSOR_FRONT_MATTER = """\
---
description: Find and read code with symscout
alwaysApply: true
---
"""

VSCODE_FRONT_MATTER = """\
---
description: Find and read code with symscout
applyTo: "**"
---
"""

WINDSURF_FRONT_MATTER = """\
---
description: Find and read code with symscout
trigger: always_on
---
"""

SKILL_FRONT_MATTER = """\
---
name: symscout
description: >-
  Search and navigate this repository with the symscout command. Use it to find where something is
  implemented, to read one function instead of a whole file, to list callers and references, or to
  learn what a change breaks and which tests to run.
---
"""

SKILL = """\
# symscout

Run it anywhere in the repository. The first command builds an index, and each later one takes in
what has changed. Replies cite `path:start-end`.

| To | Run |
|---|---|
| Get your bearings | `symscout repo-map` |
| Get the code that answers a question | `symscout ask "how are failed requests retried"` |
| Trace calls between two symbols | `symscout ask "how does Client.get reach Pool.acquire"` |
| List code by meaning or by name | `symscout search "retry backoff"` |
| Find every match of a text | `symscout grep "Retry-After" src/` |
| Gather what a task needs | `symscout bundle "add a limit to retries"` |
| Outline a file | `symscout outline src/client.py` |
| Read symbols in full | `symscout hydrate Client.send retry` |
| Read only some lines of long ones | `symscout hydrate src/client.py:120-140 src/pool.py:8-30` |
| See a symbol with its callers and callees | `symscout context Client.send` |
| List its uses, without namesakes | `symscout references Client.send` |
| See what changing it reaches | `symscout impact Client.send` |
| Find the tests that reach it | `symscout tests Client.send` |
| Go to what a line calls, even in a library | `symscout definition src/client.py:12 --name send` |
| Review uncommitted work | `symscout diff-impact` |
| Preview a rename | `symscout rename Client.send deliver --dry-run` |

- A symbol is a name, `Class.method`, `path::Name` or `path:line`. An ambiguous one gets a list of
  candidates: run the command again with one of them.
- Narrow a search with `--path`, `--language` and `--exclude-tests`.
- `search`, `symbols`, `grep` and `ask` look in an installed library with `--library NAME`, and in
  all direct dependencies with `--libraries`. Its files are cited and read as `name@version/path`.
- Start with `ask`. A `complete` answer is very likely right, and an unsure one lists candidates.
- A `weak` match means that little here is like the query: try the words that it suggests.
- `grep` takes `-i`, `-w`, `-F`, `-e`, `-l`, `-c`, `-g`, `-t`, `-A`, `-B` and `-C`, as ripgrep does.
- A partial reply says so, and gives the `--offset` of the next page.
- References are resolved without a compiler. Check those that are marked as uncertain.
- Exit status 5 means that nothing was found. `--json` gives a reply to a program.
- `symscout help all` lists the other commands, and `symscout help COMMAND` their flags."""
