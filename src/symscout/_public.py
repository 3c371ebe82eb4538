"""The names that `symscout` exports. A released name can never be taken away."""

from symscout.api import Repository, open
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.symbols import Kind
from symscout.operations.answer.ask import (
    AskCode,
    AskCodeResult,
    GetContextBundle,
    GetContextBundleResult,
    Investigate,
    InvestigateResult,
)
from symscout.operations.architecture.communities import GetCommunities, GetCommunitiesResult
from symscout.operations.architecture.coupling import GetCoupling, GetCouplingResult
from symscout.operations.architecture.dispatch_sites import (
    FindDispatchSites,
    FindDispatchSitesResult,
)
from symscout.operations.architecture.god_types import FindGodTypes, FindGodTypesResult
from symscout.operations.edit.broken_references import SymbolEditResult
from symscout.operations.edit.edits import (
    BatchEdit,
    DeleteSymbol,
    Edit,
    EditWithinSymbol,
    InsertSymbol,
    ReplaceSymbolBody,
)
from symscout.operations.edit.rename import BatchRename, BatchRenameResult
from symscout.operations.edit.results import EditResult
from symscout.operations.framework.base import Request, Result, SymbolRow
from symscout.operations.graph.call_paths import FindCallPath, FindCallPathResult
from symscout.operations.graph.calls import GetCallHierarchy, GetCallHierarchyResult
from symscout.operations.graph.dependencies import (
    ExploreDependencyGraph,
    ExploreDependencyGraphResult,
)
from symscout.operations.graph.flow import TraceDataFlow, TraceDataFlowResult
from symscout.operations.graph.hierarchy import GetTypeGraph, GetTypeGraphResult
from symscout.operations.graph.impact import (
    FindAffectedCode,
    FindAffectedCodeResult,
    FindTestsForSymbol,
    FindTestsForSymbolResult,
)
from symscout.operations.graph.references import FindReferences, FindReferencesResult
from symscout.operations.graph.unused import FindDeadCode, FindDeadCodeResult
from symscout.operations.history.blame import GetBlame, GetBlameResult
from symscout.operations.history.change_impact import AnalyzeChangeImpact, AnalyzeChangeImpactResult
from symscout.operations.history.changes import (
    DiffSymbols,
    DiffSymbolsResult,
    WhatChanged,
    WhatChangedResult,
)
from symscout.operations.history.churn import GetChurn, GetChurnResult
from symscout.operations.history.predict import PredictImpact, PredictImpactResult
from symscout.operations.read.cards import GetSymbolCard, GetSymbolCardResult
from symscout.operations.read.content import GetFileContent, GetFileContentResult
from symscout.operations.read.examples import GetUsageExamples, GetUsageExamplesResult
from symscout.operations.read.repo_map import GetRepoMap, GetRepoMapResult
from symscout.operations.read.summaries import (
    GetModuleSummary,
    GetModuleSummaryResult,
    SummarizeFile,
    SummarizeFileResult,
)
from symscout.operations.read.symbol_context import GetSymbolContext, GetSymbolContextResult
from symscout.operations.read.symbols import (
    GetDefinition,
    GetDefinitionResult,
    GetFileSymbols,
    GetFileSymbolsResult,
    HydrateSymbols,
    HydrateSymbolsResult,
)
from symscout.operations.read.syntax import ValidateFileSyntax, ValidateFileSyntaxResult
from symscout.operations.repositories.cross_dependencies import ExploreCrossRepoDependencies
from symscout.operations.repositories.cross_results import ExploreCrossRepoDependenciesResult
from symscout.operations.repositories.descriptions import (
    FindStaleDescriptions,
    FindStaleDescriptionsResult,
    FindUndocumentedSymbols,
    FindUndocumentedSymbolsResult,
)
from symscout.operations.repositories.index import (
    GetIndexStats,
    GetIndexStatsResult,
    RefreshIndex,
    RefreshIndexResult,
)
from symscout.operations.repositories.learning import (
    ForgetFeedback,
    ForgetFeedbackResult,
    ReportFileAccess,
    ReportFileAccessResult,
    ReportSelection,
    ReportSelectionResult,
)
from symscout.operations.repositories.libraries import ListLibraries, ListLibrariesResult
from symscout.operations.repositories.repositories import ListRepos, ListReposResult
from symscout.operations.repositories.search_all import (
    RepoHit,
    SearchAcrossRepos,
    SearchAcrossReposResult,
)
from symscout.operations.search.duplicates import FindDuplicates, FindDuplicatesResult
from symscout.operations.search.explain import ExplainSearch, ExplainSearchResult
from symscout.operations.search.findings import (
    SearchDecorators,
    SearchDecoratorsResult,
    SearchTodos,
    SearchTodosResult,
)
from symscout.operations.search.grep import SearchText
from symscout.operations.search.grep_result import SearchTextResult
from symscout.operations.search.names import (
    SearchFiles,
    SearchFilesResult,
    SearchSymbols,
    SearchSymbolsResult,
)
from symscout.operations.search.routes import SearchFrameworkPatterns, SearchFrameworkPatternsResult
from symscout.operations.search.search import Hit, SearchCode, SearchCodeResult
from symscout.operations.search.similar import (
    FindSimilarCode,
    FindSimilarCodeResult,
    GetSimilarityCluster,
    GetSimilarityClusterResult,
)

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
    "ListLibraries",
    "ListLibrariesResult",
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
