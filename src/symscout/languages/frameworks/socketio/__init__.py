"""Socket.IO and ws."""

from symscout.languages.frameworks.spec import Framework, RouteQuery

FRAMEWORK = Framework("socket.io", routes=RouteQuery("javascript", r"socket\.io['\"]|['\"]ws['\"]"))
