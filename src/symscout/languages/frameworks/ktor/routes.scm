(call_expression (simple_identifier) @_name (call_suffix (annotated_lambda) @body) (#eq? @_name "routing")) @route.router
(function_declaration
  receiver: (_) @_type (function_body) @body @route.router
  (#any-of? @_type "Route" "Routing")
  (#set! role "part"))
(call_expression
  (simple_identifier) @_name
  (call_suffix (value_arguments . (value_argument (_) @path .)) (annotated_lambda) @body)
  (#eq? @_name "route")) @route.group

(call_expression
  (simple_identifier) @method
  (call_suffix (value_arguments . (value_argument (_) @path .))? (annotated_lambda))
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options")) @route.endpoint
(call_expression
  (simple_identifier) @_name
  (call_suffix (value_arguments . (value_argument (_) @path .))? (annotated_lambda))
  (#eq? @_name "webSocket")) @route.socket
(call_expression
  (simple_identifier) @_name
  (call_suffix (value_arguments . (value_argument (_) @handler .)))
  (#eq? @_name "install")
  (#set! assumed)) @route.middleware
; Any call may be of a function that extends `Route`.
(call_expression (simple_identifier) @child (call_suffix (value_arguments) .)) @route.mount
