(call_expression
  function: (identifier) @_builtin
  arguments: (argument_list . (_) @type)
  (#any-of? @_builtin "new" "make")) @expression.cast
(call_expression
  function: (identifier) @_builtin
  arguments: (argument_list . (_) @value)
  (#eq? @_builtin "append")) @expression.same
(call_expression function: (selector_expression operand: (_) @receiver field: (_) @name)) @reference.call
(call_expression function: (identifier) @name) @reference.call
(call_expression function: (index_expression operand: (identifier) @name)) @reference.call
(assignment_statement
  left: (expression_list
    [(identifier) @name (selector_expression operand: (_) @receiver field: (_) @name)] @reference.write))
(inc_statement [(identifier) @name (selector_expression operand: (_) @receiver field: (_) @name)] @reference.write)
(composite_literal
  type: [(type_identifier) (qualified_type)] @receiver
  body: (_ (keyed_element key: (_ (identifier) @name) @reference.write)))
(selector_expression operand: (_) @receiver field: (_) @name) @reference.read
(qualified_type package: (_) @receiver name: (_) @name) @reference.type
(type_identifier) @reference.type
(qualified_type package: (_) @name @reference.read)
(identifier) @reference.read

(composite_literal type: (_) @type) @expression.cast
[(type_assertion_expression type: (_) @type) (type_conversion_expression type: (_) @type)] @expression.cast
(generic_type type: (_) @type type_arguments: (_) @arguments) @expression.generic
[
  (pointer_type (_) @value)
  (parenthesized_type (_) @value)
  (parenthesized_expression (_) @value)
  (unary_expression operator: ["&" "*"] operand: (_) @value)
  (slice_expression operand: (_) @value)
] @expression.same
[(index_expression operand: (_) @value) (unary_expression operator: "<-" operand: (_) @value)] @expression.element
[
  (slice_type element: (_) @type)
  (array_type element: (_) @type)
  (map_type value: (_) @type)
  (channel_type value: (_) @type)
] @expression.builtin
(struct_type (field_declaration_list) @body) @expression.struct
(field_declaration name: (_) @expression.field type: (_) @type)
((nil) @expression.builtin (#set! type "null"))
(_ result: (parameter_list (_) (_)) @expression.tuple)
(_ result: (parameter_list . (_) @value .) @expression.same)
(_ result: (parameter_list (parameter_declaration type: (_) @value) @expression.same))

; `v, ok := m[k]` and `v, ok := x.(T)` give the value first.
(short_var_declaration
  left: (expression_list . (identifier) @name)
  right: (expression_list . [(index_expression) (type_assertion_expression) (unary_expression)] @value)) @binding.variable
(short_var_declaration
  left: (expression_list (identifier) @name) @items
  right: (expression_list . (_) @value .)) @binding.variable
(short_var_declaration
  left: (expression_list (identifier) @name) @items
  right: (expression_list) @value) @binding.variable
(short_var_declaration right: (expression_list (_) (_)) @expression.tuple)
(var_spec name: (identifier) @name type: (_)? @type value: (expression_list . (_) @value)?) @binding.variable
(const_spec name: (identifier) @name type: (_)? @type) @binding.variable
((range_clause left: (expression_list (identifier) . (identifier) @name) right: (_) @value) @binding.variable (#set! each))
(range_clause left: (expression_list (identifier) @name)) @binding.variable
(type_switch_statement alias: (expression_list (identifier) @name) @binding.variable)
(receive_statement left: (expression_list (identifier) @name) @binding.variable)
(type_spec type: (struct_type (_ (field_declaration name: (_) @name type: (_) @type) @binding.variable)))
(method_declaration receiver: (_ (parameter_declaration name: (_) @name type: (_) @type) @binding.variable))
(_ result: (_ (parameter_declaration name: (_) @name type: (_) @type) @binding.variable))
(parameter_declaration name: (_) @name type: (_) @type) @binding.parameter
(variadic_parameter_declaration name: (_) @name @rest type: (_) @type) @binding.parameter
; An interface's method often gives only the types.
(_
  parameters: (parameter_list
    [(parameter_declaration !name type: (_) @type) (variadic_parameter_declaration !name "..." @rest)] @binding.parameter))
(type_parameter_declaration name: (_) @name type: (_) @type) @binding.generic

[(block) (if_statement) (for_statement) (expression_case) (type_case) (communication_case)] @scope.block
[(function_type) (method_elem)] @scope
[(function_declaration result: (_) @returns) (method_declaration result: (_) @returns) (method_elem result: (_) @returns)]
(type_alias type: (_) @returns)
(type_spec type: [(slice_type) (array_type) (map_type) (channel_type)] @returns)
(type_spec type: (struct_type (_ (field_declaration !name type: (_) @base))))
(type_spec type: (interface_type (type_elem . (_) @base .)))

(package_clause (package_identifier) @package)
(import_spec name: (dot) path: (_) @module) @import.all
(import_spec name: (blank_identifier) path: (_) @module) @import.only
(import_spec name: (package_identifier)? @alias path: (_) @module) @import.module
