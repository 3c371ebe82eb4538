"""The settings, with their defaults and limits. `preferences.py` reads them."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    field_validator,
)

from symscout.core.folders import real_path
from symscout.core.validation import ByPattern, InnerFolders, Patterns, split_names

REPOSITORY_FILE = ".symscout.toml"
# A cloned repository is not trusted with where data goes or what runs.
REPOSITORY_KEYS = frozenset(
    {
        "index_patterns",
        "exclude_patterns",
        "include_ignored",
        "languages",
        "hybrid_alpha",
        "rank_exported_boost",
        "rank_popularity_weight",
        "rank_test_penalty",
    }
)
_FEWEST_TOKENS = 100


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    home: Path = Field(
        default_factory=lambda: platformdirs.user_data_path("symscout", appauthor=False),
        description="Folder that holds the indexes, and what was learned.",
    )
    port: int = Field(17800, ge=0, le=65535, description="Port of the daemon; 0 picks a free one.")
    daemon: bool = Field(True, description="Send commands to the daemon, starting it if need be.")
    warm_ttl_seconds: float = Field(
        default=1800, gt=0, description="The daemon closes a repository that is idle for this long."
    )
    index_wait_seconds: float = Field(
        default=18,
        gt=0,
        description="Longest that an MCP or API call waits for a first index. It then answers "
        "from the files that are ready, and says so.",
    )
    repo_roots: Annotated[list[Path], BeforeValidator(split_names)] = Field(
        default=[], description="Folders that count as registered repositories."
    )
    auto_index: bool = Field(True, description="Index a repository at its first use.")
    shared_index: str = Field(
        default="",
        description="A store of published indexes that a first index starts from: a folder, or "
        "s3://bucket/prefix.",
    )
    shared_index_timeout_seconds: float = Field(
        default=10,
        gt=0,
        description="Longest that this store may stall, in all, before the work is done locally.",
    )
    follow_libraries: bool = Field(
        True, description="Follow references into installed libraries and registered repositories."
    )
    watch_mode: Literal["auto", "poll"] = Field(
        "auto",
        description="How a long-lived process learns of changes: from the operating system's "
        "events, or by checking every file before each answer.",
    )
    index_patterns: Patterns = Field(
        [], description="Index only the files that match one of these gitignore patterns."
    )
    exclude_patterns: Patterns = Field(
        [], description="Leave out the files that match one of these gitignore patterns."
    )
    include_ignored: InnerFolders = Field(
        [], description="Folders to index although git ignores them, such as generated code."
    )
    languages: ByPattern = Field(
        {}, description="The language of the files that match an extension or a gitignore pattern."
    )
    embeddings_backend: Literal[
        "auto", "onnx", "static", "llamacpp", "sentence-transformers", "none"
    ] = Field(
        "auto",
        description="What runs the embedding model. auto is the default transformer on ONNX "
        "Runtime, static is the bundled table alone, and none is keyword search alone.",
    )
    embeddings_model: str = Field(
        default="",
        description="A preset, a hub name or an absolute path, in place of the default model.",
    )
    model_downloads: bool = Field(
        True, description="Download a model when it is first needed. `models download` always may."
    )
    default_model_folder: Path | None = Field(
        None, description="A copy of the default transformer, to use in place of a download."
    )
    embeddings_device: Literal["auto", "cpu", "metal", "cuda"] = Field(
        default="auto", description="Where every chosen model runs."
    )
    embeddings_dimensions: int = Field(
        default=0,
        ge=0,
        le=65536,
        description="Cut the chosen model's vectors to this; 0 keeps all.",
    )
    reranker_enabled: bool = Field(
        default=False, description="Blend a cross-encoder's scores into the best hits."
    )
    reranker_model: str = Field(
        default="", description="The cross-encoder: a preset, a hub name or an absolute path."
    )
    descriptions_enabled: bool = Field(
        default=False, description="Have a local language model describe undocumented symbols."
    )
    descriptions_model: str = Field(
        default="", description="That model, as a GGUF: a preset, a hub name or an absolute path."
    )
    hyde_enabled: bool = Field(
        default=False, description="Have that model draft code for a query, and search by both."
    )
    hybrid_alpha: float = Field(
        0.5, ge=0, le=1, description="Share of a hybrid search given to vectors over keywords."
    )
    rank_exported_boost: float = Field(
        1.0, ge=0, le=100, description="Multiplies the weight of being exported; 0 turns it off."
    )
    rank_test_penalty: float = Field(
        1.0, ge=0, le=100, description="Multiplies the penalty on tests; 0 turns it off."
    )
    rank_popularity_weight: float = Field(
        default=1.0, ge=0, le=100, description="Multiplies the weight of PageRank; 0 turns it off."
    )
    max_context_tokens: int = Field(
        default=0,
        ge=0,
        le=1_000_000,
        description="The default `budget`, and the largest; 0 leaves each operation its own.",
    )
    max_context_bytes: int = Field(
        default=0, ge=0, description="Most source that one reply quotes; 0 sets no limit."
    )
    learning_enabled: bool = Field(
        default=False, description="Record `picked` and `touched`, and rank by what they report."
    )
    learning_selection_boost: float = Field(
        default=0.4,
        ge=0,
        le=1,
        description="Most that picks add to a score; a top hit has about 1.",
    )
    learning_file_affinity_boost: float = Field(
        default=0.05,
        ge=0,
        le=1,
        description="Most that views and edits of its file add to a score.",
    )
    max_file_bytes: int = Field(4 * 1024 * 1024, ge=1, description="Larger files are skipped.")
    max_files: int = Field(500_000, ge=1, description="A repository with more files is refused.")
    max_library_bytes: int = Field(
        default=2_000_000_000,
        ge=0,
        description="Past this much disk, the indexes of libraries that were used longest ago are "
        "deleted. Those used in the last hour stay.",
    )
    max_published_bytes: int = Field(
        default=2_000_000_000,
        ge=0,
        description="Past this much disk, the copies of published repositories that were used "
        "longest ago are deleted. Those of the latest request stay.",
    )
    max_query_chars: int = Field(100_000, ge=1, description="A longer query is refused.")
    max_request_bytes: int = Field(
        4 * 1024 * 1024, ge=1, le=1 << 40, description="A longer batch line is refused."
    )
    parse_timeout_seconds: float = Field(
        5.0,
        gt=0,
        le=3600,
        description="A file that takes more CPU time to parse is indexed as text.",
    )
    parse_failure_share: float = Field(
        0.2, ge=0, le=1, description="Warn when more of a language's files fail to parse."
    )
    allow_any_root: bool = Field(
        False, description="Allow the home folder, or a folder above it, as a repository."
    )
    workers: int = Field(0, ge=0, le=256, description="Parser processes; 0 means one per core.")

    # The caller's, which a daemon does not share. They hold credentials, so they are no setting.
    _aws_variables: dict[str, str] = PrivateAttr(default_factory=dict)

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return real_path(os.path.expanduser(home))

    @field_validator("default_model_folder")
    @classmethod
    def _is_absolute(cls, folder: Path | None) -> Path | None:
        return folder and cls._all_absolute([folder])[0]

    @field_validator("repo_roots")
    @classmethod
    def _all_absolute(cls, roots: list[Path]) -> list[Path]:
        if not all(os.path.isabs(os.path.expanduser(root)) for root in roots):
            raise ValueError("the paths must be absolute")
        return list(map(cls._absolute, roots))

    @field_validator("max_context_tokens")
    @classmethod
    def _holds_a_reply(cls, tokens: int) -> int:
        if 0 < tokens < _FEWEST_TOKENS:
            raise ValueError(f"it must be 0, or at least {_FEWEST_TOKENS}")
        return tokens

    @property
    def aws_variables(self) -> Mapping[str, str]:
        return self._aws_variables

    def take_aws_variables(self, environment: Mapping[str, str]) -> None:
        self._aws_variables = {k: v for k, v in environment.items() if k.startswith("AWS_")}

    @property
    def indexes_folder(self) -> Path:
        return self.home / "indexes"

    @property
    def libraries_folder(self) -> Path:
        return self.home / "libraries"

    def is_library_copy(self, root: Path) -> bool:
        return root.is_relative_to(self.libraries_folder)

    @property
    def published_folder(self) -> Path:
        return self.home / "published"

    def is_published_copy(self, root: Path) -> bool:
        return root.is_relative_to(self.published_folder)

    def is_copy(self, root: Path) -> bool:
        return self.is_library_copy(root) or self.is_published_copy(root)

    @property
    def models_folder(self) -> Path:
        return self.home / "models"

    @property
    def user_folder(self) -> Path:
        return self.home / "user"
