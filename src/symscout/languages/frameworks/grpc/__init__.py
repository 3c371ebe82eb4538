"""gRPC: the names that its code generators give to a service's stubs and servers."""

from typing import NamedTuple

from symscout.languages.frameworks.spec import Framework

FRAMEWORK = Framework("grpc")

# Code that uses gRPC has one of these in an import or a name.
CLUES = ("grpc", "Grpc")
# The files that its generators write, where no header says so.
GENERATED = r"(?:Grpc(?:Kt)?\.(?:java|kt|cs)|_grpc(?:_web)?_pb\.(?:js|d\.ts)|_grpc\.py)$"


class Naming(NamedTuple):
    """Each pattern is for the end of a dotted name, and its group is the service's name."""

    # A stub's type, or the function that makes one.
    stubs: tuple[str, ...]
    # What a server extends, embeds or implements.
    bases: tuple[str, ...]
    # A call that is given a server. Without a group, its first argument names the service.
    registration: str = ""
    # What its name starts with.
    registration_clue: str = ""
    # The methods of a stub that return another stub.
    options: str = ""
    # What a stub's method may have after the name of its rpc.
    suffix: str = ""
    # A schema may be loaded at run time, which makes a stub's type of each service's own name.
    loads_schemas: bool = False
    # A base may be extended where an object is made, by a class without a name.
    has_anonymous_classes: bool = False


# By family of languages.
NAMINGS = {
    "python": Naming(
        (r"(\w+)Stub",),
        (r"(\w+)Servicer", r"(\w+)Base"),
        r"add_(\w+)Servicer_to_server",
        "Servicer_to_server",
    ),
    "go": Naming(
        (r"New(\w+)Client", r"(\w+)Client"),
        (r"(?:Unimplemented|Unsafe)(\w+)Server", r"(\w+)Server"),
        r"Register(\w+)Server",
        "Register",
    ),
    "jvm": Naming(
        (r"(\w+?)(?:Blocking(?:V2)?|Future|Coroutine)?Stub", r"(\w+)Grpc(?:Kt)?\.new\w*Stub"),
        (r"(\w+?)(?:Coroutine)?ImplBase", r"(\w+)Grpc\.AsyncService"),
        options=r"with[A-Z]\w*",
        has_anonymous_classes=True,
    ),
    "csharp": Naming((r"(\w+)Client",), (r"(\w+)Base",), options="WithHost", suffix="Async"),
    "javascript": Naming(
        (r"(\w+?)(?:Promise)?Client(?:Impl)?", r"I(\w+)Client"),
        (r"(\w+)Server", r"I(\w+)Server", r"(\w+)Implementation"),
        "addService",
        "addService",
        loads_schemas=True,
    ),
}
# In `addService`: `pkg.Greeter.service`, `GreeterService` or `GreeterDefinition`.
SERVICE_ARGUMENTS = (r"(\w+)\.service", r"(\w+)Service", r"(\w+)Definition")
# NestJS marks a server's methods. The class and the method give the names that are left out.
METHOD_DECORATORS = ("GrpcMethod", "GrpcStreamMethod", "GrpcStreamCall")
