"""What helps a reader to choose an operation: where several overlap, and after a wrong name."""

from collections.abc import Iterable, Mapping

from pydantic.alias_generators import to_snake

from symscout.core import hints
from symscout.core.errors import SymscoutError, invalid_argument, nearest_few, suggestion

# Each holds operations that overlap, and what each of them is the best for.
OVERLAPS = (
    {
        "search_code": "for what code does",
        "search_symbols": "for a name",
        "search_text": "for exact text",
        "search_files": "for a path",
    },
    {
        "ask_code": "for a question",
        "investigate": "to set its kind and subject yourself",
        "get_context_bundle": "for a change that you will make",
    },
    {
        "get_definition": "for one symbol's source",
        "hydrate_symbols": "for several",
        "get_file_content": "for a file's lines",
    },
    {
        "get_symbol_card": "to size up symbols without source",
        "get_symbol_context": "to read one with its callers and callees",
    },
    {
        "get_file_symbols": "for a file's symbols",
        "summarize_file": "for its imports and users too",
        "get_module_summary": "for what a folder exports",
    },
    {
        "find_references": "for every use",
        "get_call_hierarchy": "for chains of calls",
        "get_usage_examples": "for a few with their code",
        "find_affected_code": "for all that a change reaches",
    },
    {
        "what_changed": "for a change's files",
        "diff_symbols": "for its symbols and lines",
        "analyze_change_impact": "for what it may break",
    },
    {
        "find_similar_code": "for code like one symbol",
        "get_similarity_cluster": "for its whole family",
        "find_duplicates": "for all copies",
    },
)

# Words that shells, editors and other agents' tools have taught, and what does that work here.
_TAUGHT = {
    "find locate lookup": ("search_code", "search_files", "search_symbols"),
    "query codebase_search semantic_search": ("search_code", "ask_code"),
    "rg ripgrep ag ack egrep fgrep grep_search grep_files search_for_pattern": ("search_text",),
    "ls fd glob list list_dir list_files find_file file_search": ("search_files",),
    "tree map overview": ("get_repo_map", "search_files"),
    "cat head tail less sed open read_file": ("get_file_content",),
    "show view get source": ("get_definition", "get_file_content"),
    "def goto go_to_definition goto_definition": ("get_definition",),
    "symbol find_symbol workspace_symbol": ("search_symbols", "get_definition"),
    "get_symbols_overview document_symbol list_symbols": ("get_file_symbols",),
    "refs xref uses usages find_usages find_referencing_symbols": ("find_references",),
    "find_callers get_callers find_callees get_callees": ("get_call_hierarchy",),
    "impls implementations subclasses": ("get_type_graph",),
    "hover info": ("get_symbol_card",),
    "find_related related": ("find_similar_code",),
    "log history": ("get_blame", "what_changed", "get_churn"),
    "dead dead_code": ("find_dead_code",),
    "init build reindex update": ("refresh_index",),
    "rm remove": ("delete_symbol",),
    "mv rename_symbol": ("batch_rename",),
}


def which_to_take(overlap: Mapping[str, str]) -> str:
    return f"Take {', '.join(f'{hints.call(name)} {use}' for name, use in overlap.items())}."


def advice_on(operations: Iterable[str]) -> list[str]:
    """A line for each overlap that any of these is in."""
    names = set(operations)
    return [which_to_take(each) for each in OVERLAPS if not names.isdisjoint(each)]


def unknown_operation(
    what: str, name: str, spellings: Mapping[str, str], otherwise: str
) -> SymscoutError:
    """`spellings` leads from each name that is accepted to the one that is to be suggested."""
    word = to_snake(name[:100])
    taught = next((meant for words, meant in _TAUGHT.items() if word in words.split()), ())
    near = dict.fromkeys(spellings[each] for each in taught or nearest_few(name, spellings))
    return invalid_argument(f"Unknown {what} {name[:100]!r}.", suggestion(near) or otherwise)
