(parameter (simple_identifier) @name @route.router . (_) @_type . (#eq? @_type "Application"))
(parameter
  (simple_identifier) @name @route.router . (_) @_type .
  (#match? @_type "RoutesBuilder$")
  (#set! role "part"))
(call_expression
  (navigation_expression target: (_) @receiver suffix: (_ (_) @_name))
  (call_suffix (value_arguments) @path)
  (#eq? @_name "grouped")
  (#set! segments)) @route.group

(call_expression
  (navigation_expression target: (_) @receiver suffix: (_ (_) @method))
  (call_suffix (value_arguments (value_argument name: (_) @_label value: (_) @handler)) @path)
  (#any-of? @method "get" "post" "put" "patch" "delete")
  (#eq? @_label "use")
  (#set! segments)) @route.endpoint
(call_expression
  (navigation_expression target: (_) @receiver suffix: (_ (_) @method))
  (call_suffix (value_arguments)? @path (lambda_literal))
  (#any-of? @method "get" "post" "put" "patch" "delete")
  (#set! segments)) @route.endpoint
(call_expression
  (navigation_expression target: (_) @receiver suffix: (_ (_) @_name))
  (call_suffix (value_arguments) @path)
  (#eq? @_name "webSocket")
  (#set! segments)) @route.socket
(call_expression
  (navigation_expression target: (navigation_expression target: (_) @receiver)) @_callee
  (call_suffix (value_arguments . (value_argument value: (_) @handler)))
  (#match? @_callee "middleware\\.use$")) @route.middleware

(call_expression
  (navigation_expression target: (_) @receiver suffix: (_ (_) @_name))
  (call_suffix (value_arguments) @path (lambda_literal) @child)
  (#eq? @_name "group")
  (#set! segments)) @route.mount
(call_expression
  (navigation_expression target: (_) @receiver suffix: (_ (_) @_name))
  (call_suffix (value_arguments (value_argument value: (_) @child)))
  (#eq? @_name "register")) @route.mount
