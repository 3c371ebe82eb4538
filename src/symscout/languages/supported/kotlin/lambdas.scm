; Lambdas, function types, and the declarations that give a lambda its type.
(lambda_literal (lambda_parameters)? @parameters (statements (_) @value .)) @expression.function
(anonymous_function (function_value_parameters) @parameters) @expression.function
(function_type (receiver_type)? @receiver (function_type_parameters) @parameters (_) @type .) @expression.signature
[
  (annotated_lambda (label) (lambda_literal) @value)
  (parenthesized_type (_) @value .)
  (nullable_type (parenthesized_type) @value)
] @expression.same
(function_type_parameters (parameter (_) @value .) @expression.same)
(class_declaration
  "fun"
  (class_body
    (function_declaration
      (receiver_type)? @receiver (function_value_parameters) @parameters . (_)? @type .) @expression.signature))
((class_declaration "fun" (class_body (function_declaration) @callable)) (#not-match? @callable "[)][^()]*[={]"))
(class_declaration
  "fun" (class_body (function_declaration (function_value_parameters (parameter (_) @value .) @expression.same))))

(property_declaration (variable_declaration (simple_identifier) (_) @type .) (lambda_literal) @expected)
(function_value_parameters (parameter (_) @type .) . (lambda_literal) @expected)
(class_parameter (_) @type . (lambda_literal) @expected)
(assignment (directly_assignable_expression) @value (lambda_literal) @expected)
([(function_body (lambda_literal) @expected) (jump_expression (lambda_literal) @expected)] @within (#set! returned))

((lambda_literal "{" @binding.variable . (statements)) (#set! name "it") (#set! implicit))
(lambda_parameters (variable_declaration . (simple_identifier) @name .) @binding.parameter)
((lambda_parameters
  (multi_variable_declaration (variable_declaration . (simple_identifier) @name .) @binding.variable) @items)
  (#set! destructured))
