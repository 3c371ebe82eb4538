"""Spring."""

from symscout.languages.frameworks.spec import ControllerStyle, Framework, RouteQuery

FRAMEWORK = Framework(
    "spring",
    routes=RouteQuery(
        "java",
        r"springframework\.(?:web|messaging|stereotype\.Controller)",
        keeps_slash=True,
        other_languages=("kotlin",),
        controllers=ControllerStyle(needs_mark=True),
    ),
)
