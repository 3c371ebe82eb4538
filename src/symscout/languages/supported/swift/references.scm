(call_expression . (_) @value (call_suffix (value_arguments "["))) @expression.element
; The grammar reads `f(x) { }` as two calls in some places, and `!f(x)` and `a + f(x)` as one.
(call_expression
  (call_expression
    . [(simple_identifier) @name (navigation_expression target: (_) @receiver (navigation_suffix (simple_identifier) @name))]
    (call_suffix (value_arguments "(") @arguments))
  (call_suffix . (lambda_literal) @arguments)) @reference.call
(call_expression
  . [
    (simple_identifier) @name
    (navigation_expression target: (_) @receiver (navigation_suffix (simple_identifier) @name))
    (prefix_expression "." @receiver (simple_identifier) @name)
    (prefix_expression [(bang) "-"] (simple_identifier) @name)
    (additive_expression rhs: (simple_identifier) @name)
    (multiplicative_expression rhs: (simple_identifier) @name)
  ]
  (call_suffix . [(value_arguments "(") (lambda_literal)] @arguments (lambda_literal)* @arguments)) @reference.call
(directly_assignable_expression
  [(simple_identifier) @name (navigation_expression target: (_) @receiver (navigation_suffix (simple_identifier) @name))]
  @reference.write)
(navigation_expression target: (_) @receiver (navigation_suffix (simple_identifier) @name)) @reference.read
; In `.member` the dot is the receiver, whose type `inference.scm` may give.
(prefix_expression "." @receiver (simple_identifier) @name) @reference.read
(pattern (user_type) @receiver . (simple_identifier) @name @reference.read)
(pattern "." @receiver . (simple_identifier) @name @reference.read)
(if_statement "." @receiver . (simple_identifier) @name @reference.read)
(guard_statement "." @receiver . (simple_identifier) @name @reference.read)
(user_type (type_identifier) @receiver . (type_identifier) @name) @reference.type
(type_identifier) @reference.type
[(simple_identifier) (self_expression) (super_expression)] @reference.read
[
  (value_argument_label (simple_identifier) @ignore)
  (parameter external_name: (simple_identifier) @ignore)
  (call_suffix (simple_identifier) @ignore)
  (tuple_type_item (simple_identifier) @ignore)
  (tuple_expression name: (simple_identifier) @ignore)
  (enum_type_parameters (simple_identifier) @ignore)
  (attribute (simple_identifier) @ignore)
]

(constructor_expression
  (user_type) @type (constructor_suffix . [(value_arguments) (lambda_literal)] @arguments (lambda_literal)* @arguments)) @expression.new
; The grammar reads `a + b.c` as `(a + b).c`, and `!a.b` as `(!a).b`.
(navigation_expression
  target: [
    (additive_expression rhs: (_) @value)
    (multiplicative_expression rhs: (_) @value)
    (prefix_expression [(bang) "-" "&"] (_) @value .)
  ] @expression.same)
(ternary_expression if_true: (_) @value if_false: (_) @value) @expression.either
(as_expression (as_operator) . (_) @type) @expression.cast
(user_type . (type_identifier) @type . (type_arguments) @arguments) @expression.generic
[
  (tuple_expression . (_) @value .)
  (tuple_type . (tuple_type_item) @value .)
  (tuple_type_item . (existential_type) @value .)
  (postfix_expression . (_) @value (bang))
  (try_expression (_) @value .)
  (await_expression (_) @value .)
  (nil_coalescing_expression . (_) @value)
  (optional_type . (_) @value)
  (existential_type (_) @value)
  (opaque_type (_) @value)
  (type_annotation (_) @value .)
] @expression.same
((value_argument (value_argument_label) value: _ @value) @expression.same (#set! labelled))
((array_type (_) @type) @expression.builtin (#set! type "Array"))
((array_literal) @expression.builtin (#set! type "Array"))
((dictionary_type . (_) @type . (_) @type) @expression.builtin (#set! type "Dictionary"))
([(line_string_literal) (multi_line_string_literal)] @expression.builtin (#set! type "String"))
("nil" @expression.builtin (#set! type "null"))
((boolean_literal) @expression.builtin (#set! type "Bool"))
((integer_literal) @expression.builtin (#set! type "Int"))
((real_literal) @expression.builtin (#set! type "Double"))
((lambda_literal) @expression.builtin (#set! type "function"))

(property_declaration (pattern . (simple_identifier) @name .) . (type_annotation) @type) @binding.variable
(property_declaration (pattern . (simple_identifier) @name .) . "=" . (_) @value) @binding.variable
(protocol_property_declaration (pattern (simple_identifier) @name) (type_annotation) @type) @binding.variable
((for_statement (pattern . (simple_identifier) @name .) collection: (_) @value) @binding.variable (#set! each))
; `if let x` alone makes no binding here: it is the same `x`.
((value_binding_pattern) . (simple_identifier) @name @binding.variable . (type_annotation) @type)
((value_binding_pattern) . (simple_identifier) @name @binding.variable . "=" . (_) @value)
(pattern (pattern (simple_identifier) @name .) "as" (_) @type) @binding.variable
(pattern bound_identifier: (simple_identifier) @name) @binding.variable
(pattern (pattern . (simple_identifier) @name .) @binding.variable)
((simple_identifier) @name @binding.variable (#match? @name "^[$][2-9]"))
((catch_keyword) @binding.variable (#set! name "error"))
(lambda_parameter (simple_identifier) @name . ":" (_) @type .) @binding.parameter
(lambda_parameter (simple_identifier) @name .) @binding.parameter
(parameter . (simple_identifier) @key (simple_identifier) @name ":" (_) @type . "..." @rest) @binding.parameter
(parameter . (simple_identifier) @name @key . ":" (_) @type . "..." @rest) @binding.parameter
((parameter . (simple_identifier) @key (simple_identifier) @name ":" (_) @type .) @binding.parameter . "=" @optional)
((parameter . (simple_identifier) @name @key . ":" (_) @type .) @binding.parameter . "=" @optional)
(parameter . (simple_identifier) @key (simple_identifier) @name ":" (_) @type .) @binding.parameter
(parameter . (simple_identifier) @name @key . ":" (_) @type .) @binding.parameter
((_
  (type_parameters (type_parameter . (type_identifier) @name .) @binding.generic)
  (type_constraints (type_constraint (inheritance_constraint constrained_type: (_) @_of ":" (_) @type))))
  (#eq? @name @_of))
(type_parameter . (type_identifier) @name (user_type)? @type) @binding.generic

[(if_statement) (for_statement) (while_statement) (switch_entry) (do_statement) (catch_block)] @scope.block
(function_declaration "->" . (_) @returns)
(protocol_function_declaration "->" . (_) @returns)
[(typealias_declaration "=" . (_) @returns) (associatedtype_declaration ":" . (_) @returns)]
(inheritance_specifier (user_type) @base)

(import_declaration (identifier) @module) @import.only
