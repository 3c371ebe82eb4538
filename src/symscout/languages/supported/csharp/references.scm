((invocation_expression function: (identifier) @_name) @expression.builtin (#eq? @_name "nameof") (#set! type "string"))
((member_access_expression expression: (predefined_type) name: (identifier) @_name) @expression.builtin
  (#eq? @_name "Empty") (#set! type "string"))
; A task stands for its result, so these change nothing.
((invocation_expression function: (member_access_expression expression: (_) @value name: (identifier) @_name)) @expression.same
  (#any-of? @_name "ConfigureAwait" "GetAwaiter" "AsTask"))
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
(implicit_object_creation_expression
  "new" @receiver
  (initializer_expression (assignment_expression left: (identifier) @name @reference.write)))
(with_expression . (_) @receiver (with_initializer . (identifier) @name @reference.write))
(recursive_pattern type: (_) @receiver (property_pattern_clause (subpattern . (identifier) @name @reference.read . ":")))
(is_pattern_expression
  expression: (_) @receiver
  pattern: (recursive_pattern (property_pattern_clause (subpattern . (identifier) @name @reference.read . ":"))))
(property_pattern_clause "{" @receiver (subpattern . (identifier) @name @reference.read . ":"))
(initializer_expression "{" @receiver (assignment_expression left: (identifier) @name @reference.write))
(assignment_expression
  left: [(identifier) @name (member_access_expression expression: _ @receiver name: (identifier) @name)] @reference.write)
(member_access_expression
  expression: _ @receiver name: [(identifier) @name (generic_name (identifier) @name (type_argument_list) @generics)]) @reference.read
((attribute name: (identifier) @name @reference.type) (#not-match? @name "Attribute$") (#set! suffix "Attribute"))
(qualified_name qualifier: (_) @receiver name: [(identifier) @name (generic_name (identifier) @name (type_argument_list) @generics)]) @reference.type
(generic_name (identifier) @name (type_argument_list) @generics) @reference.type
(alias_qualified_name name: (identifier) @name) @reference.type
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
  (positional_pattern_clause (subpattern . (identifier) @ignore . ":"))
  (anonymous_object_creation_expression (identifier) @ignore . "=")
  (namespace_declaration name: [(identifier) @ignore (qualified_name name: (identifier) @ignore)])
  (file_scoped_namespace_declaration name: [(identifier) @ignore (qualified_name name: (identifier) @ignore)])
]

(object_creation_expression type: (_) @type . [(argument_list) @arguments (initializer_expression "{" @arguments)]) @expression.new
[(cast_expression type: (_) @type) (as_expression right: (_) @type) (default_expression type: (_) @type)] @expression.cast

; `new()` has the type that its place expects, which is kept on its keyword. So have the expressions that pass one on.
(variable_declaration
  type: [(identifier) (generic_name) (qualified_name) (nullable_type) (array_type)] @type
  (variable_declarator
    [(implicit_object_creation_expression) (collection_expression) (initializer_expression) (conditional_expression) (switch_expression)] @expression.cast))
(property_declaration
  type: (_) @type
  [
    (implicit_object_creation_expression) @expression.cast
    (collection_expression) @expression.cast
    (arrow_expression_clause) @expression.cast
    (accessor_list (accessor_declaration body: [(arrow_expression_clause) @expression.cast (block (return_statement) @expression.cast)]))
  ])
[(return_statement) (yield_statement) (arrow_expression_clause)] @expression.returned
([
  (return_statement [(implicit_object_creation_expression) (collection_expression) (conditional_expression) (switch_expression)] @expression.same)
  (arrow_expression_clause [(implicit_object_creation_expression) (collection_expression) (conditional_expression) (switch_expression)] @expression.same)
  (conditional_expression (implicit_object_creation_expression) @expression.same)
  (switch_expression (switch_expression_arm (implicit_object_creation_expression) @expression.same))
] @value)
[
  (assignment_expression left: (_) @value right: [(implicit_object_creation_expression) (collection_expression)] @expression.same)
  (binary_expression left: (_) @value right: (implicit_object_creation_expression) @expression.same)
]
([
  (yield_statement (implicit_object_creation_expression) @expression.element)
  (collection_expression (collection_element (expression_element (implicit_object_creation_expression "new" @expression.element))))
  (object_creation_expression (initializer_expression (implicit_object_creation_expression) @expression.element))
  (array_creation_expression (initializer_expression (implicit_object_creation_expression) @expression.element))
  (implicit_object_creation_expression (initializer_expression (implicit_object_creation_expression) @expression.element))
  (initializer_expression (implicit_object_creation_expression) @expression.element)
] @value)
(invocation_expression
  arguments: (argument_list
    (argument [(implicit_object_creation_expression "new" @expression.argument) (declaration_expression type: (implicit_type) @expression.argument)])) @arguments) @value
(object_creation_expression
  type: (_) @type
  arguments: (argument_list (argument (implicit_object_creation_expression "new" @expression.argument))) @arguments)
(implicit_object_creation_expression "new" @expression.same) @value

; In `a?.b`, the dot stands for `a`.
(conditional_access_expression
  condition: (_) @value
  [
    (member_access_expression expression: (member_binding_expression "." @expression.same))
    (invocation_expression function: (member_access_expression expression: (member_binding_expression "." @expression.same)))
    (invocation_expression function: (member_access_expression expression: (invocation_expression function: (member_binding_expression "." @expression.same))))
    (conditional_access_expression condition: (member_binding_expression "." @expression.same))
    (conditional_access_expression condition: (invocation_expression function: (member_binding_expression "." @expression.same)))
  ])
[
  (parenthesized_expression (_) @value)
  (await_expression (_) @value)
  (postfix_unary_expression (_) @value)
  (binary_expression left: (_) @value operator: "??")
  (nullable_type (_) @value)
  (ref_type (_) @value)
  (with_expression . (_) @value)
  (tuple_element type: (_) @value)
  (argument ["ref" "out" "in"] (_) @value .)
] @expression.same
((argument name: (_) (_) @value .) @expression.same (#set! labelled))
(conditional_expression consequence: (_) @value alternative: (_) @value) @expression.either
(element_access_expression expression: (_) @value) @expression.element
(array_type type: (_) @type) @expression.builtin
(array_creation_expression type: (array_type type: (_) @type)) @expression.builtin
(implicit_array_creation_expression (initializer_expression . (_) @value)) @expression.builtin
[(tuple_type) (tuple_expression)] @expression.tuple
((typeof_expression) @expression.builtin (#set! type "Type"))
([
  (string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)
  (binary_expression left: (string_literal) operator: "+")
  (binary_expression operator: "+" right: (string_literal))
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
((from_clause !type name: (_) @name (_) @value .) @binding.variable (#set! each))
((join_clause !type name: (_) @name . (_) @value) @binding.variable (#set! each))
(let_clause name: (_) @name (_) @value .) @binding.variable
(argument (declaration_expression type: (implicit_type) @value name: (identifier) @name) @binding.variable)
(assignment_expression
  left: (declaration_expression (parenthesized_variable_designation (identifier) @name @binding.variable) @items)
  right: (_) @value)
((foreach_statement
  left: (declaration_expression (parenthesized_variable_designation (identifier) @name @binding.variable) @items)
  right: (_) @value)
  (#set! each))
(is_pattern_expression
  expression: (_) @value
  pattern: [
    (declaration_pattern type: (implicit_type) name: (_) @name)
    (recursive_pattern !type name: (_) @name)
    (negated_pattern (recursive_pattern !type name: (_) @name))
  ] @binding.variable)
[
  (property_declaration type: (_) @type name: (_) @name)
  (catch_declaration type: (_) @type name: (_) @name)
  (declaration_pattern type: (_) @type name: (_) @name)
  (declaration_expression type: (_) @type name: (identifier) @name)
  (parenthesized_variable_designation (identifier) @name)
  (recursive_pattern type: (_)? @type name: (_) @name)
  (from_clause type: (_) @type name: (_) @name)
  (join_clause type: (_) @type name: (_) @name)
] @binding.variable
((parameter (modifier) @receiver type: (_) @type name: (_) @name) @binding.parameter (#eq? @receiver "this"))
(extension_declaration
  (receiver_parameter type: (_) @type)
  (extension_body (method_declaration parameters: (parameter_list "(" @receiver @binding.parameter))))
(parameter type: (_)? @type name: (_) @name "="? @optional) @binding.parameter
(parameter_list "params" @rest . (array_type type: (_) @type) . (identifier) @name @binding.parameter)
(parameter_list "params" @rest . (_) . (identifier) @name @binding.parameter)
((property_declaration type: (_) @type (accessor_list (accessor_declaration ["set" "init"] @binding.variable))) (#set! name "value"))
((accessor_declaration ["set" "init" "add" "remove"] @binding.variable) (#set! name "value"))
(implicit_parameter) @name @binding.parameter
(((type_parameter_list (type_parameter name: (_) @name) @binding.generic)
  (type_parameter_constraints_clause . (identifier) @_name (type_parameter_constraint type: (_) @type)))
  (#eq? @name @_name))
(type_parameter name: (_) @name) @binding.generic

[(block) (for_statement) (foreach_statement) (catch_clause) (using_statement) (switch_expression_arm)] @scope.block
[(method_declaration returns: (_) @returns) (local_function_statement type: (_) @returns)]
(base_list [(identifier) (generic_name) (qualified_name)] @base)
(method_declaration (explicit_interface_specifier (_) @implements))
(primary_constructor_base_type type: (_) @base)

[(namespace_declaration name: (_) @package) (file_scoped_namespace_declaration name: (_) @package)] @body
((using_directive
  "global"
  name: (_) @alias
  (qualified_name qualifier: (_) @module name: [(identifier) @name (generic_name (identifier) @name)])) @import.name
  (#set! project-wide))
((using_directive "global" name: (_) @alias [(identifier) (generic_name)] @module) @import.module (#set! project-wide))
((using_directive "global" !name (_) @module) @import.all (#set! project-wide))
(using_directive
  name: (_) @alias
  (qualified_name qualifier: (_) @module name: [(identifier) @name (generic_name (identifier) @name)])) @import.name
(using_directive name: (_) @alias [(identifier) (generic_name)] @module) @import.module
(using_directive !name [(identifier) (qualified_name) (generic_name) (alias_qualified_name)] @module) @import.all

; Calls of constructors that do not name them.
(constructor_initializer "this" @implied (argument_list) @arguments)
((constructor_initializer "base" @implied (argument_list) @arguments) (#set! super))
((base_list [(argument_list "(" @implied) @arguments (primary_constructor_base_type (argument_list "(" @implied) @arguments)]) (#set! super))
(implicit_object_creation_expression "new" @implied @receiver (argument_list) @arguments)
