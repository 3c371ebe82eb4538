(call_expression
  function: (non_null_expression
    [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)])) @reference.call
; The grammar reads `await f<T>()` as a call of `await f`.
(call_expression
  function: (await_expression [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)])
  type_arguments: (_)? @generics
  arguments: (_) @arguments) @reference.call
(call_expression
  function: [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)]
  type_arguments: (_) @generics
  arguments: (_) @arguments) @reference.call
(nested_type_identifier module: (_) @receiver name: (_) @name) @reference.type
(type_identifier) @reference.type
(this_type) @reference.type

(new_expression constructor: (_) @type type_arguments: (_) @generics arguments: (_)? @arguments) @expression.new
(as_expression . (_) @value (type_query)) @expression.same
(as_expression . (_) (_) @type .) @expression.cast
(type_query (_) @value) @expression.typeof
(lookup_type . (_) @type (literal_type (string (string_fragment) @key))) @expression.typeof
((generic_type name: (_) @_result type_arguments: (_ . (_) @type .)) @expression.typeof
  (#eq? @_result "ReturnType") (#set! called))
; A mapped type that picks from each member of another type has that type's members.
(object_type
  . (index_signature
    (mapped_type_clause type: (index_type_query (_) @value))
    type: (_ [(lookup_type) (conditional_type)])) .) @expression.same
((object_type . (index_signature type: (_ (_) @type)) .) @expression.builtin (#set! type "Record"))
[
  (required_parameter type: (_ (object_type) @expression.struct @body))
  (optional_parameter type: (_ (object_type) @expression.struct @body))
]
; Other members are left to be guessed by name, since any class that has them fits the type.
(object_type
  (property_signature
    name: (property_identifier) @expression.field
    type: (_ [(type_identifier) (nested_type_identifier) (generic_type) (array_type) (readonly_type) (union_type)] @type)))
(conditional_type consequence: (_) @value alternative: (_) @value) @expression.either
((predefined_type "never") @expression.builtin (#set! type "null"))
; A gap has put this name in place of `import("path")`.
(nested_type_identifier module: (identifier) @module @expression.module (#match? @module "^x{11}"))
(generic_type name: (_) @type type_arguments: (_) @arguments) @expression.generic
[
  (type_annotation (_) @value)
  (parenthesized_type (_) @value)
  (readonly_type (_) @value)
  (constraint (_) @value)
  (non_null_expression (_) @value)
  (satisfies_expression . (_) @value)
  (literal_type (_) @value)
] @expression.same
[(union_type (_) @value (_) @value) (intersection_type (_) @value (_) @value)] @expression.either
(array_type (_) @type) @expression.builtin
(tuple_type) @expression.tuple

(variable_declarator name: (identifier) @name type: (_) @type) @binding.variable
(public_field_definition name: (_) @name type: (_)? @type value: (_)? @value) @binding.variable
((_
  (object_pattern)
  . (type_annotation
    [
      (object_type (property_signature name: (_) @name type: (_) @type) @binding.variable)
      (_ (object_type (property_signature name: (_) @name type: (_) @type) @binding.variable))
      (_ (type_arguments (object_type (property_signature name: (_) @name type: (_) @type) @binding.variable)))
    ])) @destructuring
  (#set! member))
((property_signature name: (_) @name type: (_) @type) @binding.variable (#set! member))
(required_parameter pattern: (identifier) @name type: (_) @type value: (_)? @optional) @binding.parameter
(optional_parameter pattern: (identifier) @name @optional type: (_)? @type) @binding.parameter
(required_parameter
  pattern: (rest_pattern (identifier) @name) @rest
  type: (_ [(array_type (_) @type) (generic_type type_arguments: (_ . (_) @type .))])) @binding.parameter
(required_parameter pattern: (rest_pattern (identifier) @name) @rest) @binding.parameter
; `constructor(private cache: Cache)` declares a field too.
(_ [(accessibility_modifier) "readonly"] pattern: (identifier) @name type: (_) @type) @binding.attribute
(type_parameter name: (_) @name constraint: (_)? @type) @binding.generic

[(function_type) (constructor_type) (call_signature) (construct_signature)] @scope
[(index_signature name: (_) @ignore) (tuple_type (_ name: (identifier) @ignore))]
(_ return_type: (type_annotation) @returns)
(type_alias_declaration value: (_) @returns)
(extends_clause value: (_) @base)
(implements_clause (_) @base)
(extends_type_clause type: (_) @base)

(import_require_clause (identifier) @alias source: (_) @module) @import.module
((import_require_clause "require" @implied source: (_) @receiver) (#set! names "default"))
(import_require_clause source: (_) @module @expression.module)

(export_statement "=" (_) @value (#set! name "default")) @binding.export
(import_alias . (identifier) @name (_) @value .) @binding.export
(nested_identifier object: (_) @receiver property: (_) @name) @reference.read
(statement_block (export_statement (export_clause (export_specifier name: (_) @name @value !alias) @binding.export) !source))
; What `declare module "path"` adds to a module sees that module's names.
(module
  name: (string (string_fragment) @module @import.all)
  body: (_ [(interface_declaration) (export_statement (interface_declaration)) (expression_statement (internal_module))]))
