(new_expression constructor: (_) @_name (#any-of? @_name "Hono" "OpenAPIHono")) @route.router
(formal_parameters
  (_) @name @route.router
  (#match? @name "^\\w+: *(Hono)\\b")
  (#set! role "part"))

(call_expression
  function: (member_expression object: (_) @receiver property: (_) @_name)
  arguments: (arguments . (_) @method . (_) @path (_) @handler .)
  (#eq? @_name "on")) @route.endpoint
