(program) @body @route.router

; The block tells a route from a test's request.
(call
  !receiver method: (_) @method arguments: (_ . (_) @path) block: (_)
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options")) @route.endpoint

; Test suites have `before` and `after` too, so these count only at the top of an application.
(program (call
  !receiver method: (_) @_name arguments: (_ . (string) @path)? block: (_)
  (#any-of? @_name "before" "after")) @route.middleware)
(class
  superclass: (_) @_base
  body: (_ (call !receiver method: (_) @_name arguments: (_ . (string) @path)? block: (_)) @route.middleware)
  (#match? @_base "Sinatra")
  (#any-of? @_name "before" "after"))
(call
  !receiver method: (_) @_name arguments: (_ . [(constant) (scope_resolution)] @handler)
  (#eq? @_name "use")) @route.middleware
