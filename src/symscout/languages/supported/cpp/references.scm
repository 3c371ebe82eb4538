; Comes before the patterns that are shared with C.

((call_expression
  function: (template_function name: (identifier) @_cast arguments: (_ . (_) @type))) @expression.cast
  (#match? @_cast "^(static|dynamic|const|reinterpret)_cast$"))
((call_expression
  function: (qualified_identifier name: (template_function name: (identifier) @_make arguments: (_ . (_) @type)))
  arguments: (_) @arguments) @expression.new
  (#any-of? @_make "make_unique" "make_shared"))
((call_expression function: (qualified_identifier) @_move arguments: (_ . (_) @value .)) @expression.same
  (#eq? @_move "std::move"))

; `a::b::c` nests to the right, so the receiver of `c` is `b`, whose receiver is `a`.
(call_expression
  function: (qualified_identifier
    scope: (_)? @receiver
    name: [(identifier) @name (template_function name: (_) @name)])
  arguments: (_) @arguments) @reference.call
(call_expression
  function: (qualified_identifier
    name: (qualified_identifier
      scope: (_) @receiver
      name: [(identifier) @name (template_function name: (_) @name)]))
  arguments: (_) @arguments) @reference.call
(call_expression
  function: (qualified_identifier
    name: (qualified_identifier
      name: (qualified_identifier
        scope: (_) @receiver
        name: [(identifier) @name (template_function name: (_) @name)])))
  arguments: (_) @arguments) @reference.call
(call_expression function: (template_function name: (_) @name) arguments: (_) @arguments) @reference.call
(call_expression
  function: (field_expression
    argument: (_) @receiver
    field: [(template_method name: (_) @name) (dependent_name (template_method name: (_) @name))])
  arguments: (_) @arguments) @reference.call
(qualified_identifier
  scope: (_) @receiver
  name: (qualified_identifier
    scope: [(namespace_identifier) @name @reference.type (template_type name: (_) @name @reference.type)]))
(qualified_identifier scope: (_) @receiver name: (type_identifier) @name) @reference.type
(qualified_identifier scope: (_) @receiver name: (template_type name: (_) @name @reference.type))
(qualified_identifier scope: (_) @receiver name: [(identifier) @name (template_function name: (_) @name)]) @reference.read
((field_initializer . (field_identifier) @name (argument_list) @arguments) @reference.call (#match? @name "^[A-Z]"))
(field_initializer . (field_identifier) @name @reference.write)
(namespace_identifier) @reference.type
(this) @reference.read
(function_declarator
  declarator: (qualified_identifier name: [(identifier) @ignore (qualified_identifier name: (identifier) @ignore)]))
[(destructor_name (identifier) @ignore) (nested_namespace_specifier (namespace_identifier) @ignore)]

(new_expression type: (_) @type arguments: (_)? @arguments) @expression.new
(compound_literal_expression type: (_) @type value: (_) @arguments) @expression.new
(declaration
  type: [(type_identifier) (qualified_identifier) (template_type)] @type
  declarator: (init_declarator declarator: (identifier) value: (argument_list) @arguments) @expression.new)
(template_type name: (_) @type arguments: (_) @arguments) @expression.generic
(qualified_identifier name: [(qualified_identifier) (template_type) (type_identifier)] @value) @expression.same
(subscript_expression argument: (_) @value) @expression.element
([(string_literal) (raw_string_literal) (concatenated_string)] @expression.builtin (#set! type "char"))
([(true) (false)] @expression.builtin (#set! type "bool"))
((number_literal) @expression.builtin (#match? @expression.builtin "^-?[0-9]+$") (#set! type "int"))
((lambda_expression) @expression.builtin (#set! type "function"))

(declaration
  type: (placeholder_type_specifier)
  declarator: (init_declarator declarator: [(identifier) @name (_ (identifier) @name)] value: (_) @value)) @binding.variable
(declaration type: (_) @type declarator: (init_declarator declarator: (reference_declarator (identifier) @name))) @binding.variable
(field_declaration type: (_) @type declarator: (reference_declarator (field_identifier) @name)) @binding.variable
((for_range_loop
  type: (placeholder_type_specifier)
  declarator: [(identifier) @name (_ (identifier) @name)]
  right: (_) @value) @binding.variable
  (#set! each))
(for_range_loop type: (_) @type declarator: [(identifier) @name (_ (identifier) @name)]) @binding.variable
(structured_binding_declarator (identifier) @name @binding.variable)
(parameter_declaration type: (_) @type declarator: (reference_declarator (identifier) @name)) @binding.parameter
(optional_parameter_declaration
  type: (_) @type
  declarator: [(identifier) @name (_ (identifier) @name)]
  default_value: (_) @optional) @binding.parameter
(variadic_parameter_declaration
  declarator: [(variadic_declarator (identifier) @name) (_ (variadic_declarator (identifier) @name))] @rest) @binding.parameter
(parameter_declaration type: (_) @type !declarator (#not-eq? @type "void")) @binding.parameter
(parameter_declaration
  type: (_) @type
  declarator: [(abstract_pointer_declarator) (abstract_reference_declarator)]) @binding.parameter
[
  (type_parameter_declaration (type_identifier) @name)
  (variadic_type_parameter_declaration (type_identifier) @name)
  (optional_type_parameter_declaration name: (_) @name)
] @binding.generic

(for_range_loop) @scope.block
(alias_declaration type: (_) @returns)
(field_declaration type: (_) @returns declarator: [(function_declarator) (_ (function_declarator))])
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)

(using_declaration "namespace" (_) @module) @import.all
(using_declaration
  (qualified_identifier
    scope: (_)? @module
    name: (qualified_identifier
      scope: (_) @module
      name: [(identifier) @name (qualified_identifier scope: (_) @module name: (identifier) @name)]))) @import.name
(using_declaration (qualified_identifier scope: (namespace_identifier) @module name: (identifier) @name) (#not-match? @module "^[A-Z]")) @import.name

; Calls of constructors that have no parentheses.
(declaration type: (_) @receiver declarator: (init_declarator value: (initializer_list) @implied @arguments))
((declaration type: [(type_identifier) (qualified_identifier)] @receiver declarator: (identifier) @implied)
  (#set! no-arguments))
