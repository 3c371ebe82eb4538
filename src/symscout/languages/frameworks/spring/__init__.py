"""Spring."""

from symscout.languages.frameworks.client_spec import HttpClient, RequestCall
from symscout.languages.frameworks.spec import ControllerStyle, Framework, RouteQuery

_VERB_ANNOTATIONS = "(?P<verb>Get|Post|Put|Patch|Delete)(?:Mapping|Exchange)"

FRAMEWORK = Framework(
    "spring",
    routes=RouteQuery(
        "java",
        r"springframework\.(?:web|messaging|stereotype\.Controller)",
        keeps_slash=True,
        other_languages=("kotlin",),
        controllers=ControllerStyle(needs_mark=True),
    ),
    client=HttpClient(
        "java",
        (
            RequestCall("(?P<verb>get|post|put|patch|delete|head)(?:For[A-Z][a-z]+)?"),
            RequestCall("exchange|execute", 0, 1),
            RequestCall("uri|RequestMapping|HttpExchange"),
            RequestCall(_VERB_ANNOTATIONS),
        ),
        makers=r"RestTemplate(?:Builder)?|(?:Web|Rest)Client\.(?:create|builder)",
        types=r"(?:Test)?RestTemplate|(?:Web|Rest|WebTest)Client(?:\.Builder)?",
        chained=r"build|mutate|default\w+|filter|request\w+|clientConnector",
        base="baseUrl|rootUri",
        base_is_first=True,
        interface_marks=r"FeignClient|(?:Http|Get|Post|Put|Patch|Delete)Exchange",
        annotations="(?:Get|Post|Put|Patch|Delete|Request|Http)(?:Mapping|Exchange)",
    ),
)
