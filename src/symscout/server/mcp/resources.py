"""Resources: addresses for the replies of a few operations."""

from typing import NamedTuple

from mcp import UriTemplate
from mcp_types import Resource, ResourceTemplate

from symscout.core.errors import ErrorCode, SymscoutError
from symscout.server.mcp.tools import Call

MIME_TYPE = "text/plain"


class Entry(NamedTuple):
    name: str
    operation: str
    description: str
    # The argument that the rest of the address gives.
    argument: str = ""

    @property
    def uri(self) -> str:
        return f"symscout://{self.name}" + (f"/{{+{self.argument}}}" if self.argument else "")


RESOURCES = (
    Entry("health", "get_index_stats", "What is indexed, and what is not and why."),
    Entry("changes", "diff_symbols", "The symbols and files that are changed and not committed."),
    Entry("map", "get_repo_map", "The most important files, symbols and routes."),
    Entry("outline", "get_file_symbols", "A file's symbols, with their lines.", "path"),
    Entry("file", "get_file_content", "A file's numbered lines, or path:10-20.", "path"),
    Entry("symbol", "get_definition", "A symbol's source, by id or name.", "symbol"),
)


def list_resources() -> list[Resource]:
    return [
        Resource(name=each.name, uri=each.uri, description=each.description, mime_type=MIME_TYPE)
        for each in RESOURCES
        if not each.argument
    ]


def list_templates() -> list[ResourceTemplate]:
    return [
        ResourceTemplate(
            name=each.name, uri_template=each.uri, description=each.description, mime_type=MIME_TYPE
        )
        for each in RESOURCES
        if each.argument
    ]


def call_for(uri: str) -> Call:
    for each in RESOURCES:
        if (arguments := UriTemplate.parse(each.uri).match(uri)) is not None:
            return Call(each.operation, dict(arguments))
    known = ", ".join(each.uri for each in RESOURCES)
    raise SymscoutError(ErrorCode.NOT_FOUND, f"No resource is at {uri!r:.200}.", f"Known: {known}.")
