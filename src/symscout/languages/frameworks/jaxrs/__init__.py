"""JAX-RS, as in Jersey, RESTEasy, Quarkus and Dropwizard."""

from symscout.languages.frameworks.spec import ControllerStyle, Framework, RouteQuery

FRAMEWORK = Framework(
    "jaxrs",
    routes=RouteQuery(
        "java",
        r"\.ws\.rs\.",
        other_languages=("kotlin",),
        controllers=ControllerStyle(
            project_files=("pom.xml", "build.gradle", "build.gradle.kts"), needs_mount=True
        ),
    ),
)
