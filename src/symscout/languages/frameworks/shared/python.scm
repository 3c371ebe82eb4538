; What FastAPI and Flask write alike. In a file that imports either, any receiver will do.
((decorator (call
  function: (attribute object: (_) @receiver attribute: (_) @_name)
  arguments: (argument_list . (_) @path)) @route.endpoint)
  (#any-of? @_name "route" "api_route")
  (#not-match? @path "^(\\w+ *=|#)")
  (#set! method "GET") (#set! assumed) (#set! decorates))
((decorator (call
  function: (attribute object: (_) @receiver attribute: (_) @method)
  arguments: (argument_list . (string) @path)) @route.endpoint)
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "trace")
  (#match? @path "^\\w?['\"][/'\"]")
  (#set! assumed) (#set! decorates))
((decorator (call
  function: (attribute object: (_) @receiver attribute: (_) @method)
  arguments: (argument_list . [(string) (identifier) (attribute) (binary_operator) (subscript) (call) (concatenated_string)]? @path)) @route.endpoint)
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "trace")
  (#set! decorates))
((decorator (call
  function: (attribute object: (_) @receiver attribute: (_) @_name)
  arguments: (argument_list . [(string) (identifier) (attribute) (binary_operator) (subscript)]? @path)) @route.socket)
  (#any-of? @_name "websocket" "websocket_route")
  (#set! assumed) (#set! decorates))
((decorator [
  (attribute object: (_) @receiver attribute: (_) @_name)
  (call function: (attribute object: (_) @receiver attribute: (_) @_name))] @route.middleware)
  (#match? @_name "^(middleware|(before|after|teardown)_request)$")
  (#set! assumed) (#set! decorates))

(call
  function: (attribute object: (_) @receiver attribute: (_) @_name)
  arguments: (argument_list . (_) @path . [(identifier) (attribute) (call)]? @handler)
  (#any-of? @_name "add_api_route" "add_route")
  (#not-match? @path "^\\w+ *=")
  (#set! method "GET")) @route.endpoint
(call
  function: (attribute object: (_) @receiver attribute: (_) @_name)
  arguments: (argument_list . (_) @path . (string) . [(identifier) (attribute) (call)] @handler)
  (#eq? @_name "add_url_rule")
  (#set! method "GET") (#set! assumed)) @route.endpoint
(call
  function: (attribute object: (_) @receiver attribute: (_) @_name)
  arguments: (argument_list . (_) @path)
  (#eq? @_name "add_url_rule")
  (#set! method "GET") (#set! assumed)) @route.endpoint
(call
  function: (attribute object: (_) @receiver attribute: (_) @_name)
  arguments: (argument_list . (_) @handler)
  (#eq? @_name "add_middleware")) @route.middleware

(call
  function: (attribute object: (_) @receiver attribute: (_) @_name)
  arguments: (argument_list . (_) @child)
  (#eq? @_name "include_router")
  (#set! assumed)) @route.mount
(call
  function: (attribute object: (_) @receiver attribute: (_) @_name)
  arguments: (argument_list . (_) @child)
  (#eq? @_name "register_blueprint")
  (#set! assumed) (#set! replaces)) @route.mount
(call
  function: (attribute object: (_) @receiver attribute: (_) @_name)
  arguments: (argument_list . (_) @path . (_) @child)
  (#eq? @_name "mount")) @route.mount
(call function: (_) @child arguments: (argument_list . (identifier) @receiver) (#set! passes)) @route.mount

(call
  arguments: (argument_list (keyword_argument name: (_) @_key value: (_) @path))
  (#any-of? @_key "prefix" "url_prefix" "path")) @route.detail
(call
  arguments: (argument_list (keyword_argument name: (_) @_key value: (_) @method))
  (#eq? @_key "methods")) @route.detail
(call
  arguments: (argument_list (keyword_argument name: (_) @_key value: [(identifier) (attribute) (call)] @handler))
  (#any-of? @_key "view_func" "endpoint")) @route.detail
(call
  arguments: (argument_list (keyword_argument name: (_) @_key value: (string) @handler))
  (#eq? @_key "endpoint")) @route.detail

(assignment left: (_) @name right: (_) @value) @route.variable
(call function: (attribute object: (_) @value attribute: (_) @_name) (#any-of? @_name "as_view" "as_asgi")) @route.same
(call function: (_) @value arguments: (argument_list . (_) @handler)) @route.call
(call function: (_) @value) @route.call
(lambda) @route.function
(parameters . (_) @name @route.router (#set! role "tentative"))
(for_statement left: (identifier) @name right: (_) @value) @route.loop
