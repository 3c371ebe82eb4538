(assignment_expression left: (variable_name) @name right: (_) @value) @route.variable
(function_call_expression
  function: (_) @_name arguments: (_ . (argument (_ (string_content) @name)) . (argument (_) @value))
  (#eq? @_name "define")) @route.variable
(class_constant_access_expression . (_) @value (name) @_name . (#eq? @_name "class")) @route.same
; The calls of a chain hand the router back.
(member_call_expression object: (_) @value) @route.same
[(anonymous_function) (arrow_function)] @route.function
(foreach_statement . (_) @value . [(variable_name) @name (pair (variable_name) @key (variable_name) @name)]) @route.loop
