"""The names that `symscout` exports. A released name can never be taken away."""

from symscout.api import Repository, open
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.symbols import Kind
from symscout.operations.ask import (
    AskCode,
    AskCodeResult,
    GetContextBundle,
    GetContextBundleResult,
    Investigate,
    InvestigateResult,
)
from symscout.operations.base import Request, Result, SymbolRow
from symscout.operations.blame import GetBlame, GetBlameResult
from symscout.operations.call_paths import FindCallPath, FindCallPathResult
from symscout.operations.calls import GetCallHierarchy, GetCallHierarchyResult
from symscout.operations.cards import GetSymbolCard, GetSymbolCardResult
from symscout.operations.change_impact import AnalyzeChangeImpact, AnalyzeChangeImpactResult
from symscout.operations.changes import (
    DiffSymbols,
    DiffSymbolsResult,
    WhatChanged,
    WhatChangedResult,
)
from symscout.operations.churn import GetChurn, GetChurnResult
from symscout.operations.communities import GetCommunities, GetCommunitiesResult
from symscout.operations.content import GetFileContent, GetFileContentResult
from symscout.operations.coupling import GetCoupling, GetCouplingResult
from symscout.operations.cross_dependencies import ExploreCrossRepoDependencies
from symscout.operations.cross_results import ExploreCrossRepoDependenciesResult
from symscout.operations.dependencies import ExploreDependencyGraph, ExploreDependencyGraphResult
from symscout.operations.descriptions import (
    FindStaleDescriptions,
    FindStaleDescriptionsResult,
    FindUndocumentedSymbols,
    FindUndocumentedSymbolsResult,
)
from symscout.operations.dispatch_sites import FindDispatchSites, FindDispatchSitesResult
from symscout.operations.duplicates import FindDuplicates, FindDuplicatesResult
from symscout.operations.edit_results import EditResult
from symscout.operations.edits import (
    BatchEdit,
    DeleteSymbol,
    Edit,
    EditWithinSymbol,
    InsertSymbol,
    ReplaceSymbolBody,
)
from symscout.operations.examples import GetUsageExamples, GetUsageExamplesResult
from symscout.operations.explain import ExplainSearch, ExplainSearchResult
from symscout.operations.fallout import SymbolEditResult
from symscout.operations.findings import (
    SearchDecorators,
    SearchDecoratorsResult,
    SearchTodos,
    SearchTodosResult,
)
from symscout.operations.flow import TraceDataFlow, TraceDataFlowResult
from symscout.operations.god_types import FindGodTypes, FindGodTypesResult
from symscout.operations.grep import SearchText, SearchTextResult
from symscout.operations.hierarchy import GetTypeGraph, GetTypeGraphResult
from symscout.operations.impact import (
    FindAffectedCode,
    FindAffectedCodeResult,
    FindTestsForSymbol,
    FindTestsForSymbolResult,
)
from symscout.operations.index import (
    GetIndexStats,
    GetIndexStatsResult,
    RefreshIndex,
    RefreshIndexResult,
)
from symscout.operations.learning import (
    ForgetFeedback,
    ForgetFeedbackResult,
    ReportFileAccess,
    ReportFileAccessResult,
    ReportSelection,
    ReportSelectionResult,
)
from symscout.operations.names import (
    SearchFiles,
    SearchFilesResult,
    SearchSymbols,
    SearchSymbolsResult,
)
from symscout.operations.predict import PredictImpact, PredictImpactResult
from symscout.operations.references import FindReferences, FindReferencesResult
from symscout.operations.rename import BatchRename, BatchRenameResult
from symscout.operations.repo_map import GetRepoMap, GetRepoMapResult
from symscout.operations.repositories import ListRepos, ListReposResult
from symscout.operations.routes import SearchFrameworkPatterns, SearchFrameworkPatternsResult
from symscout.operations.search import Hit, SearchCode, SearchCodeResult
from symscout.operations.search_all import RepoHit, SearchAcrossRepos, SearchAcrossReposResult
from symscout.operations.similar import (
    FindSimilarCode,
    FindSimilarCodeResult,
    GetSimilarityCluster,
    GetSimilarityClusterResult,
)
from symscout.operations.summaries import (
    GetModuleSummary,
    GetModuleSummaryResult,
    SummarizeFile,
    SummarizeFileResult,
)
from symscout.operations.symbol_context import GetSymbolContext, GetSymbolContextResult
from symscout.operations.symbols import (
    GetDefinition,
    GetDefinitionResult,
    GetFileSymbols,
    GetFileSymbolsResult,
    HydrateSymbols,
    HydrateSymbolsResult,
)
from symscout.operations.syntax import ValidateFileSyntax, ValidateFileSyntaxResult
from symscout.operations.unused import FindDeadCode, FindDeadCodeResult

