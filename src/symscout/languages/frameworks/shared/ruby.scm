(assignment left: (constant) @name right: (_) @value) @route.variable
(call
  !receiver method: (_) @_name arguments: (_ . [(string) (simple_symbol) (constant) (scope_resolution)] @path @module) block: (_) @body
  (#eq? @_name "namespace")) @route.group
(call receiver: (_) @value method: (_) @_name block: (_ parameters: (_ . (identifier) @name .)) (#eq? @_name "each")) @route.loop
