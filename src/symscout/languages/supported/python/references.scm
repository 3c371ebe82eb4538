(call function: (attribute object: (_) @receiver attribute: (_) @name)) @reference.call
((call function: (identifier) @_super) @expression.super (#eq? @_super "super"))
(call function: (identifier) @name) @reference.call
(decorator [(identifier) @name (attribute object: (_) @receiver attribute: (_) @name)]) @reference.call
(assignment left: (attribute object: (_) @receiver attribute: (_) @name) @reference.write)
(augmented_assignment left: (attribute object: (_) @receiver attribute: (_) @name) @reference.write)
(augmented_assignment left: (identifier) @name @reference.write)
(attribute object: (_) @receiver attribute: (_) @name) @reference.read
(case_pattern (dotted_name . (identifier) @receiver . (identifier) @name .) @reference.read)
(union_pattern (dotted_name . (identifier) @receiver . (identifier) @name .) @reference.read)
(identifier) @reference.read
(keyword_argument name: (_) @ignore)

; A type may be written as a string.
(type (string (string_content) @value) @expression.same)
((type (string (string_content) @name @reference.type)) (#match? @name "^[A-Za-z_]\\w*$"))
(generic_type . (_) @type (type_parameter) @arguments) @expression.generic
(union_type (_) @value (_) @value) @expression.either
(binary_operator left: (_) @value "|" right: (_) @value) @expression.either

[(parenthesized_expression . (_) @value) (await (_) @value)] @expression.same
(boolean_operator left: (_) @value right: (_) @value) @expression.either
(conditional_expression . (_) @value (_) @value .) @expression.either
; An alias such as `SessionDep = Annotated[Session, Depends(get_db)]` stands for the type in it.
((subscript
  value: [(identifier) @_wrapper (attribute attribute: (_) @_wrapper)]
  .
  subscript: (_) @value) @expression.same
  (#any-of? @_wrapper "Annotated" "Optional"))
(subscript value: (_) @value subscript: (slice)) @expression.same
(subscript value: (_) @value) @expression.element
(return_statement [(expression_list) (tuple)] @expression.tuple)
(list_comprehension body: (_) @value) @expression.builtin
[(list) (set) (tuple) (set_comprehension) (generator_expression)] @expression.builtin
([(dictionary) (dictionary_comprehension)] @expression.builtin (#set! type "dict"))
([(string) (concatenated_string)] @expression.builtin (#set! type "str"))
((none) @expression.builtin (#set! type "null"))

(assignment left: (identifier) @name type: (_)? @type right: (_)? @value) @binding.variable
(assignment
  left: [(pattern_list (identifier) @name) (tuple_pattern (identifier) @name)] @items
  right: (_) @value) @binding.variable
((assignment
  left: (attribute object: (identifier) @_class attribute: (_) @name)
  type: (_)? @type
  right: (_)? @value) @binding.attribute
  (#eq? @_class "cls"))
(assignment
  left: (attribute object: (identifier) @receiver attribute: (_) @name)
  type: (_)? @type
  right: (_)? @value) @binding.attribute
(named_expression name: (_) @name value: (_) @value) @binding.variable
((with_item value: (as_pattern . (_) @value alias: (_ (identifier) @name))) @binding.variable
  (#set! content))
(except_clause (as_pattern . (_) @type alias: (_ (identifier) @name))) @binding.variable
([
  (for_statement left: (identifier) @name right: (_) @value)
  (for_in_clause left: (identifier) @name right: (_) @value)
] @binding.variable (#set! each))
[
  (pattern_list (identifier) @name)
  (tuple_pattern (identifier) @name)
  (list_pattern (identifier) @name)
] @binding.variable
(global_statement (identifier) @name) @binding.outer

; pytest passes each parameter of a test or fixture what the fixture of that name returns.
(function_definition
  name: (_) @_test
  parameters: (parameters (identifier) @name @binding.injected)
  (#match? @_test "^test_"))
(decorated_definition
  (decorator) @_fixture
  (function_definition parameters: (parameters (identifier) @name @binding.injected))
  (#match? @_fixture "^@(pytest\\.)?fixture"))
(parameters (identifier) @name @binding.parameter)
(lambda_parameters (identifier) @name @binding.parameter)
(typed_parameter . (identifier) @name type: (_) @type) @binding.parameter
(default_parameter name: (_) @name value: (_) @optional) @binding.parameter
(typed_default_parameter name: (_) @name type: (_) @type value: (_) @optional) @binding.parameter
[(list_splat_pattern (identifier) @name @rest) (dictionary_splat_pattern (identifier) @name @rest)] @binding.parameter
(class_definition type_parameters: (_ (type (identifier) @name @binding.generic)))

(lambda) @scope
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope.block
(function_definition return_type: (_) @returns)
(return_statement (_) @result)
(yield . (_) @result)
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @base))
((decorator) @property (#match? @property "^@(\\w+\\.)*(\\w*property|setter|deleter)$"))

(import_statement name: (dotted_name) @module (#set! binds-first)) @import.module
(import_statement name: (aliased_import name: (_) @module alias: (_) @alias)) @import.module
(import_from_statement module_name: (_) @module name: (dotted_name) @name) @import.name
(import_from_statement
  module_name: (_) @module
  name: (aliased_import name: (_) @name alias: (_) @alias)) @import.name
(import_from_statement module_name: (_) @module (wildcard_import)) @import.all
(future_import_statement (dotted_name) @ignore)

; Methods that a statement calls without naming them.
((class_definition superclasses: (_) @implied) (#set! super) (#set! names "__init_subclass__"))
((with_statement . "with" @implied
  (with_clause
    (with_item value: [(as_pattern . (_) @receiver) (call) @receiver (identifier) @receiver (attribute) @receiver])))
  (#set! names "__enter__ __exit__"))
((with_statement . "async" @implied
  (with_clause
    (with_item value: [(as_pattern . (_) @receiver) (call) @receiver (identifier) @receiver (attribute) @receiver])))
  (#set! names "__aenter__ __aexit__"))
((call function: (identifier) @implied @receiver) (#eq? @implied "cls"))
