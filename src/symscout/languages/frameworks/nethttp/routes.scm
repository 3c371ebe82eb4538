(call_expression function: (_) @_name (#eq? @_name "http.NewServeMux")) @route.router
([(parameter_declaration name: (_) @name @route.router type: (_) @_type)
  (field_declaration name: (_) @name @route.router type: (_) @_type)]
  (#match? @_type "^[*]?http[.]ServeMux$")
  (#set! role "part"))
; The default mux.
(selector_expression
  operand: (_) @route.router field: (_) @_name
  (#eq? @route.router "http")
  (#any-of? @_name "Handle" "HandleFunc"))

(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  arguments: (argument_list (call_expression
    function: (_) @_strip
    arguments: (argument_list . (_) @path . (_) @handler)))
  (#eq? @_name "Handle")
  (#eq? @_strip "http.StripPrefix")
  (#set! mounts)) @route.endpoint
