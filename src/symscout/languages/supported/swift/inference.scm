; What takes its type from the place where it stands: closures, and `.member`.
((lambda_literal
  (lambda_function_type (lambda_function_type_parameters) @parameters)? (statements (_) @value .)) @expression.function
  (#set! counted))
(function_type params: (_) @parameters "->" (_) @type .) @expression.signature
(tuple_type_item ":" (_) @value .) @expression.same
(tuple_type_item [(parameter_modifiers) (type_modifiers)] . (_) @value .) @expression.same
(property_declaration (type_annotation) @type . "=" . (lambda_literal) @expected)
(assignment target: (_) @value result: (lambda_literal) @expected)
((lambda_literal "{" @binding.variable (statements) @_body) (#match? @_body "[$]0") (#set! name "$0") (#set! implicit "0"))
((lambda_literal (statements) @binding.variable) (#match? @binding.variable "[$]1") (#set! name "$1") (#set! implicit "1"))

; The dot of `.member` stands for a value of the type that is expected there.
((call_expression
  (call_suffix
    (value_arguments
      (value_argument
        value: [
          (prefix_expression "." @expression.argument)
          (call_expression . (prefix_expression "." @expression.argument))
        ])) @arguments)) @value
  (#set! literals-only))
((call_expression
  (call_suffix
    (value_arguments
      (value_argument
        value: (array_literal
          [
            (prefix_expression "." @expression.argument)
            (call_expression . (prefix_expression "." @expression.argument))
          ]))) @arguments)) @value
  (#set! literals-only) (#set! each))
(property_declaration
  (type_annotation) @type . "="
  . [(prefix_expression "." @expression.cast) (call_expression . (prefix_expression "." @expression.cast))])
((parameter (_) @type .) . "="
  . [(prefix_expression "." @expression.cast) (call_expression . (prefix_expression "." @expression.cast))])
(assignment
  target: (_) @value "="
  result: [(prefix_expression "." @expression.same) (call_expression . (prefix_expression "." @expression.same))])
(equality_expression lhs: (_) @value rhs: (prefix_expression "." @expression.same))
(switch_statement expr: (_) @value (switch_entry (switch_pattern (pattern . "." @expression.same))))
(function_body
  (statements
    (control_transfer_statement
      result: [(prefix_expression "." @expression.returned) (call_expression . (prefix_expression "." @expression.returned))])))

; `T.Type` is given as `Cart.self`, and both are read as the type itself.
((user_type . (type_identifier) @value . (type_identifier) @_meta .) @expression.same (#eq? @_meta "Type"))
((navigation_expression target: (simple_identifier) @type (navigation_suffix (simple_identifier) @_self)) @expression.cast
  (#eq? @_self "self"))
((navigation_expression target: (_) @value (navigation_suffix (simple_identifier) @_end)) @expression.element
  (#any-of? @_end "first" "last") (#set! also))
