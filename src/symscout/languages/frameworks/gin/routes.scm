(call_expression function: (_) @_name (#any-of? @_name "gin.Default" "gin.New")) @route.router
([(parameter_declaration name: (_) @name @route.router type: (_) @_type)
  (field_declaration name: (_) @name @route.router type: (_) @_type)]
  (#match? @_type "^[*]?gin[.](Engine|RouterGroup|IRouter|IRoutes)$")
  (#set! role "part"))

(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @method)
  arguments: (argument_list . (_) @path (_) @handler .)
  (#any-of? @method "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD" "OPTIONS" "Any")) @route.endpoint
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  arguments: (argument_list . (_) @path)
  (#eq? @_name "Group")) @route.group
