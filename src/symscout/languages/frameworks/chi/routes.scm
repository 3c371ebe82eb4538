(call_expression function: (_) @_name (#any-of? @_name "chi.NewRouter" "chi.NewMux")) @route.router
([(parameter_declaration name: (_) @name @route.router type: (_) @_type)
  (field_declaration name: (_) @name @route.router type: (_) @_type)]
  (#match? @_type "^[*]?chi[.](Router|Mux)$")
  (#set! role "part"))

(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @method)
  arguments: (argument_list . (_) @path . (_) @handler .)
  (#any-of? @method "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "Connect" "Trace")) @route.endpoint
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  arguments: (argument_list . (_) @path . (_) @child .)
  (#eq? @_name "Route")) @route.mount
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  arguments: (argument_list . (_) @path . (_) @handler .)
  (#eq? @_name "Mount")
  (#set! mounts)) @route.endpoint
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  arguments: (argument_list . (_) @child .)
  (#eq? @_name "Group")) @route.mount
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  (#eq? @_name "With")) @route.group
