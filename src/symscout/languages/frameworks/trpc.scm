(call_expression
  function: (_) @_name
  arguments: (arguments . (object) @body)
  (#match? @_name "^((\\w+\\.)?router|create(TRPC)?Router)$")) @route.router
; A plain object is a router too, once it is mounted.
(variable_declarator value: [(object) @body @route.router (_ . (object) @body) @route.router] (#set! standing "tentative"))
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
