; Function types, and the annotations that give a function its type.
(function_type parameters: (_) @parameters return_type: (_) @type) @expression.signature
(constructor_type parameters: (_) @parameters type: (_) @type) @expression.signature
(call_signature parameters: (_) @parameters return_type: (_)? @type) @expression.signature
(interface_body (call_signature) @callable)
(type_alias_declaration value: [(function_type) @callable (constructor_type) @callable (object_type (call_signature) @callable)])
([
  (variable_declarator type: (_) @callable value: [(arrow_function) (function_expression)])
  (public_field_definition type: (_) @callable value: [(arrow_function) (function_expression)])
] (#set! annotation))
((required_parameter pattern: (rest_pattern) type: (_) @type) @expression.builtin (#set! type "..."))
((required_parameter pattern: (this)) @expression.builtin (#set! type "this"))
[
  (function_type parameters: (_ (_ type: (_) @value) @expression.same))
  (call_signature parameters: (_ (_ type: (_) @value) @expression.same))
]

(_ type: (type_annotation) @type value: [(arrow_function) (function_expression) (object) (array)] @expected)
[
  (as_expression . [(parenthesized_expression) (object) (array)] @expected (_) @type .)
  (satisfies_expression . [(parenthesized_expression) (object) (array)] @expected (_) @type .)
]

((required_parameter
  pattern: (object_pattern
    [
      (shorthand_property_identifier_pattern) @name @key
      (pair_pattern key: (property_identifier) @key value: (identifier) @name)
    ])
  type: (_)? @type) @binding.variable
  (#set! destructured))
; It has no name, but it takes a place among the parameters.
(required_parameter pattern: [(object_pattern) (array_pattern)] type: (_)? @type value: (_)? @optional) @binding.parameter
(object_type (method_signature) @scope)
