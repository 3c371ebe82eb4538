(call_expression function: (_) @_name (#eq? @_name "fiber.New")) @route.router
([(parameter_declaration name: (_) @name @route.router type: (_) @_type)
  (field_declaration name: (_) @name @route.router type: (_) @_type)]
  (#match? @_type "^[*]?fiber[.](App|Router|Group)$")
  (#set! role "part"))

; `app.Route("/a").Get(handler)`
(call_expression
  function: (selector_expression operand: (call_expression) @receiver field: (_) @method)
  arguments: (argument_list (_) @handler .)
  (#any-of? @method "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "All")
  (#match? @receiver "\\.Route(Chain)?\\([^,()]*\\)")) @route.endpoint
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @method)
  arguments: (argument_list . (_) @path (_) @handler .)
  (#any-of? @method "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "Connect" "Trace" "All")) @route.endpoint
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  arguments: (argument_list . (_) @method . (_) @path (_) @handler .)
  (#eq? @_name "Add")) @route.endpoint
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  arguments: (argument_list . (_) @path)
  (#eq? @_name "Group")) @route.group
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  arguments: (argument_list . (_) @path .)
  (#any-of? @_name "Route" "RouteChain")) @route.group
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  arguments: (argument_list . (_) @path . (_) @child)
  (#any-of? @_name "Route" "Mount")) @route.mount
(call_expression function: (selector_expression operand: (_) @value field: (_) @_name) (#eq? @_name "Name")) @route.same

; In `Use(a, b)`, only the value of `a` says whether it is a path.
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  arguments: (argument_list
    . [(interpreted_string_literal) (raw_string_literal) (identifier) (selector_expression) (binary_expression)] @path
    (_) @handler)
  (#eq? @_name "Use")
  (#not-match? @handler "^/[/*]")
  (#set! each) (#set! mounts) (#set! optional)) @route.middleware
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name @route.middleware)
  arguments: (argument_list . [(identifier) (selector_expression)] @handler . (_))
  (#eq? @_name "Use")
  (#set! unless-path))
(call_expression
  function: (selector_expression operand: (_) @receiver field: (_) @_name)
  arguments: (argument_list . (_) @handler .)
  (#eq? @_name "Use")
  (#set! mounts)) @route.middleware
