(method_invocation object: (_)? @receiver name: (_) @name arguments: (_) @arguments) @reference.call
(method_reference . (_) @receiver (identifier) @name .) @reference.read
(assignment_expression
  left: [(identifier) @name (field_access object: (_) @receiver field: (_) @name)] @reference.write)
(update_expression [(identifier) @name (field_access object: (_) @receiver field: (_) @name)] @reference.write)
(field_access object: (_) @type field: (this)) @expression.cast
(field_access object: (_) @receiver field: (_) @name) @reference.read
(scoped_type_identifier . (_) @receiver (type_identifier) @name .) @reference.type
[(annotation name: (identifier) @name) (marker_annotation name: (identifier) @name)] @reference.type
((type_identifier) @name @reference.type (#not-eq? @name "var"))
[(identifier) (this) (super)] @reference.read
[(element_value_pair key: (_) @ignore) (labeled_statement (identifier) @ignore)]
(package_declaration (_ (identifier) @ignore))

(object_creation_expression type: (_) @type arguments: (_) @arguments) @expression.new
(cast_expression type: (_) @type) @expression.cast
(generic_type . (_) @type (type_arguments) @arguments) @expression.generic
[(parenthesized_expression (_) @value) (wildcard (_) @value .) (type_bound . (_) @value)] @expression.same
[(unary_expression operator: ["-" "+"] operand: (_) @value) (assignment_expression left: (_) @value)] @expression.same
(ternary_expression consequence: (_) @value alternative: (_) @value) @expression.either
(array_access array: (_) @value) @expression.element
[(array_type element: (_) @type) (array_creation_expression type: (_) @type)] @expression.builtin
((class_literal (_) @type) @expression.builtin (#set! type "Class"))
([
  (string_literal)
  (binary_expression left: (string_literal))
  (binary_expression operator: "+" right: (string_literal))
] @expression.builtin (#set! type "String"))
(binary_expression left: (_) @value operator: ["+" "-" "*" "/"]) @expression.same
([
  (true)
  (false)
  (instanceof_expression)
  (unary_expression operator: "!")
  (binary_expression operator: ["==" "!=" "<" ">" "<=" ">=" "&&" "||"])
] @expression.builtin
  (#set! type "boolean"))
((decimal_integer_literal) @expression.builtin (#match? @expression.builtin "[lL]$") (#set! type "long"))
([(decimal_integer_literal) (hex_integer_literal)] @expression.builtin (#set! type "int"))
((decimal_floating_point_literal) @expression.builtin (#match? @expression.builtin "[fF]$") (#set! type "float"))
((decimal_floating_point_literal) @expression.builtin (#set! type "double"))
((character_literal) @expression.builtin (#set! type "char"))
((null_literal) @expression.builtin (#set! type "null"))

(lambda_expression parameters: (_) @parameters body: [(block) (expression) @value]) @expression.function
(method_reference . (_) @type "new") @expression.signature
(interface_body (method_declaration type: (_) @type parameters: (_) @parameters !body) @expression.signature)
((interface_body (method_declaration !body) @callable) (#set! only))
(interface_body (method_declaration parameters: (_ (formal_parameter type: (_) @value) @expression.same)))
(_ type: (_) @type declarator: (variable_declarator value: (lambda_expression) @expected))
(cast_expression type: (_) @type value: (lambda_expression) @expected)
(assignment_expression left: (_) @value right: (lambda_expression) @expected)
([(return_statement (lambda_expression) @expected) (lambda_expression body: (lambda_expression) @expected)] @within
  (#set! returned))
(lambda_expression body: (block (return_statement (_) @result)))

(_ type: (_) @type declarator: (variable_declarator name: (_) @name value: (_)? @value) @binding.variable)
(resource type: (_) @type name: (_) @name value: (_) @value) @binding.variable
((enhanced_for_statement type: (_) @type name: (_) @name value: (_) @value) @binding.variable (#set! each))
(catch_formal_parameter (catch_type . (_) @type) name: (_) @name) @binding.variable
(instanceof_expression right: (_) @type name: (_) @name) @binding.variable
(formal_parameter type: (_) @type name: (_) @name) @binding.parameter
(spread_parameter (_) @type . (variable_declarator name: (_) @name @rest)) @binding.parameter
[(lambda_expression parameters: (identifier) @name) (inferred_parameters (identifier) @name)] @binding.parameter
(type_parameter (type_identifier) @name (type_bound)? @type) @binding.generic

[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement)] @scope.block
(method_declaration type: (_) @returns)
(superclass (_) @base)
[(super_interfaces (type_list (_) @base)) (extends_interfaces (type_list (_) @base))]

(package_declaration [(identifier) (scoped_identifier)] @package)
(import_declaration [(identifier) (scoped_identifier)] @module (asterisk)) @import.all
(import_declaration (scoped_identifier scope: (_) @module name: (_) @name) .) @import.name

; Calls of constructors that do not name them.
(explicit_constructor_invocation constructor: (this) @implied arguments: (_) @arguments)
((explicit_constructor_invocation constructor: (super) @implied arguments: (_) @arguments) (#set! super))
(class_declaration
  superclass: (_)
  body: (_ (constructor_declaration body: (_) @implied))
  (#not-match? @implied "\\b(super|this)\\s*[(]") (#set! super) (#set! no-arguments))
(enum_constant arguments: (_) @implied @arguments)
