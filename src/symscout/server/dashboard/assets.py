"""The dashboard's own files. They hold nothing of the user's, so they need no token."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

_FOLDER = Path(__file__).with_name("static")
# Not `mimetypes`: a system's table may give scripts a type that browsers refuse.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'",
    *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "connect")),
    *(f"{use} 'none'" for use in ("base-uri", "form-action", "frame-ancestors", "trusted-types")),
    # With no policy allowed to make trusted values, no string can ever be parsed as HTML.
    "require-trusted-types-for 'script'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

# The files by URL path. A request can only pick from these, and never names a file on disk.
FILES = {"/": _FOLDER / "index.html"} | {
    f"/static/{file.relative_to(_FOLDER).as_posix()}": file
    for file in _FOLDER.rglob("*")
    if file.suffix in _TYPES and file.suffix != ".html"
}


def serve(request: Request) -> Response:
    file = FILES[request.scope["path"]]
    return Response(file.read_bytes(), headers=_HEADERS, media_type=_TYPES[file.suffix])
