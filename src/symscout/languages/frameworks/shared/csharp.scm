; A call may pass a router on: as the receiver of an extension method, or as an argument.
(invocation_expression
  function: (member_access_expression expression: (_) @receiver name: (identifier) @child @route.mount)
  (#set! passes))
(invocation_expression
  function: (_) @child
  arguments: (argument_list (argument [(identifier) (invocation_expression)] @receiver .))
  (#set! passes) (#set! each)) @route.mount

(variable_declarator name: (_) @name (_) @value .) @route.variable
(assignment_expression left: (_) @name right: (_) @value) @route.variable
; Settings that hand the router back.
(invocation_expression
  function: (member_access_expression expression: (_) @value name: (_) @_name)
  (#match? @_name "^(With|Require|Add|Allow|Produces|Disable|Has|Exclude|Cache|Configure|Use|Map)")) @route.same
(invocation_expression function: (_) @value) @route.call
[(lambda_expression) (anonymous_method_expression)] @route.function
