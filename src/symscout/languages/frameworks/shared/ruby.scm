(assignment left: (constant) @name right: (_) @value) @route.variable
(call
  !receiver method: (_) @_name arguments: (_ . [(string) (simple_symbol) (constant) (scope_resolution)] @path @module) block: (_) @body
  (#eq? @_name "namespace")) @route.group
