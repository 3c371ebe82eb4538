(assignment left: (constant) @name right: (_) @value) @route.variable
(call
  !receiver method: (_) @_name arguments: (_ . [(string) (simple_symbol)] @path) block: (_) @body
  (#eq? @_name "namespace")
  (#set! module)) @route.group
