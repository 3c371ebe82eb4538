"""What became of each listed repository."""

from dataclasses import dataclass, field
from typing import Literal

from symscout.multirepo.fleet.sources import Source
from symscout.multirepo.publishing.publish import Published


@dataclass(frozen=True)
class Outcome:
    repository: str
    name: str
    status: Literal["published", "skipped", "failed"]
    # Why it failed.
    error: str | None = None
    commit: str | None = None
    files: int = 0
    lines: int = 0
    embedded: int = 0
    uploaded_bytes: int = 0
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, source: Source, published: Published) -> "Outcome":
        return cls(
            source.label,
            published.name,
            "skipped" if published.was_there else "published",
            commit=published.commit,
            files=published.files,
            lines=published.lines,
            embedded=published.embedded,
            uploaded_bytes=published.uploaded_bytes,
            warnings=published.warnings,
        )

    @classmethod
    def failure(cls, source: Source, error: str) -> "Outcome":
        return cls(source.label, source.name, "failed", error)
