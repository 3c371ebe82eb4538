(call function: (_) @_name (#match? @_name "^(fastapi\\.)?FastAPI$")) @route.router
(call function: (_) @_name (#match? @_name "^(fastapi\\.)?\\w*APIRouter$") (#set! role "part")) @route.router
