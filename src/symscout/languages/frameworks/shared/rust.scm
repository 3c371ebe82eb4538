(let_declaration pattern: (identifier) @name value: (_) @value) @route.variable
(const_item name: (_) @name value: (_) @value) @route.variable
; Settings that hand the router back.
(call_expression
  function: (field_expression value: (_) @value field: (_) @_name)
  (#any-of? @_name "with_state" "app_data" "clone" "guard" "name" "fallback_service" "nest_service" "route_service" "default_service")) @route.same
(await_expression (_) @value) @route.same
(call_expression function: (_) @value arguments: (arguments (_) @handler .)) @route.call
(call_expression function: (_) @value) @route.call
(closure_expression) @route.function
