; Shared with C++.

([(preproc_def value: (_) @injection) (preproc_function_def value: (_) @injection) (preproc_call argument: (_) @injection)]
  (#set! uses-only)
  (#set! suffix ";"))

(call_expression function: (identifier) @name arguments: (_) @arguments) @reference.call
(call_expression function: (parenthesized_expression (identifier) @name) arguments: (_) @arguments) @reference.call
(call_expression
  function: (field_expression argument: (_) @receiver field: (field_identifier) @name)
  arguments: (_) @arguments) @reference.call
(assignment_expression
  left: [(identifier) @name (field_expression argument: (_) @receiver field: (_) @name)] @reference.write)
(update_expression
  argument: [(identifier) @name (field_expression argument: (_) @receiver field: (_) @name)] @reference.write)
(field_expression argument: (_) @receiver field: (field_identifier) @name) @reference.read
(declaration
  type: (_) @receiver
  declarator: (init_declarator
    value: (initializer_list (initializer_pair . (field_designator (field_identifier) @name) @reference.write))))
(type_identifier) @reference.type
(identifier) @reference.read
((type_definition type: (_ name: (_) @_tag) declarator: (type_identifier) @ignore) (#eq? @ignore @_tag))
(preproc_def name: (_) @ignore)

(cast_expression type: (_) @type) @expression.cast
(compound_literal_expression type: (_) @type) @expression.cast
[
  (parenthesized_expression (_) @value)
  (pointer_expression argument: (_) @value)
  (type_descriptor type: (_) @value)
  (struct_specifier name: (_) @value)
  (union_specifier name: (_) @value)
  (enum_specifier name: (_) @value)
] @expression.same
(conditional_expression consequence: (_) @value alternative: (_) @value) @expression.either
((null) @expression.builtin (#set! type "null"))

(declaration
  type: (_) @type
  declarator: [
    (identifier) @name
    (_ declarator: [(identifier) @name (_ declarator: [(identifier) @name (_ declarator: (identifier) @name)])])
    (function_declarator declarator: (parenthesized_declarator (pointer_declarator declarator: (identifier) @name)))
  ]) @binding.variable
(field_declaration
  type: (_) @type
  declarator: [
    (field_identifier) @name
    (_ declarator: [(field_identifier) @name (_ declarator: [(field_identifier) @name (_ declarator: (field_identifier) @name)])])
    (function_declarator declarator: (parenthesized_declarator (pointer_declarator declarator: (field_identifier) @name)))
  ]) @binding.variable
(parameter_declaration
  type: (_) @type
  declarator: [
    (identifier) @name
    (_ declarator: [(identifier) @name (_ declarator: [(identifier) @name (_ declarator: (identifier) @name)])])
    (function_declarator declarator: (parenthesized_declarator (pointer_declarator declarator: (identifier) @name)))
  ]) @binding.parameter
(preproc_params (identifier) @name @binding.parameter)
; What an alias stands for. `@returns` would fall to a struct that is defined in the same breath.
(type_definition
  type: (_) @type
  declarator: [(type_identifier) @name (pointer_declarator declarator: (type_identifier) @name)]) @binding.variable

[(compound_statement) (for_statement)] @scope.block
; The parameters of a pointer to a function belong to no definition.
(function_declarator declarator: (parenthesized_declarator) parameters: (_) @scope)
(abstract_function_declarator declarator: (abstract_parenthesized_declarator) parameters: (_) @scope)
((function_definition type: (_) @returns) (#not-eq? @returns "auto"))

(preproc_include path: [(string_literal) (system_lib_string)] @module) @import.only
