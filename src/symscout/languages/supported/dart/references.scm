; `a.b().c` is a flat run of siblings. Each selector stands for the chain up to and including
; itself, so a receiver is the sibling before, and a value is the last child.

((_) @receiver
  . (selector [(unconditional_assignable_selector (identifier) @name) (conditional_assignable_selector (identifier) @name)])
  . (selector (argument_part)) @reference.call)
((super) @receiver . (unconditional_assignable_selector (identifier) @name) . (selector (argument_part)) @reference.call)
((identifier) @name . (selector (argument_part)) @reference.call)
((_) @receiver . (cascade_section (cascade_selector (identifier) @name) @reference.call . (argument_part)))
(new_expression (type_identifier) @receiver . (identifier) @name) @reference.call
(const_object_expression (type_identifier) @receiver . (identifier) @name) @reference.call
(initializer_list_entry (super) @receiver . (identifier) @name) @reference.call
(redirection (this) @receiver . (identifier) @name) @reference.call
(assignable_expression . (identifier) @name .) @reference.write
(assignable_expression
  (_) @receiver
  . [(unconditional_assignable_selector (identifier) @name) (conditional_assignable_selector (identifier) @name)] .) @reference.write
(constructor_param (this) @receiver (identifier) @name) @reference.write
(field_initializer . (identifier) @name @reference.write)
((_) @receiver
  . (selector [(unconditional_assignable_selector (identifier) @name) (conditional_assignable_selector (identifier) @name)]) @reference.read)
((super) @receiver . (unconditional_assignable_selector (identifier) @name) @reference.read)
((_) @receiver . (cascade_section (cascade_selector (identifier) @name) @reference.write))
((type_identifier) @receiver . "." . (type_identifier) @name @reference.type)
(type_identifier) @reference.type
[(identifier) (this) (super)] @reference.read
(identifier_dollar_escaped) @reference.read
[
  (label (identifier) @ignore)
  (dotted_identifier_list (identifier) @ignore)
  (super_formal_parameter (identifier) @ignore)
  (typed_identifier (identifier) @ignore)
  (constructor_signature (identifier) @ignore)
  (constant_constructor_signature (identifier) @ignore)
  (factory_constructor_signature (identifier) @ignore)
  (redirecting_factory_constructor_signature (identifier) @ignore)
  (extension_declaration name: (identifier) @ignore)
]

[
  (new_expression (type_identifier) @type . (type_arguments)? . (arguments))
  (const_object_expression (type_identifier) @type . (type_arguments)? . (arguments))
] @expression.new
(type_cast_expression (type_cast (as_operator) . (type_identifier) @type)) @expression.cast
((type_identifier) @type . (type_arguments) @arguments @expression.generic)
([(type_identifier) (type_arguments)] @value . (nullable_type) @expression.same)
((_) @value . (selector "!") @expression.same)
; A cascade stands for its target.
((_) @value . (cascade_section) @expression.same)
((_) @value . (selector (unconditional_assignable_selector (index_selector))) @expression.element)
[(parenthesized_expression (_) @value .) (await_expression (_) @value .) (unary_expression . (await_expression) @value)] @expression.same
((string_literal) @expression.builtin (#set! type "String"))
((null_literal) @expression.builtin (#set! type "null"))

(initialized_variable_definition [(type_identifier) (type_arguments) (nullable_type)] @type . name: (_) @name) @binding.variable
(initialized_variable_definition name: (_) @name value: (_) @value .) @binding.variable
(initialized_variable_definition name: (_) @name) @binding.variable
([(type_identifier) (type_arguments) (nullable_type)] @type
  . [(initialized_identifier_list (_ . (identifier) @name)) (static_final_declaration_list (_ . (identifier) @name))] @binding.variable)
[(initialized_identifier . (identifier) @name (_) @value .) (static_final_declaration . (identifier) @name (_) @value .)] @binding.variable
((for_loop_parts name: (_) @name "in" (_) @value .) @binding.variable (#set! each))
(catch_parameters (identifier) @name @binding.variable)
(variable_pattern (identifier) @name @binding.variable)
(formal_parameter [(type_identifier) (type_arguments) (nullable_type)] @type . (identifier) @name) @binding.parameter
(formal_parameter (identifier) @name) @binding.parameter
(type_parameter . (type_identifier) @name (type_bound . (type_identifier) @type)?) @binding.generic

(formal_parameter (formal_parameter_list) @scope)
[(block) (for_statement)] @scope.block
(function_signature [(type_identifier) (type_arguments) (nullable_type)] @returns . name: (_))
(getter_signature [(type_identifier) (type_arguments) (nullable_type)] @returns . name: (_))
([(superclass (type_identifier) @base) (interfaces (type_identifier) @base) (mixins (type_identifier) @base) (mixin_declaration (type_identifier) @base)]
  (#match? @base "^[_$]*[A-Z]"))

(import_specification (configurable_uri . (uri) @module) (identifier) @alias) @import.module
(import_specification (configurable_uri . (uri) @module)) @import.all
([(library_export (configurable_uri . (uri) @module)) (part_directive (uri) @module)] @import.all (#set! re-export))
(part_of_directive (uri) @module) @import.all

; Calls of the unnamed constructor.
((initializer_list_entry (super) @implied . (arguments)) (#set! super) (#set! names "new"))
((redirection (this) @implied . (arguments)) (#set! names "new"))
