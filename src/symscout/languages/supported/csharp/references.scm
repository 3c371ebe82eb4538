(invocation_expression
  function: [
    (identifier) @name
    (generic_name (identifier) @name (type_argument_list) @generics)
    (member_access_expression expression: _ @receiver name: [(identifier) @name (generic_name (identifier) @name (type_argument_list) @generics)])
  ]
  arguments: (_) @arguments) @reference.call
; The grammar puts what follows `?` beside its receiver. Further down a chain, that is out of reach.
(conditional_access_expression
  condition: (_) @receiver
  (invocation_expression
    function: (member_binding_expression name: [(identifier) @name (generic_name (identifier) @name (type_argument_list) @generics)])
    arguments: (_) @arguments)) @reference.call
(conditional_access_expression condition: (_) @receiver (member_binding_expression name: (identifier) @name)) @reference.read
(invocation_expression
  function: (member_binding_expression "." @receiver name: [(identifier) @name (generic_name (identifier) @name (type_argument_list) @generics)])
  arguments: (_) @arguments) @reference.call
(member_binding_expression "." @receiver name: (identifier) @name) @reference.read
(object_creation_expression
  type: (_) @receiver
  initializer: (initializer_expression (assignment_expression left: (identifier) @name @reference.write)))
(initializer_expression "{" @receiver (assignment_expression left: (identifier) @name @reference.write))
(assignment_expression
  left: [(identifier) @name (member_access_expression expression: _ @receiver name: (identifier) @name)] @reference.write)
(member_access_expression
  expression: _ @receiver name: [(identifier) @name (generic_name (identifier) @name (type_argument_list) @generics)]) @reference.read
((attribute name: (identifier) @name @reference.type) (#not-match? @name "Attribute$") (#set! suffix "Attribute"))
(qualified_name qualifier: (_) @receiver name: [(identifier) @name (generic_name (identifier) @name (type_argument_list) @generics)]) @reference.type
(generic_name (identifier) @name (type_argument_list) @generics) @reference.type
[
  (type_argument_list (identifier) @name @reference.type)
  (typeof_expression (identifier) @name @reference.type)
  (as_expression right: (identifier) @name @reference.type)
  (cast_expression type: (identifier) @name @reference.type)
  (nullable_type (identifier) @name @reference.type)
  (array_type type: (identifier) @name @reference.type)
  (parameter type: (identifier) @name @reference.type)
  (variable_declaration type: (identifier) @name @reference.type)
]
[(identifier) "this" "base"] @reference.read
[
  (argument name: (identifier) @ignore)
  (attribute_argument name: (identifier) @ignore)
  (tuple_element name: (identifier) @ignore)
  (labeled_statement (identifier) @ignore)
  (goto_statement . (identifier) @ignore)
  (destructor_declaration name: (identifier) @ignore)
  (subpattern . (identifier) @ignore . ":")
  (anonymous_object_creation_expression (identifier) @ignore . "=")
  (namespace_declaration name: [(identifier) @ignore (qualified_name name: (identifier) @ignore)])
  (file_scoped_namespace_declaration name: [(identifier) @ignore (qualified_name name: (identifier) @ignore)])
]

(object_creation_expression type: (_) @type arguments: (_)? @arguments) @expression.new
[(cast_expression type: (_) @type) (as_expression right: (_) @type)] @expression.cast
[
  (parenthesized_expression (_) @value)
  (await_expression (_) @value)
  (postfix_unary_expression (_) @value)
  (binary_expression left: (_) @value operator: "??")
  (nullable_type (_) @value)
  (ref_type (_) @value)
  (argument ["ref" "out" "in"] (_) @value .)
] @expression.same
((argument name: (_) (_) @value .) @expression.same (#set! labelled))
(conditional_expression consequence: (_) @value alternative: (_) @value) @expression.either
(element_access_expression expression: (_) @value) @expression.element
(array_type type: (_) @type) @expression.builtin
(array_creation_expression type: (array_type type: (_) @type)) @expression.builtin
((typeof_expression) @expression.builtin (#set! type "Type"))
([
  (string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)
  (binary_expression left: (string_literal) operator: "+")
] @expression.builtin (#set! type "string"))
([(boolean_literal) (binary_expression operator: ["==" "!=" "&&" "||"])] @expression.builtin (#set! type "bool"))
((integer_literal) @expression.builtin (#match? @expression.builtin "[lL]$") (#set! type "long"))
((integer_literal) @expression.builtin (#set! type "int"))
((real_literal) @expression.builtin (#match? @expression.builtin "[fF]$") (#set! type "float"))
((real_literal) @expression.builtin (#match? @expression.builtin "[mM]$") (#set! type "decimal"))
((real_literal) @expression.builtin (#set! type "double"))
((character_literal) @expression.builtin (#set! type "char"))
((null_literal) @expression.builtin (#set! type "null"))
([(lambda_expression) (anonymous_method_expression)] @expression.builtin (#set! type "function"))

(variable_declaration type: (implicit_type) (variable_declarator name: (_) @name (_) @value .) @binding.variable)
(variable_declaration type: (_) @type (variable_declarator name: (_) @name) @binding.variable)
((foreach_statement type: (_) @type left: (identifier) @name right: (_) @value) @binding.variable (#set! each))
[
  (property_declaration type: (_) @type name: (_) @name)
  (catch_declaration type: (_) @type name: (_) @name)
  (declaration_pattern type: (_) @type name: (_) @name)
  (declaration_expression type: (_) @type name: (identifier) @name)
  (parenthesized_variable_designation (identifier) @name)
  (from_clause name: (_) @name)
] @binding.variable
((parameter (modifier) @receiver type: (_) @type name: (_) @name) @binding.parameter (#eq? @receiver "this"))
(parameter type: (_)? @type name: (_) @name "="? @optional) @binding.parameter
(parameter_list "params" @rest . (array_type type: (_) @type) . (identifier) @name @binding.parameter)
(parameter_list "params" @rest . (_) . (identifier) @name @binding.parameter)
((accessor_declaration ["set" "init" "add" "remove"] @binding.variable) (#set! name "value"))
(implicit_parameter) @name @binding.parameter
(type_parameter name: (_) @name) @binding.generic

[(block) (for_statement) (foreach_statement) (catch_clause) (using_statement) (switch_expression_arm)] @scope.block
[(method_declaration returns: (_) @returns) (local_function_statement type: (_) @returns)]
(base_list [(identifier) (generic_name) (qualified_name)] @base)
(method_declaration (explicit_interface_specifier (_) @implements))
(primary_constructor_base_type type: (_) @base)

; The keyword parts one top-level namespace from the next: see `CSharpImports.package`.
(compilation_unit (namespace_declaration "namespace" @package))
[(namespace_declaration name: (_) @package) (file_scoped_namespace_declaration name: (_) @package)]
(using_directive name: (_) @alias (qualified_name qualifier: (_) @module name: (identifier) @name)) @import.name
(using_directive !name [(identifier) (qualified_name)] @module) @import.all

; Calls of constructors that do not name them.
(constructor_initializer "this" @implied (argument_list) @arguments)
((constructor_initializer "base" @implied (argument_list) @arguments) (#set! super))
(variable_declaration
  type: (_) @receiver
  (variable_declarator (implicit_object_creation_expression "new" @implied (argument_list) @arguments)))
