; A class's decorator is a child of the class, or of the `export` around it.
(_
  (decorator (call_expression
    function: (_) @_name
    arguments: (arguments . [
      (string) @path (array) @path (identifier) @path (member_expression) @path
      (template_string) @path (binary_expression) @path
      (object (pair key: (_) @_key value: (_) @path (#eq? @_key "path")))])))
  [(class_body) (class_declaration)] @body @route.router
  (#eq? @_name "Controller"))
(_
  (decorator (call_expression function: (_) @_name))
  [(class_body) (class_declaration)] @body @route.router
  (#eq? @_name "Controller"))
(call_expression
  function: (member_expression property: (_) @_name)
  arguments: (arguments . (_) @path)
  (#eq? @_name "setGlobalPrefix")
  (#set! assumed) (#set! folder)) @route.mount

((decorator (call_expression function: (_) @method arguments: (arguments . (_)? @path))) @route.endpoint
  (#any-of? @method "Get" "Post" "Put" "Patch" "Delete" "Head" "Options" "All")
  (#set! decorates))
((decorator (call_expression function: (_) @_name arguments: (arguments . (_) @path))) @route.socket
  (#eq? @_name "SubscribeMessage")
  (#set! method "EVENT") (#set! assumed) (#set! decorates))
(call_expression
  function: (member_expression
    object: (call_expression
      function: (member_expression property: (_) @_apply)
      arguments: (arguments (_) @handler))
    property: (_) @_name)
  arguments: (arguments . (_) @path)
  (#eq? @_apply "apply")
  (#eq? @_name "forRoutes")
  (#set! assumed) (#set! each)) @route.middleware
