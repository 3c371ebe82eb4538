(call_expression function: (_) @_name (#match? @_name "^([Ff]astify|require\\(.fastify.\\))$")) @route.router
(formal_parameters
  (_) @name @route.router
  (#match? @name "^\\w+: *(FastifyInstance)\\b")
  (#set! role "part"))
(formal_parameters
  . (_) @name @route.router
  (#match? @name "^fastify\\b")
  (#set! role "part"))

; The method, path and handler are details, from the object.
(call_expression
  function: (member_expression object: (_) @receiver property: (_) @_name)
  arguments: (arguments . (object) .)
  (#eq? @_name "route")) @route.endpoint
(call_expression
  function: (member_expression object: (_) @receiver property: (_) @_name)
  arguments: (arguments . (_) @path . (object) @_options . (_) @handler)
  (#eq? @_name "get")
  (#match? @_options "websocket: *true")) @route.socket
(call_expression
  function: (member_expression object: (_) @receiver property: (_) @_name)
  arguments: (arguments . (string) . (_) @handler)
  (#eq? @_name "addHook")) @route.middleware