__all__ = [
    "AnalyzeChangeImpact",
    "AnalyzeChangeImpactResult",
    "AskCode",
    "AskCodeResult",
    "BatchEdit",
    "BatchRename",
    "BatchRenameResult",
    "DeleteSymbol",
    "DiffSymbols",
    "DiffSymbolsResult",
    "Edit",
    "EditResult",
    "EditWithinSymbol",
    "ErrorCode",
    "ExplainSearch",
    "ExplainSearchResult",
    "ExploreCrossRepoDependencies",
    "ExploreCrossRepoDependenciesResult",
    "ExploreDependencyGraph",
    "ExploreDependencyGraphResult",
    "FindAffectedCode",
    "FindAffectedCodeResult",
    "FindCallPath",
    "FindCallPathResult",
    "FindDeadCode",
    "FindDeadCodeResult",
    "FindDispatchSites",
    "FindDispatchSitesResult",
    "FindDuplicates",
    "FindDuplicatesResult",
    "FindGodTypes",
    "FindGodTypesResult",
    "FindReferences",
    "FindReferencesResult",
    "FindSimilarCode",
    "FindSimilarCodeResult",
    "FindStaleDescriptions",
    "FindStaleDescriptionsResult",
    "FindTestsForSymbol",
    "FindTestsForSymbolResult",
    "FindUndocumentedSymbols",
    "FindUndocumentedSymbolsResult",
    "ForgetFeedback",
    "ForgetFeedbackResult",
    "GetBlame",
    "GetBlameResult",
    "GetCallHierarchy",
    "GetCallHierarchyResult",
    "GetChurn",
    "GetChurnResult",
    "GetCommunities",
    "GetCommunitiesResult",
    "GetContextBundle",
    "GetContextBundleResult",
    "GetCoupling",
    "GetCouplingResult",
    "GetDefinition",
    "GetDefinitionResult",
    "GetFileContent",
    "GetFileContentResult",
    "GetFileSymbols",
    "GetFileSymbolsResult",
    "GetIndexStats",
    "GetIndexStatsResult",
    "GetModuleSummary",
    "GetModuleSummaryResult",
    "GetRepoMap",
    "GetRepoMapResult",
    "GetSimilarityCluster",
    "GetSimilarityClusterResult",
    "GetSymbolCard",
    "GetSymbolCardResult",
    "GetSymbolContext",
    "GetSymbolContextResult",
    "GetTypeGraph",
    "GetTypeGraphResult",
    "GetUsageExamples",
    "GetUsageExamplesResult",
    "Hit",
    "HydrateSymbols",
    "HydrateSymbolsResult",
    "InsertSymbol",
    "Investigate",
    "InvestigateResult",
    "Kind",
    "ListRepos",
    "ListReposResult",
    "PredictImpact",
    "PredictImpactResult",
    "RefreshIndex",
    "RefreshIndexResult",
    "ReplaceSymbolBody",
    "RepoHit",
    "ReportFileAccess",
    "ReportFileAccessResult",
    "ReportSelection",
    "ReportSelectionResult",
    "Repository",
    "Request",
    "Result",
    "SearchAcrossRepos",
    "SearchAcrossReposResult",
    "SearchCode",
    "SearchCodeResult",
    "SearchDecorators",
    "SearchDecoratorsResult",
    "SearchFiles",
    "SearchFilesResult",
    "SearchFrameworkPatterns",
    "SearchFrameworkPatternsResult",
    "SearchSymbols",
    "SearchSymbolsResult",
    "SearchText",
    "SearchTextResult",
    "SearchTodos",
    "SearchTodosResult",
    "SummarizeFile",
    "SummarizeFileResult",
    "SymbolEditResult",
    "SymbolRow",
    "SymscoutError",
    "TraceDataFlow",
    "TraceDataFlowResult",
    "ValidateFileSyntax",
    "ValidateFileSyntaxResult",
    "WhatChanged",
    "WhatChangedResult",
    "open",
]
