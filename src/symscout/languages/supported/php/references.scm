(function_call_expression function: (name) @name) @reference.call
(function_call_expression function: (qualified_name (namespace_name) @receiver (name) @name)) @reference.call
(function_call_expression function: (qualified_name . "\\" @receiver . (name) @name)) @reference.call
[
  (member_call_expression object: (_) @receiver name: (name) @name)
  (nullsafe_member_call_expression object: (_) @receiver name: (name) @name)
  (scoped_call_expression scope: (_) @receiver name: (name) @name)
] @reference.call
(assignment_expression left: (member_access_expression object: (_) @receiver name: (name) @name) @reference.write)
(assignment_expression
  left: (scoped_property_access_expression scope: (_) @receiver name: (variable_name (name) @name)) @reference.write)
(augmented_assignment_expression left: (member_access_expression object: (_) @receiver name: (name) @name) @reference.write)
(update_expression (member_access_expression object: (_) @receiver name: (name) @name) @reference.write)
[
  (member_access_expression object: (_) @receiver name: (name) @name)
  (nullsafe_member_access_expression object: (_) @receiver name: (name) @name)
  (scoped_property_access_expression scope: (_) @receiver name: (variable_name (name) @name))
] @reference.read
(class_constant_access_expression . (_) @receiver (name) @name . (#not-eq? @name "class")) @reference.read

; A path that starts with a backslash names a namespace; any other starts at a name in scope.
(qualified_name (namespace_name) @receiver (name) @name) @reference.read
(qualified_name . "\\" @receiver . (name) @name) @reference.read
(qualified_name . "\\" . (namespace_name) @module @expression.module)
(qualified_name . "\\" @module @expression.module . (name))
(qualified_name . (namespace_name . (name) @name .) @reference.type)
(qualified_name (namespace_name . (name) @receiver . (name) @name .) @reference.type)
(qualified_name (namespace_name . (name) @name @reference.type . (name) .))

; `name` is also the inside of every variable, so each place where one stands alone is listed.
[
  (named_type (name) @reference.type)
  (base_clause (name) @reference.type)
  (class_interface_clause (name) @reference.type)
  (use_declaration (name) @reference.type)
  (attribute . (name) @reference.type)
  (object_creation_expression . (name) @reference.type)
  (scoped_call_expression scope: (name) @reference.type)
  (scoped_property_access_expression scope: (name) @reference.type)
  (class_constant_access_expression . (name) @reference.type)
  (binary_expression operator: "instanceof" right: (name) @reference.type)
]
[
  (argument (name) @reference.read .)
  (array_element_initializer (name) @reference.read)
  (assignment_expression right: (name) @reference.read)
  (binary_expression (name) @reference.read)
  (conditional_expression (name) @reference.read)
  (case_statement value: (name) @reference.read)
  (return_statement (name) @reference.read)
  (subscript_expression (name) @reference.read)
]
; A variable matters only where its type does.
[
  (member_call_expression object: (variable_name) @reference.read)
  (member_access_expression object: (variable_name) @reference.read)
  (nullsafe_member_call_expression object: (variable_name) @reference.read)
  (nullsafe_member_access_expression object: (variable_name) @reference.read)
  (assignment_expression right: (variable_name) @reference.read)
  (binary_expression left: (variable_name) @reference.read operator: ["??" "instanceof"])
  (clone_expression (variable_name) @reference.read)
  (return_statement (variable_name) @reference.read)
  (scoped_call_expression scope: (variable_name) @reference.read)
  (function_call_expression function: (variable_name) @reference.read)
  (foreach_statement . (variable_name) @reference.read)
  (subscript_expression . (variable_name) @reference.read)
  (parenthesized_expression (variable_name) @reference.read)
  (conditional_expression (variable_name) @reference.read)
  (binary_expression operator: "??" right: (variable_name) @reference.read)
  (array_creation_expression . (array_element_initializer . (variable_name) @reference.read .))
]
(relative_scope) @reference.read

(object_creation_expression . [(name) (qualified_name)] @type) @expression.new
[(parenthesized_expression (_) @value) (clone_expression (_) @value) (optional_type (_) @value)] @expression.same
((class_constant_access_expression . (_) @value (name) @_class .) @expression.same (#eq? @_class "class"))
(subscript_expression . (_) @value) @expression.element
(union_type . (_) @value . (_) @value) @expression.either
(intersection_type . (_) @value . (_) @value) @expression.either
(binary_expression left: (_) @value operator: "??" right: (_) @value) @expression.either
(conditional_expression body: (_) @value alternative: (_) @value) @expression.either
((primitive_type) @expression.builtin (#eq? @expression.builtin "null") (#set! type "null"))
((primitive_type) @name @reference.type (#any-of? @name "mixed" "object"))

(assignment_expression left: (variable_name) @name right: (_) @value) @binding.variable
(assignment_expression
  left: (member_access_expression object: (variable_name) @receiver name: (name) @name)
  right: (_) @value
  (#eq? @receiver "$this")) @binding.attribute
(property_declaration type: (_) @type (property_element name: (_ (name) @name)) @binding.variable)
(property_promotion_parameter type: (_)? @type name: (variable_name (name) @name)) @binding.attribute
(foreach_statement . (_) @value . [(variable_name) @name (pair (variable_name) @name .)] @binding.variable
  (#set! each))
(catch_clause type: (type_list . (_) @type .) name: (_) @name) @binding.variable
[
  (catch_clause name: (_) @name)
  (foreach_statement "as" . (variable_name) @name)
  (pair (variable_name) @name)
  (list_literal (variable_name) @name)
  (static_variable_declaration name: (_) @name)
  (global_declaration (variable_name) @name)
] @binding.variable
[
  (simple_parameter type: (_)? @type name: (_) @name default_value: (_)? @optional)
  (property_promotion_parameter type: (_)? @type name: (_) @name default_value: (_)? @optional)
  (variadic_parameter type: (_)? @type name: (_) @name @rest)
] @binding.parameter

[(function_definition return_type: (_) @returns) (method_declaration return_type: (_) @returns)]
(return_statement (_) @result)
[(base_clause (_) @base) (class_interface_clause (_) @base) (use_declaration [(name) (qualified_name)] @base)]

(namespace_definition name: (_) @package)
(namespace_use_declaration (namespace_name) @module) @import.group
(namespace_use_clause (qualified_name (namespace_name)? @module (name) @name) alias: (_)? @alias) @import.name
(namespace_use_clause . (name) @name alias: (_)? @alias) @import.name
[
  (require_expression [(string) @module (binary_expression right: (string) @module)])
  (require_once_expression [(string) @module (binary_expression right: (string) @module)])
  (include_expression [(string) @module (binary_expression right: (string) @module)])
  (include_once_expression [(string) @module (binary_expression right: (string) @module)])
] @import.only
((object_creation_expression (name) @implied) (#eq? @implied "static"))
