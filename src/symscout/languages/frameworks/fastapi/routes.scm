(call function: (_) @_name (#match? @_name "^(fastapi\\.)?FastAPI$")) @route.router
(call function: (_) @_name (#match? @_name "^(fastapi\\.)?APIRouter$") (#set! standing "part")) @route.router
