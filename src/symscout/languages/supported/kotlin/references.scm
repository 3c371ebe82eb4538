((navigation_expression
  . [(callable_reference "class") (navigation_expression (navigation_suffix "class"))]
  (navigation_suffix (simple_identifier) @_java)) @expression.builtin
  (#eq? @_java "java") (#set! type "Class"))
([(callable_reference "class") (navigation_expression (navigation_suffix "class"))] @expression.builtin
  (#set! type "KClass"))
(call_expression
  . [
    (simple_identifier) @name
    (navigation_expression . (_) @receiver (navigation_suffix (simple_identifier) @name))
    ; The grammar sometimes reads `!f()` as a call of `!f`.
    (prefix_expression (simple_identifier) @name)
  ]
  (call_suffix (type_arguments)? @generics (value_arguments)? @arguments (annotated_lambda)? @argument)) @reference.call
(infix_expression . (_) @receiver . (simple_identifier) @name . (_) @argument .) @reference.call
(assignment (directly_assignable_expression . (simple_identifier) @name .) @reference.write)
(directly_assignable_expression
  . (_) @receiver . (navigation_suffix (simple_identifier) @name) .) @reference.write
(directly_assignable_expression . (_) @receiver . (navigation_suffix (simple_identifier) @name)) @reference.read
; The grammar gives `a.b` in `a.b.c = 1` no node, so the receiver of `c` is unknown.
(directly_assignable_expression
  (navigation_suffix) @receiver . (navigation_suffix (simple_identifier) @name) @reference.write .)
(directly_assignable_expression (navigation_suffix (simple_identifier) @ignore) . (navigation_suffix) . (navigation_suffix))
(navigation_expression . (_) @receiver (navigation_suffix (simple_identifier) @name)) @reference.read
(callable_reference (type_identifier)? @receiver (simple_identifier) @name) @reference.read
(user_type (type_identifier) @receiver . (type_identifier) @name) @reference.type
(this_expression (type_identifier) @type) @expression.cast
(type_identifier) @reference.type
[(simple_identifier) (interpolated_identifier) (this_expression)] @reference.read
(super_expression) @expression.super
(value_argument (simple_identifier) @ignore . "=")
[(package_header (identifier (simple_identifier) @ignore)) (companion_object (type_identifier) @ignore)]

(constructor_invocation (user_type) @type (value_arguments) @arguments) @expression.new
(as_expression (_) @type .) @expression.cast
(object_literal . (delegation_specifier [(user_type) @type (constructor_invocation (user_type) @type)])) @expression.cast
(user_type . (type_identifier) @type . (type_arguments) @arguments) @expression.generic
[
  (parenthesized_expression (_) @value)
  (postfix_expression . (_) @value)
  (nullable_type (user_type) @value)
  (type_projection (type_projection_modifiers) (_) @value)
  (elvis_expression . (_) @value)
] @expression.same
((value_argument (simple_identifier) "=" (_) @value) @expression.same (#set! labelled))
(spread_expression (_) @value) @expression.element
(if_expression consequence: (_) @value alternative: (_) @value) @expression.either
((string_literal) @expression.builtin (#set! type "String"))
([(boolean_literal) (equality_expression) (conjunction_expression) (disjunction_expression)] @expression.builtin
  (#set! type "Boolean"))
((long_literal) @expression.builtin (#set! type "Long"))
([(integer_literal) (hex_literal)] @expression.builtin (#set! type "Int"))
((real_literal) @expression.builtin (#match? @expression.builtin "[fF]$") (#set! type "Float"))
((real_literal) @expression.builtin (#set! type "Double"))
((character_literal) @expression.builtin (#set! type "Char"))
((null_literal) @expression.builtin (#set! type "null"))
((lambda_literal) @expression.builtin (#set! type "function"))

((for_statement (variable_declaration . (simple_identifier) @name .) . (_) @value) @binding.variable (#set! each))
(variable_declaration (simple_identifier) @name [(user_type) (nullable_type) (function_type)] @type) @binding.variable
(property_declaration (variable_declaration (simple_identifier) @name) "=" . (_) @value) @binding.variable
(when_subject (variable_declaration (simple_identifier) @name) "=" . (_) @value) @binding.variable
((property_declaration
  (variable_declaration (simple_identifier) @name) (property_delegate (call_expression . (_) @_delegate) @value))
  @binding.variable (#eq? @_delegate "lazy"))
(property_declaration
  (multi_variable_declaration (variable_declaration (simple_identifier) @name) @binding.variable) @items "=" . (_) @value)
(variable_declaration (simple_identifier) @name) @binding.variable
(if_expression
  condition: [
    (check_expression . (simple_identifier) @name "is" (user_type) @type)
    (conjunction_expression (check_expression . (simple_identifier) @name "is" (user_type) @type))
  ]
  consequence: (_) @binding.narrowed)
(when_expression
  [(when_subject . (simple_identifier) @name .) (when_subject (variable_declaration . (simple_identifier) @name))]
  (when_entry . (when_condition (type_test "is" (user_type) @type)) . (control_structure_body) @binding.narrowed))
(catch_block (simple_identifier) @name (user_type) @type) @binding.variable
(parameter_with_optional_type (simple_identifier) @name) @binding.variable
(function_type_parameters (parameter (simple_identifier) @ignore))
(function_value_parameters
  (parameter_modifiers (parameter_modifier "vararg") @rest)
  . (parameter (simple_identifier) @name (_) @type .) @binding.parameter)
(function_value_parameters (parameter (simple_identifier) @name (_) @type .) @binding.parameter . "=" @optional)
(function_value_parameters (parameter (simple_identifier) @name (_) @type .) @binding.parameter)
(class_parameter
  (modifiers (parameter_modifier "vararg") @rest) (simple_identifier) @name ":" . (_) @type) @binding.parameter
(class_parameter (simple_identifier) @name ":" . (_) @type "="? @optional) @binding.parameter
(type_parameter (type_identifier) @name [(user_type) (nullable_type)]? @type) @binding.generic

[(control_structure_body) (for_statement) (catch_block) (when_expression)] @scope.block
(function_declaration (function_value_parameters) . (type_modifiers)? . [(user_type) (nullable_type) (function_type)] @returns)
(function_declaration (function_body "=" . (_) @result))
(type_alias [(user_type) (nullable_type) (function_type)] @returns)
[(function_declaration (receiver_type) @extends) (property_declaration (receiver_type) @extends)]
(object_literal . (delegation_specifier [(user_type) @extends (constructor_invocation (user_type) @extends)]) (class_body))
(class_declaration (delegation_specifier [(user_type) @base (_ . (user_type) @base)]))
(object_declaration (delegation_specifier [(user_type) @base (_ . (user_type) @base)]))

(package_header (identifier) @package)
(import_header (identifier) @module (wildcard_import)) @import.all
(import_header
  (identifier . (simple_identifier) @module . (simple_identifier) @name .)
  (import_alias (type_identifier) @alias)?) @import.name
(import_header
  (identifier . (simple_identifier) @module (simple_identifier) @module . (simple_identifier) @name .)
  (import_alias (type_identifier) @alias)?) @import.name

; Calls of constructors that do not name them.
(constructor_delegation_call "this" @implied (value_arguments) @arguments)
((constructor_delegation_call "super" @implied (value_arguments) @arguments) (#set! super))
