"""The object that describes a published commit. It is written last, so it is the commit point."""

import hashlib
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from symscout.sharing.errors import UnreadableIndexError, damaged

# Raise it with any change to the manifest, the packs or their records.
FORMAT = 1
MOST_MANIFEST_BYTES = 16 * 1024 * 1024
MOST_PACK_BYTES = 256 * 1024 * 1024
# Real packs shrink to about a fifth. One that shrinks far more than this is stored as it is.
MOST_INFLATION = 200
MOST_RECORDS = 65_536
_MAGIC = b"symscout-index"

_Text = Annotated[str, Field(max_length=1000)]
_Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


class Blob(_Model):
    """A compressed object that is never changed."""

    name: str = Field(pattern=r"^[0-9a-f]{32}$")
    digest: _Digest
    size: int = Field(ge=0, le=MOST_PACK_BYTES)
    unpacked_size: int = Field(ge=0, le=MOST_PACK_BYTES)


class Pack(_Model):
    """Some records. Their keys are apart, so that a reader can tell whether it wants any."""

    keys: Blob
    records: Blob
    # A bit for each record that is not part of this commit, in hexadecimal.
    dropped: str = Field("0", pattern=r"^[0-9a-f]+$")


class Vectors(_Model):
    # It names a folder.
    space: str = Field(pattern=r"^[a-z0-9][a-z0-9-]{0,150}$")
    kind: Literal["bundled", "default", "chosen"]
    dimensions: int = Field(ge=1, le=65536)
    packs: list[Pack]

    @model_validator(mode="after")
    def _is_as_named(self) -> Self:
        """A model's space is opened by its name, which must settle the size of its vectors."""
        if self.kind != "bundled" and self.space.split("-")[-3:-2] != [str(self.dimensions)]:
            raise ValueError("the dimensions are not those in the name")
        return self


class Manifest(_Model):
    # What people call the repository.
    name: _Text
    commit: str = Field(pattern=r"^[0-9a-f]{40,64}$")
    # The version of the code that made its facts and edges.
    extractor: _Text
    # The setting, as the commit's own file gives it.
    languages: dict[_Text, _Text]
    files: int = Field(ge=0)
    lines: int = Field(ge=0)
    facts: list[Pack]
    edges: list[Pack]
    source: list[Pack]
    vectors: list[Vectors]

    @property
    def blobs(self) -> list[Blob]:
        of_vectors = (pack for each in self.vectors for pack in each.packs)
        packs = *self.facts, *self.edges, *self.source, *of_vectors
        return [blob for pack in packs for blob in (pack.keys, pack.records)]

    def encode(self) -> bytes:
        """A line with the format and a checksum, and then JSON."""
        body = self.model_dump_json().encode()
        return b"%s %d %s\n%s" % (_MAGIC, FORMAT, checksum(body).encode(), body)

    @classmethod
    def decode(cls, data: bytes) -> "Manifest":
        heading, _, body = data.partition(b"\n")
        magic, version, digest = [*heading[:200].split(b" "), b"", b""][:3]
        if magic == _MAGIC and version.isdigit() and int(version) != FORMAT:
            raise UnreadableIndexError(
                f"The published index has format {int(version)}; this symscout reads {FORMAT}.",
                "Publish and read with the same release.",
            )
        if (magic, digest) != (_MAGIC, checksum(body).encode()) or not version.isdigit():
            raise damaged("its manifest has the wrong checksum")
        try:
            return cls.model_validate_json(body)
        except ValidationError:
            raise damaged("its manifest is not valid") from None


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
