(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  arguments: (argument_list (_) @handler)
  (#eq? @_name "Use")
  (#not-match? @handler "^/[/*]")
  (#set! each)) @route.middleware
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  arguments: (argument_list . (_) @method . (_) @path (_) @handler .)
  (#any-of? @_name "Method" "MethodFunc" "Handle" "Match")) @route.endpoint
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  arguments: (argument_list . (_) @path . (_) @handler .)
  (#any-of? @_name "Handle" "HandleFunc")) @route.endpoint
(call_expression function: (_) @child arguments: (argument_list (_) @receiver) (#set! passes) (#set! each)) @route.mount

(short_var_declaration left: (_ . (_) @name .) right: (_ . (_) @value .)) @route.variable
(assignment_statement left: (_ . (_) @name .) operator: "=" right: (_ . (_) @value .)) @route.variable
(var_spec name: (_) @name value: (_ . (_) @value .)) @route.variable
(const_spec name: (_) @name value: (_ . (_) @value .)) @route.variable
(call_expression function: (_) @value arguments: (argument_list (_) @handler .)) @route.call
(call_expression function: (_) @value) @route.call
; The method in `users{}.Routes()`.
(selector_expression operand: [(composite_literal) (call_expression)] field: (_) @value) @route.same
(func_literal parameters: (_ . (parameter_declaration name: (_) @value))) @route.function
(func_literal) @route.function
