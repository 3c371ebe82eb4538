; What Express, Hono, Fastify and Elysia write alike. It counts only if the receiver is a router.
(call_expression
  function: (member_expression object: (_) @receiver property: (_) @method)
  arguments: (arguments . (_) @path [(identifier) (member_expression) (call_expression) (arrow_function) (function_expression) (generator_function)] @handler .)
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "all")
  (#match? @path "^(['\"`/\\[]|[\\w.]*(PATH|ROUTE|[Pp]ath|[Rr]outes|[Uu]rl)[\\w.]*\\(|[\\w.]+(\\[.*\\])?(\\s*\\+[\\s\\S]*)?$)")) @route.endpoint
(call_expression
  function: (member_expression object: (_) @receiver property: (_) @method)
  arguments: (arguments . (string) @path . (_) @handler)
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "all")) @route.endpoint
; `app.route("/a").get(handler)`
(call_expression
  function: (member_expression object: (call_expression) @receiver property: (_) @method)
  arguments: (arguments . [(identifier) (member_expression) (call_expression) (arrow_function) (function_expression) (generator_function)] @handler .)
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "all")
  (#match? @receiver "\\.route\\(")) @route.endpoint
(call_expression
  function: (member_expression object: (_) @receiver property: (_) @_name)
  arguments: (arguments . [(string) (template_string) (identifier) (member_expression) (binary_expression)] @path .)
  (#any-of? @_name "route" "basePath")) @route.group
(call_expression
  function: (member_expression object: (_) @receiver property: (_) @_name)
  arguments: (arguments . (_) @path . (_) @handler .)
  (#eq? @_name "ws")) @route.socket

(call_expression
  function: (member_expression object: (_) @receiver property: (_) @_name)
  arguments: (arguments . (_) @path (_) @handler)
  (#eq? @_name "use")
  (#match? @path "^(['\"`/]|\\[ *['\"]|[\\w.]*([A-Z_]{3}|[Pp]refix|[Pp]ath)( *\\+.*)?$)")
  (#not-match? @handler "^/[/*]")
  (#set! each) (#set! mounts)) @route.middleware
; In `use(a, b)`, only the value of `a` says whether it is a path.
(call_expression
  function: (member_expression object: (_) @receiver property: (_) @_name)
  arguments: (arguments . [(identifier) (member_expression) (subscript_expression) (binary_expression)] @path (_) @handler)
  (#eq? @_name "use")
  (#not-match? @handler "^/[/*]")
  (#set! each) (#set! mounts) (#set! optional)) @route.middleware
(call_expression
  function: (member_expression object: (_) @receiver property: (_) @_name @route.middleware)
  arguments: (arguments . [(identifier) (member_expression)] @handler . (_))
  (#eq? @_name "use")
  (#not-match? @handler "([A-Z_]{3}|[Pp]refix|[Pp]ath)$")
  (#set! mounts) (#set! unless-path))
(call_expression
  function: (member_expression object: (_) @receiver property: (_) @_name)
  arguments: (arguments (_) @handler)
  (#eq? @_name "use")
  (#not-match? @handler "^/[/*]")
  (#set! each) (#set! mounts)) @route.middleware
(call_expression
  function: (member_expression object: (_) @receiver property: (_) @_name)
  arguments: (arguments . (_) @path . (_) @child)
  (#any-of? @_name "route" "group")) @route.mount
(call_expression
  function: (member_expression object: (_) @receiver property: (_) @_name)
  arguments: (arguments . (_) @handler)
  (#eq? @_name "register")
  (#set! mounts)) @route.middleware
(call_expression
  function: (_) @child
  arguments: (arguments . (identifier) @receiver)
  (#set! passes)) @route.mount

(call_expression
  arguments: (arguments (object (pair key: (_) @_key value: (_) @path)))
  (#any-of? @_key "prefix" "url" "path" "pathPrefix")) @route.detail
(call_expression
  arguments: (arguments (object (pair key: (_) @_key value: (_) @method)))
  (#eq? @_key "method")) @route.detail
(call_expression
  arguments: (arguments (object [
    (pair key: (_) @_key value: (_) @handler)
    (shorthand_property_identifier) @_key @handler
    (method_definition name: (_) @_key @handler)]))
  (#eq? @_key "handler")) @route.detail

(variable_declarator name: (identifier) @name value: (_) @value) @route.variable
(variable_declarator
  name: (object_pattern (shorthand_property_identifier_pattern) @name @value)
  value: [(identifier) (member_expression)]) @route.variable
(assignment_expression left: (_) @name right: (_) @value (#eq? @name "module.exports") (#set! default)) @route.variable
(assignment_expression left: (_) @name right: (_) @value) @route.variable
(export_statement value: (_) @value (#set! default)) @route.variable
(assignment_expression right: (_) @value) @route.same
(await_expression (_) @value) @route.same
(parenthesized_expression (_) @value) @route.same
(call_expression
  function: (_) @_name arguments: (arguments . (string) @name)
  (#any-of? @_name "require" "import")) @route.module
(import_statement (import_clause (identifier) @alias) source: (_) @name) @route.module
; Settings that hand the router back.
(call_expression
  function: (member_expression object: (_) @value property: (_) @_name)
  (#match? @_name "^(state|decorate|derive|model|macro|guard|onError|notFound|withTypeProvider)$")) @route.same
(call_expression function: (_) @value arguments: (arguments (_) @handler .)) @route.call
(call_expression function: (_) @value) @route.call

; Any first parameter is a router, once a router is passed to it.
(formal_parameters . (_) @name @route.router (#set! role "tentative"))
(arrow_function parameter: (_) @name @route.router (#set! role "tentative"))
(arrow_function parameter: (_) @value) @route.function
(_ parameters: (formal_parameters . (_) @value)) @route.function
[(arrow_function) (function_expression) (generator_function)] @route.function

(for_in_statement left: (identifier) @name "of" right: (_) @value) @route.loop
(call_expression
  function: (member_expression object: (_) @value property: (_) @_name)
  arguments: (arguments . (arrow_function [(identifier) @name (formal_parameters . (_) @name)] . (_) .))
  (#eq? @_name "forEach")) @route.loop
