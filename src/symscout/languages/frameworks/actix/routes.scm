(call_expression function: (_) @_name (#match? @_name "^(actix_web::)?App::new$")) @route.router
(call_expression
  function: (_) @_name
  arguments: (arguments . (_) @path)
  (#match? @_name "^((actix_web::)?web::)?(scope|resource)$")
  (#set! role "part")) @route.router
(parameter
  pattern: (identifier) @name @route.router
  type: (_) @_type
  (#match? @_type "ServiceConfig$")
  (#set! role "part"))

; A function with `#[get("/")]` is a router of one route, which `service` mounts.
((attribute_item (attribute . (_) @_name arguments: (token_tree . (string_literal)))) @body @route.router
  (#match? @_name "^(actix_web::)?(get|post|put|patch|delete|head|options|route)$")
  (#set! role "part"))
((attribute_item (attribute . (_) @method arguments: (token_tree . (string_literal) @path))) @route.endpoint
  (#match? @method "^(actix_web::)?(get|post|put|patch|delete|head|options)$")
  (#set! decorates))
((attribute_item (attribute . (_) @_name arguments: (token_tree . (string_literal) @path) @method)) @route.endpoint
  (#match? @_name "^(actix_web::)?route$")
  (#set! decorates))

(call_expression
  function: (field_expression value: (_) @receiver field: (_) @_name)
  arguments: (arguments
    . [(string_literal) (identifier)]? @path
    . (call_expression function: (field_expression value: (_) @method) arguments: (arguments (_) @handler)))
  (#eq? @_name "route")) @route.endpoint
(call_expression
  function: (field_expression value: (_) @receiver field: (_) @method)
  arguments: (arguments . (_) @handler .)
  (#any-of? @method "to" "get" "post" "put" "patch" "delete")) @route.endpoint
(call_expression
  function: (field_expression value: (_) @receiver field: (_) @_name)
  arguments: (arguments . (_) @child)
  (#any-of? @_name "service" "configure")) @route.mount
(call_expression
  function: (field_expression value: (_) @receiver field: (_) @_name)
  arguments: (arguments . (_) @handler)
  (#any-of? @_name "wrap" "wrap_fn")) @route.middleware
