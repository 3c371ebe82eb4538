; Each call is made either on the facade, or further along a chain.
(program) @body @route.router

((_ [scope: (_) @_facade object: [(scoped_call_expression) (member_call_expression)] @receiver]
    name: (_) @_name arguments: (_ (argument [(anonymous_function) (arrow_function)] @body))) @route.group
  (#match? @_facade "(^|\\\\)Route$")
  (#eq? @_name "group"))
((_ [scope: (_) @_facade object: [(scoped_call_expression) (member_call_expression)] @receiver]
    name: (_) @_name arguments: (_ . (argument (_) @path .))) @route.group
  (#match? @_facade "(^|\\\\)Route$")
  (#eq? @_name "prefix"))
((_ [scope: (_) @_facade object: [(scoped_call_expression) (member_call_expression)] @receiver]
    name: (_) @_name arguments: (_ . (argument (_) @controller .))) @route.group
  (#match? @_facade "(^|\\\\)Route$")
  (#eq? @_name "controller"))
((_ [scope: (_) @_facade object: [(scoped_call_expression) (member_call_expression)] @receiver]
    name: (_) @_name arguments: (_ . (argument (_) @module .))) @route.group
  (#match? @_facade "(^|\\\\)Route$")
  (#eq? @_name "namespace"))
(scoped_call_expression
  scope: (_) @_facade name: (_) @_name
  (#match? @_facade "(^|\\\\)Route$")
  (#match? @_name "^(middleware|withoutMiddleware|name|as|domain|where\\w*|can|missing|\\w+Bindings)$")) @route.group

((_ [scope: (_) @_facade object: [(scoped_call_expression) (member_call_expression)] @receiver]
    name: (_) @method arguments: (_ (argument (_) @path .) (argument (_) @handler .))) @route.endpoint
  (#match? @_facade "(^|\\\\)Route$")
  (#any-of? @method "get" "post" "put" "patch" "delete" "options" "any")
  (#set! callable))
((_ [scope: (_) @_facade object: [(scoped_call_expression) (member_call_expression)] @receiver]
    name: (_) @_name arguments: (_ (argument) @method (argument (_) @path .) (argument (_) @handler .))) @route.endpoint
  (#match? @_facade "(^|\\\\)Route$")
  (#eq? @_name "match")
  (#set! callable))
((_ [scope: (_) @_facade object: [(scoped_call_expression) (member_call_expression)] @receiver]
    name: (_) @handler arguments: (_ . (argument (_) @path .))) @route.endpoint
  (#match? @_facade "(^|\\\\)Route$")
  (#any-of? @handler "view" "inertia" "livewire")
  (#set! method "GET"))
((_ [scope: (_) @_facade object: [(scoped_call_expression) (member_call_expression)] @receiver]
    name: (_) @handler arguments: (_ . (argument (_) @path .))) @route.endpoint
  (#match? @_facade "(^|\\\\)Route$")
  (#any-of? @handler "redirect" "permanentRedirect"))
((_ [scope: (_) @_facade object: [(scoped_call_expression) (member_call_expression)] @receiver]
    name: (_) @_name arguments: (_ . (argument (_) @handler .))) @route.endpoint
  (#match? @_facade "(^|\\\\)Route$")
  (#eq? @_name "fallback")
  (#set! method "GET") (#set! path "{fallbackPlaceholder}") (#set! callable))

((_ [scope: (_) @_facade object: [(scoped_call_expression) (member_call_expression)] @receiver]
    name: (_) @_name arguments: (_ . (argument (_) @names .) . (argument (_) @controller .))) @route.resource
  (#match? @_facade "(^|\\\\)Route$")
  (#eq? @_name "resource")
  (#set! callable))
((_ [scope: (_) @_facade object: [(scoped_call_expression) (member_call_expression)] @receiver]
    name: (_) @_name arguments: (_ . (argument (_) @names .) . (argument (_) @controller .))) @route.resource
  (#match? @_facade "(^|\\\\)Route$")
  (#eq? @_name "apiResource")
  (#set! callable) (#set! except "create edit"))
((_ [scope: (_) @_facade object: [(scoped_call_expression) (member_call_expression)] @receiver]
    name: (_) @_name arguments: (_ . (argument (_) @names .) . (argument (_) @controller .))) @route.resource
  (#match? @_facade "(^|\\\\)Route$")
  (#eq? @_name "singleton")
  (#set! callable) (#set! singular) (#set! except "index create store destroy"))
((_ [scope: (_) @_facade object: [(scoped_call_expression) (member_call_expression)] @receiver]
    name: (_) @_name arguments: (_ . (argument (_) @names .) . (argument (_) @controller .))) @route.resource
  (#match? @_facade "(^|\\\\)Route$")
  (#eq? @_name "apiSingleton")
  (#set! callable) (#set! singular) (#set! except "index create store destroy edit"))
(scoped_call_expression
  name: (_) @_name
  arguments: (_ . (argument (_ (array_element_initializer (_) @names (_) @controller) @route.resource)))
  (#eq? @_name "resources")
  (#set! callable))
(scoped_call_expression
  name: (_) @_name
  arguments: (_ . (argument (_ (array_element_initializer (_) @names (_) @controller) @route.resource)))
  (#eq? @_name "apiResources")
  (#set! callable) (#set! except "create edit"))

; Other files of routes
((_ [scope: (_) @_facade object: [(scoped_call_expression) (member_call_expression)] @receiver]
    name: (_) @_name arguments: (_ (argument [(function_call_expression) (binary_expression) (string)] @child) .)) @route.mount
  (#match? @_facade "(^|\\\\)Route$")
  (#eq? @_name "group"))
[(require_expression (_) @child) (require_once_expression (_) @child) (include_expression (_) @child)] @route.mount
(member_call_expression
  name: (_) @_name
  arguments: (_ (argument name: (_) @_key [(binary_expression) @child (function_call_expression) @child (_ (array_element_initializer (_) @child))]) @route.mount
    (argument name: (_) @_prefix (_) @path .))
  (#eq? @_name "withRouting") (#eq? @_key "api") (#eq? @_prefix "apiPrefix")
  (#set! each))
(member_call_expression
  name: (_) @_name
  arguments: (_ (argument name: (_) @_key [(binary_expression) @child (function_call_expression) @child (_ (array_element_initializer (_) @child))]) @route.mount)
  (#eq? @_name "withRouting") (#eq? @_key "api")
  (#set! path "api") (#set! each))
([(function_call_expression) (binary_expression) (string)] @name @route.module
  (#match? @name "\\.php['\"][\\s)]*$")
  (#set! file))

; Options in an array, or further along the chain
(_ arguments: (_ (argument (_ (array_element_initializer . (string (_) @_key) (_) @path)))) (#eq? @_key "prefix")) @route.detail
(_ arguments: (_ (argument (_ (array_element_initializer . (string (_) @_key) (_) @module)))) (#eq? @_key "namespace")) @route.detail
(_ arguments: (_ (argument (_ (array_element_initializer . (string (_) @_key) (_) @controller)))) (#eq? @_key "controller")) @route.detail
(_ arguments: (_ (argument (_ (array_element_initializer . (string (_) @_key) (_) @only)))) (#eq? @_key "only")) @route.detail
(_ arguments: (_ (argument (_ (array_element_initializer . (string (_) @_key) (_) @except)))) (#eq? @_key "except")) @route.detail
(_ arguments: (_ (argument (_ (array_element_initializer . (string (_) @_key) (_) @key)))) (#eq? @_key "parameters")) @route.detail
(_ arguments: (_ (argument (_ (array_element_initializer . (string (_) @_key) (_) @handler)))) (#eq? @_key "uses") (#set! replaces)) @route.detail
(member_call_expression object: (_) @of name: (_) @_name arguments: (_) @only (#eq? @_name "only")) @route.detail
(member_call_expression object: (_) @of name: (_) @_name arguments: (_) @except (#eq? @_name "except")) @route.detail
(member_call_expression object: (_) @of name: (_) @_name arguments: (_) @key (#eq? @_name "parameters")) @route.detail
(member_call_expression object: (_) @of name: (_) @_name arguments: (_) @shallow (#eq? @_name "shallow")) @route.detail
