; Nothing but its customary name tells the root from a router whose mount was not found.
(variable_declarator
  name: (_) @_root
  value: (call_expression arguments: (arguments . (object) @body)) @route.router
  (#any-of? @_root "appRouter" "rootRouter"))
(call_expression
  function: (_) @_name
  arguments: (arguments . (object) @body)
  (#match? @_name "^((\\w+\\.)?router|create(TRPC)?Router)$")
  (#set! role "part")) @route.router
; A plain object is a router too, once it is mounted.
(variable_declarator value: [(object) @body @route.router (_ . (object) @body) @route.router] (#set! role "tentative"))
(pair key: (_) @path value: (object) @body (#set! key)) @route.group

(pair
  key: (_) @path
  value: (call_expression
    function: (member_expression property: (_) @method)
    arguments: (arguments . (_) @handler))
  (#any-of? @method "query" "mutation" "subscription")
  (#set! key)) @route.procedure
(pair key: (_) @path value: [(identifier) (member_expression) (call_expression)] @child (#set! key)) @route.mount
((shorthand_property_identifier) @path @child @route.mount (#set! key))
(call_expression
  function: (_) @_name
  arguments: (arguments . (_) @handler .)
  (#eq? @_name "t.middleware")
  (#set! assumed)) @route.middleware

; A procedure that is declared by itself is a router of one.
(variable_declarator
  value: (call_expression function: (member_expression) @_builder) @body @route.router
  (#match? @_builder "(?s)rocedure.*\\.(query|mutation|subscription)$")
  (#set! role "tentative"))
(variable_declarator
  name: (identifier) @handler
  value: (call_expression function: (member_expression object: (_) @_builder property: (_) @method)) @route.procedure
  (#any-of? @method "query" "mutation" "subscription")
  (#match? @_builder "rocedure"))
; Objects in a procedure's own code are not part of the router around it.
(call_expression
  function: (member_expression property: (_) @_name)
  arguments: (arguments) @body @route.router
  (#any-of? @_name "query" "mutation" "subscription" "input" "output" "meta" "use")
  (#set! role "tentative"))
