(call_expression
  function: [
    (identifier) @name
    (field_expression value: (_) @receiver field: (_) @name)
    (scoped_identifier path: (self) name: (_) @name)
    (scoped_identifier path: [(identifier) (scoped_identifier) (generic_type) (bracketed_type) (crate) (super)] @receiver name: (_) @name)
    (generic_function
      function: [
        (identifier) @name
        (field_expression value: (_) @receiver field: (_) @name)
        (scoped_identifier path: (_) @receiver name: (_) @name)
      ])
  ]
  arguments: (_) @arguments) @reference.call
((macro_invocation macro: (identifier) @_vec) @expression.builtin (#eq? @_vec "vec") (#set! type "Vec"))
((macro_invocation macro: (identifier) @_format) @expression.builtin (#eq? @_format "format") (#set! type "String"))
(macro_invocation macro: [(identifier) @name (scoped_identifier name: (_) @name)]) @reference.call
(assignment_expression left: (field_expression value: (_) @receiver field: (field_identifier) @name) @reference.write)
(compound_assignment_expr left: (field_expression value: (_) @receiver field: (field_identifier) @name) @reference.write)
(struct_expression name: (_) @receiver body: (_ (field_initializer field: (_) @name @reference.write)))
(field_expression value: (_) @receiver field: (field_identifier) @name) @reference.read
(scoped_identifier path: (self) name: (_) @name) @reference.read
(_ path: (scoped_identifier path: (_) @receiver name: (_) @name) @reference.type)
(scoped_identifier path: (_) @receiver name: (_) @name) @reference.read
(scoped_type_identifier path: (_) @receiver name: (_) @name) @reference.type
(type_identifier) @reference.type
(scoped_identifier path: (identifier) @name @reference.type)
(scoped_type_identifier path: (identifier) @name @reference.type)
[(identifier) (self) (crate) (super)] @reference.read
(lifetime (identifier) @ignore)
(attribute (identifier) @ignore)

; A macro's arguments, and its own body, are usually code.
(macro_invocation (token_tree . ["(" "["]) @injection (#set! uses-only))
(block (_ (macro_invocation (token_tree . "{") @injection)) (#set! uses-only))
(macro_rule right: (_) @injection (#set! uses-only))

(struct_expression name: (_) @type) @expression.cast
(type_cast_expression type: (_) @type) @expression.cast
(generic_type type: (_) @type type_arguments: (_) @arguments) @expression.generic
(generic_type_with_turbofish type: (_) @type type_arguments: (_) @arguments) @expression.generic
[
  (reference_type type: (_) @value)
  (pointer_type type: (_) @value)
  (dynamic_type trait: (_) @value)
  (abstract_type trait: (_) @value)
  (bounded_type . (_) @value)
  (trait_bounds . (_) @value)
  (bracketed_type (_) @value)
  (qualified_type alias: (_) @value)
  (reference_expression value: (_) @value)
  (unary_expression "*" (_) @value)
  (parenthesized_expression (_) @value)
  (await_expression (_) @value)
  (unsafe_block (block (_) @value .))
] @expression.same
((field_expression value: (_) @value field: (integer_literal) @_n) @expression.same (#eq? @_n "0") (#set! member "0"))
((field_expression value: (_) @value field: (integer_literal) @_n) @expression.same (#eq? @_n "1") (#set! member "1"))
(try_expression (_) @value) @expression.content
(let_declaration
  value: [
    (if_expression consequence: (block (_) @value .))
    (match_expression body: (_ . (match_arm value: (_) @value)))
  ] @expression.same)
; The range is a second part, which tells this from a list of such values.
(index_expression . (_) @value . (range_expression) @value) @expression.builtin
(index_expression . (_) @value) @expression.element
[(tuple_type) (tuple_expression) (ordered_field_declaration_list)] @expression.tuple
(array_type element: (_) @type) @expression.builtin
(array_expression) @expression.builtin
(closure_expression
  parameters: (_) @parameters body: [(block (_) @value .) (call_expression) @value (field_expression) @value]) @expression.function
(closure_expression parameters: (_) @parameters) @expression.function
(function_type parameters: (_) @parameters return_type: (_)? @type) @expression.signature
((string_literal) @expression.builtin (#match? @expression.builtin "^b"))
([(string_literal) (raw_string_literal)] @expression.builtin (#set! type "str"))

(let_declaration pattern: (identifier) @name type: (_)? @type value: (_)? @value) @binding.variable
(let_declaration pattern: (tuple_pattern (identifier) @name) @items value: (_) @value) @binding.variable
; `Some` and `Ok` are transparent, so what they wrap has the type of the whole.
((_
  pattern: (tuple_struct_pattern
    type: (identifier) @_wrapper . [(identifier) @name (ref_pattern (identifier) @name) (mut_pattern (identifier) @name)] .)
  value: (_) @value
  (#any-of? @_wrapper "Some" "Ok")) @binding.variable (#set! content))
((match_expression
  value: (_) @value
  body: (_ (match_arm
    pattern: (_ . (tuple_struct_pattern
      type: (identifier) @_wrapper . [(identifier) @name (ref_pattern (identifier) @name)] .) @binding.variable))))
  (#any-of? @_wrapper "Some" "Ok") (#match? @name "^[a-z_]") (#set! content))
((for_expression pattern: [(identifier) @name (reference_pattern (identifier) @name)] value: (_) @value) @binding.variable
  (#set! each))
((for_expression pattern: (tuple_pattern (identifier) @name) @items value: (_) @value) @binding.variable (#set! each))
; A variant or a tuple struct stands for its fields, which come after it among the items.
((tuple_struct_pattern type: (_) @value [(identifier) @name (ref_pattern (identifier) @name)]) @items @binding.variable
  (#match? @name "^[a-z_]"))
((struct_pattern
  type: (_) @type
  (field_pattern name: (shorthand_field_identifier) @name @key) @binding.variable) (#set! destructured))
((closure_parameters (tuple_pattern (identifier) @name @binding.variable) @items) (#set! destructured))
([
  (tuple_pattern (identifier) @name)
  (tuple_struct_pattern type: (_) (identifier) @name)
  (match_pattern . (identifier) @name)
  (mut_pattern (identifier) @name)
  (ref_pattern (identifier) @name)
  (reference_pattern (identifier) @name)
  (slice_pattern (identifier) @name)
  (field_pattern pattern: (identifier) @name)
  (field_pattern name: (shorthand_field_identifier) @name)
] @binding.variable (#match? @name "^[a-z_]"))
[
  (field_declaration name: (_) @name type: (_) @type)
  (const_item name: (_) @name type: (_) @type)
  (static_item name: (_) @name type: (_) @type)
] @binding.variable
(parameter pattern: (identifier) @name type: (_) @type) @binding.parameter
(parameter pattern: [(tuple_pattern) (reference_pattern) "_"] type: (_) @type) @binding.parameter
(closure_parameters [(identifier) @name (reference_pattern (identifier) @name)] @binding.parameter)
(type_parameter name: (_) @name bounds: (_)? @type) @binding.generic
(where_predicate left: (type_identifier) @name bounds: (_) @type) @binding.generic

(function_type) @scope
[(block) (match_arm) (for_expression) (if_expression) (while_expression)] @scope.block
[(function_item return_type: (_) @returns) (function_signature_item return_type: (_) @returns)]
(type_item type: (_) @returns)
(ordered_field_declaration_list) @returns
(impl_item trait: (_) @base)
(trait_item bounds: (trait_bounds [(type_identifier) (generic_type) (scoped_type_identifier)] @base))

(scoped_use_list path: (_) @module list: (_) @import.group)
[
  (use_declaration argument: [(identifier) @name (scoped_identifier path: (_) @module name: (_) @name)] @import.name)
  (use_list [(identifier) @name (scoped_identifier path: (_) @module name: (_) @name)] @import.name)
]
(use_as_clause
  path: [(identifier) @name (crate) @name (scoped_identifier path: (_) @module name: (_) @name)]
  alias: (_) @alias) @import.name
(use_list (self) @import.module)
(use_wildcard (_)? @module) @import.all
(extern_crate_declaration name: (_) @name alias: (_) @alias) @import.name
((attribute_item (attribute (identifier) @_key value: (string_literal) @value))
  . [(attribute_item) (line_comment)]*
  . (mod_item name: (_) @module !body) @import.only
  (#eq? @_key "path"))
(mod_item name: (_) @module !body) @import.only
