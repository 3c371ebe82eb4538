(new_expression
  constructor: (_) @_name
  arguments: (arguments (object (pair key: (_) @_key value: (_) @path)))
  (#eq? @_name "Elysia")
  (#eq? @_key "prefix")) @route.router
(new_expression constructor: (_) @_name (#eq? @_name "Elysia")) @route.router
(formal_parameters
  (_) @name @route.router
  (#match? @name "^\\w+: *(Elysia)\\b")
  (#set! role "part"))

(call_expression
  function: (member_expression object: (_) @receiver property: (_) @_name)
  arguments: (arguments (_) @handler .)
  (#any-of? @_name "onRequest" "onBeforeHandle" "onAfterHandle" "onTransform")) @route.middleware
