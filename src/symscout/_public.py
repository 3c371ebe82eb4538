"""The names that `symscout` exports. A released name can never be taken away."""

from symscout.api import Repository, open
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.symbols import Kind
from symscout.operations.base import Request, Result, SymbolRow
from symscout.operations.content import GetFileContent, GetFileContentResult
from symscout.operations.grep import SearchText, SearchTextResult
from symscout.operations.index import (
    GetIndexStats,
    GetIndexStatsResult,
    RefreshIndex,
    RefreshIndexResult,
)
from symscout.operations.names import (
    SearchFiles,
    SearchFilesResult,
    SearchSymbols,
    SearchSymbolsResult,
)
from symscout.operations.references import FindReferences, FindReferencesResult
from symscout.operations.search import Hit, SearchCode, SearchCodeResult
from symscout.operations.symbols import (
    GetDefinition,
    GetDefinitionResult,
    GetFileSymbols,
    GetFileSymbolsResult,
    HydrateSymbols,
    HydrateSymbolsResult,
)

__all__ = [
    "ErrorCode",
    "FindReferences",
    "FindReferencesResult",
    "GetDefinition",
    "GetDefinitionResult",
    "GetFileContent",
    "GetFileContentResult",
    "GetFileSymbols",
    "GetFileSymbolsResult",
    "GetIndexStats",
    "GetIndexStatsResult",
    "Hit",
    "HydrateSymbols",
    "HydrateSymbolsResult",
    "Kind",
    "RefreshIndex",
    "RefreshIndexResult",
    "Repository",
    "Request",
    "Result",
    "SearchCode",
    "SearchCodeResult",
    "SearchFiles",
    "SearchFilesResult",
    "SearchSymbols",
    "SearchSymbolsResult",
    "SearchText",
    "SearchTextResult",
    "SymbolRow",
    "SymscoutError",
    "open",
]
