(export_statement (_ (variable_declarator
  name: (identifier) @path @handler
  value: (call_expression function: (identifier) @method)) @route.procedure)
  (#any-of? @method "query" "mutation" "action" "internalQuery" "internalMutation" "internalAction")
  (#set! key) (#set! assumed))

(call_expression function: (_) @_name (#eq? @_name "httpRouter")) @route.router
; The method, path and handler are details, from the object.
(call_expression
  function: (member_expression object: (_) @receiver property: (_) @_name)
  arguments: (arguments . (object) .)
  (#eq? @_name "route")) @route.endpoint
