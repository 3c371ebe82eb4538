(call_expression function: (_) @_name (#match? @_name "^(axum::)?Router(::<.*>)?::new$")) @route.router

; `get(list).post(create)` is a router without a path, which `route` mounts.
(call_expression
  function: [(identifier) @_name (scoped_identifier name: (_) @_name)]
  (#any-of? @_name "get" "post" "put" "patch" "delete" "head" "options" "any")
  (#set! role "tentative")) @body @route.router
(call_expression
  function: [(identifier) @method (scoped_identifier name: (_) @method)]
  arguments: (arguments . (_) @handler .)
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "any")) @route.endpoint
(call_expression
  function: (field_expression value: (call_expression) @receiver field: (_) @method)
  arguments: (arguments . (_) @handler .)
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options")) @route.endpoint

(call_expression
  function: (field_expression value: (_) @receiver field: (_) @_name)
  arguments: (arguments . (_) @path . (_) @child)
  (#any-of? @_name "route" "nest")) @route.mount
(call_expression
  function: (field_expression value: (_) @receiver field: (_) @_name)
  arguments: (arguments . (_) @child)
  (#eq? @_name "merge")) @route.mount
(call_expression
  function: (field_expression value: (_) @receiver field: (_) @_name)
  arguments: (arguments . (_) @handler)
  (#eq? @_name "fallback")
  (#set! path "*")) @route.endpoint
(call_expression
  function: (field_expression value: (_) @receiver field: (_) @_name)
  arguments: (arguments . (_) @handler)
  (#any-of? @_name "layer" "route_layer")) @route.middleware
