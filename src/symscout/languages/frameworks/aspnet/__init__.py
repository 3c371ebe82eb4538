"""ASP.NET."""

from symscout.languages.frameworks.spec import ControllerStyle, Framework, RouteQuery

FRAMEWORK = Framework(
    "aspnet",
    routes=RouteQuery(
        "csharp",
        r"Controller|\[(?:Http|Route)|\.Map(?:\b|[A-EG-Z]|Fallback)"
        r"|WebApplication|RouteBuilder|RouteGroup",
        controllers=ControllerStyle(
            project_files=(".csproj",),
            has_patterns=True,
            absolute=("/", "~/"),
            suffixes=("Controller", "Async"),
        ),
    ),
)
