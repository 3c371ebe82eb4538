; Comes before the patterns that are shared with C.

((call_expression
  function: (template_function name: (identifier) @_cast arguments: (_ . (_) @type))) @expression.cast
  (#match? @_cast "^(static|dynamic|const|reinterpret)_cast$"))
((call_expression
  function: (qualified_identifier name: (template_function name: (identifier) @_make arguments: (_ . (_) @type)))
  arguments: (_) @arguments) @expression.new
  (#any-of? @_make "make_unique" "make_shared" "make_optional")
  (#set! inside "unique_ptr"))
((call_expression
  function: (template_function name: (identifier) @_make arguments: (_ . (_) @type))
  arguments: (_) @arguments) @expression.new
  (#any-of? @_make "make_unique" "make_shared" "make_optional")
  (#set! inside "unique_ptr"))
((call_expression function: (qualified_identifier) @_move arguments: (_ . (_) @value .)) @expression.same
  (#eq? @_move "std::move"))

; What `emplace_back` constructs, for the implied call below.
(call_expression
  function: (field_expression argument: (_) @value field: (_) @_method) @expression.element
  (#any-of? @_method "emplace_back" "emplace_front"))
; These may be a smart pointer's own methods.
((call_expression
  function: (field_expression argument: (_) @receiver operator: "." @holder field: (field_identifier) @name)
  arguments: (_) @arguments) @reference.call
  (#any-of? @name "emplace" "get" "lock" "release" "reset" "swap" "value" "value_or"))

; `::f` is a member of the global namespace.
(qualified_identifier !scope "::" @expression.module @module)
(call_expression function: (qualified_identifier !scope "::" @receiver name: (identifier) @name) arguments: (_) @arguments) @reference.call
(qualified_identifier !scope "::" @receiver name: (qualified_identifier scope: (namespace_identifier) @name @reference.type))
(qualified_identifier !scope "::" @receiver name: (type_identifier) @name) @reference.type

; `a::b::c` nests to the right, so the receiver of `c` is `b`, whose receiver is `a`.
(call_expression
  function: (qualified_identifier
    scope: (_) @receiver
    name: [(identifier) @name (template_function name: (_) @name arguments: (_) @generics)])
  arguments: (_) @arguments) @reference.call
(call_expression
  function: (qualified_identifier
    name: (qualified_identifier
      scope: (_) @receiver
      name: [(identifier) @name (template_function name: (_) @name arguments: (_) @generics)]))
  arguments: (_) @arguments) @reference.call
(call_expression
  function: (qualified_identifier
    name: (qualified_identifier
      name: (qualified_identifier
        scope: (_) @receiver
        name: [(identifier) @name (template_function name: (_) @name arguments: (_) @generics)])))
  arguments: (_) @arguments) @reference.call
(call_expression function: (template_function name: (_) @name arguments: (_) @generics) arguments: (_) @arguments) @reference.call
(call_expression
  function: (field_expression
    argument: (_) @receiver
    field: [(template_method name: (_) @name arguments: (_) @generics) (dependent_name (template_method name: (_) @name arguments: (_) @generics))])
  arguments: (_) @arguments) @reference.call
(call_expression
  function: (field_expression field: (qualified_identifier scope: (_) @receiver name: (_) @name))
  arguments: (_) @arguments) @reference.call
(call_expression
  function: (parenthesized_expression (field_expression argument: (_) @receiver field: (field_identifier) @name))
  arguments: (_) @arguments) @reference.call
(qualified_identifier
  scope: (_) @receiver
  name: (qualified_identifier
    scope: [(namespace_identifier) @name @reference.type (template_type name: (_) @name @reference.type)]))
(qualified_identifier scope: (_) @receiver name: (type_identifier) @name) @reference.type
(qualified_identifier scope: (_) @receiver name: (template_type name: (_) @name @reference.type))
(qualified_identifier scope: (_) @receiver name: [(identifier) @name (template_function name: (_) @name)]) @reference.read
((field_initializer . (field_identifier) @name (argument_list) @arguments) @reference.call (#match? @name "^[A-Z]"))
(field_initializer . (template_method name: (_) @name) (argument_list) @arguments) @reference.call
(field_initializer . (field_identifier) @reference.write)
(namespace_alias_definition
  (nested_namespace_specifier
    (namespace_identifier) @receiver
    (nested_namespace_specifier . (namespace_identifier) @name @reference.type)))
(namespace_alias_definition (nested_namespace_specifier (nested_namespace_specifier) @value) @expression.same)
(namespace_alias_definition
  [
    (nested_namespace_specifier (namespace_identifier) @receiver . (namespace_identifier) @name) @reference.type
    (_ (nested_namespace_specifier (namespace_identifier) @receiver . (namespace_identifier) @name) @reference.type)
  ])
(namespace_identifier) @reference.type
(this) @reference.read
(function_declarator
  declarator: (qualified_identifier name: [(identifier) @ignore (qualified_identifier name: (identifier) @ignore)]))
(destructor_name (identifier) @ignore)
(namespace_definition name: (_ [(namespace_identifier) @ignore (_ [(namespace_identifier) @ignore (_ (namespace_identifier) @ignore)])]))

(new_expression type: (_) @type arguments: (_) @arguments) @expression.new
(new_expression "new" @arguments type: (_) @type !arguments) @expression.new
(compound_literal_expression type: (_) @type value: (_) @arguments) @expression.new
(declaration
  type: [(type_identifier) (qualified_identifier) (template_type)] @type
  declarator: (init_declarator declarator: (identifier) value: [(argument_list) (initializer_list)] @arguments) @expression.new)
(template_type name: (_) @type arguments: (_) @arguments) @expression.generic
((type_descriptor type: (_) @value declarator: (_)) @expression.same (#set! inside "(pointer)"))
; An iterator is read as what it points to.
((qualified_identifier scope: (template_type) @value name: (type_identifier) @_name) @expression.element
  (#match? @_name "iterator$"))
[
  (qualified_identifier name: [(qualified_identifier) (template_type) (type_identifier)] @value)
  (dependent_type (_) @value)
  (class_specifier name: (_) @value)
] @expression.same
((pointer_expression operator: "*" argument: (_) @value) @expression.same (#set! member "*"))
((pointer_expression operator: "&" argument: (_) @value) @expression.same (#set! member "&"))
(subscript_expression argument: (_) @value) @expression.element
((string_literal . "L\"") @expression.builtin (#set! type "wchar_t*"))
((string_literal . "u\"") @expression.builtin (#set! type "char16_t*"))
((string_literal . "U\"") @expression.builtin (#set! type "char32_t*"))
([(string_literal) (raw_string_literal) (concatenated_string)] @expression.builtin (#set! type "char*"))
((char_literal . "'") @expression.builtin (#set! type "char"))
((parameter_pack_expansion) @expression.builtin (#set! type "..."))
((binary_expression operator: ["==" "!=" "<" ">" "<=" ">=" "&&" "||"]) @expression.builtin (#set! type "bool"))
(binary_expression
  left: [(identifier) (call_expression) (qualified_identifier)] @value
  operator: ["*" "/" "%" "&" "|" "^"]
  right: [(identifier) (call_expression) (qualified_identifier)] @value) @expression.either
((sizeof_expression) @expression.builtin (#set! type "size_t"))
((number_literal) @expression.builtin (#match? @expression.builtin "^-?[0-9]*[.][0-9e+-]*$") (#set! type "double"))
((number_literal) @expression.builtin (#match? @expression.builtin "^-?[0-9]*[.][0-9e+-]*[fF]$") (#set! type "float"))
; A pointer to characters is a type of its own. Any other pointer is read as what it points to.
((_ type: (primitive_type) @expression.builtin declarator: [(pointer_declarator) (array_declarator) (abstract_pointer_declarator) (init_declarator declarator: [(pointer_declarator) (array_declarator)])])
  (#eq? @expression.builtin "char")
  (#set! type "char*"))
((_ type: (type_identifier) @expression.builtin declarator: [(pointer_declarator) (array_declarator) (abstract_pointer_declarator) (init_declarator declarator: [(pointer_declarator) (array_declarator)])])
  (#eq? @expression.builtin "wchar_t")
  (#set! type "wchar_t*"))
((_ type: (primitive_type) @expression.builtin declarator: [(pointer_declarator) (array_declarator) (abstract_pointer_declarator) (init_declarator declarator: [(pointer_declarator) (array_declarator)])])
  (#set! type "void*"))
([(true) (false)] @expression.builtin (#set! type "bool"))
((number_literal) @expression.builtin (#match? @expression.builtin "^-?([0-9]+|0x[0-9a-fA-F]{1,7})$") (#set! type "int"))
((number_literal) @expression.builtin (#match? @expression.builtin "^[0-9]+[uU]$") (#set! type "unsigned"))
((number_literal) @expression.builtin (#match? @expression.builtin "^-?[0-9]+[lL]$") (#set! type "long"))
((lambda_expression) @expression.builtin (#set! type "function"))

(declaration
  type: (placeholder_type_specifier)
  declarator: (init_declarator declarator: [(identifier) @name (_ (identifier) @name)] value: (_) @value)) @binding.variable
(declaration
  type: (placeholder_type_specifier)
  declarator: [(identifier) @name (_ (identifier) @name)]
  value: (_) @value) @binding.variable
(declaration type: (_) @type declarator: (init_declarator declarator: (reference_declarator (identifier) @name))) @binding.variable
(field_declaration
  type: (_) @type
  declarator: [
    (reference_declarator (field_identifier) @name)
    (pointer_declarator declarator: [(field_identifier) @name (_ (field_identifier) @name)])
  ] @pointer) @binding.variable
(type_definition type: (_) @type declarator: (pointer_declarator declarator: (type_identifier) @name) @pointer) @binding.variable
(enum_specifier ["class" "struct"] name: (_) @type body: (_ (enumerator name: (_) @name) @binding.variable))
((for_range_loop
  type: (placeholder_type_specifier)
  declarator: [(identifier) @name (_ (identifier) @name)]
  right: (_) @value) @binding.variable
  (#set! each))
(for_range_loop type: (_) @type declarator: [(identifier) @name (_ (identifier) @name)]) @binding.variable
(structured_binding_declarator (identifier) @name @binding.variable)
(catch_clause
  parameters: (_ (parameter_declaration type: (_) @type declarator: [(identifier) @name (_ (identifier) @name)]) @binding.variable))
(template_parameter_list
  [
    (type_parameter_declaration (type_identifier) @name)
    (variadic_type_parameter_declaration (type_identifier) @name)
    (optional_type_parameter_declaration name: (_) @name)
    (_ declarator: [(identifier) @name (_ (identifier) @name)])
  ] @binding.generic)
; A constraint is recorded as a type parameter. It has a name if it is one of the `type_tests`.
((template_parameter_list [(optional_type_parameter_declaration "=" @binding.generic) (optional_parameter_declaration "=" @binding.generic)] @_test)
  (#match? @_test "^[^!|&]*is_integral(_v)?<[A-Za-z]+>[^!|&]*$")
  (#set! name "?integral"))
((template_parameter_list [(optional_type_parameter_declaration "=" @binding.generic) (optional_parameter_declaration "=" @binding.generic)] @_test)
  (#match? @_test "^[^|]*!(std::)?is_integral(_v)?<[A-Za-z]+>[^|]*$")
  (#set! name "!?integral"))
((template_parameter_list [(optional_type_parameter_declaration "=" @binding.generic) (optional_parameter_declaration "=" @binding.generic)] @_test)
  (#match? @_test "^[^!|&]*is_floating_point(_v)?<[A-Za-z]+>[^!|&]*$")
  (#set! name "?floating"))
((template_parameter_list [(optional_type_parameter_declaration "=" @binding.generic) (optional_parameter_declaration "=" @binding.generic)] @_test)
  (#match? @_test "^[^|]*!(std::)?is_floating_point(_v)?<[A-Za-z]+>[^|]*$")
  (#set! name "!?floating"))
(template_parameter_list
  [(optional_type_parameter_declaration !name "=" @binding.generic) (optional_parameter_declaration !declarator "=" @binding.generic)])
(requires_clause "requires" @binding.generic)
((trailing_return_type "->" @binding.generic (_) @_type) (#match? @_type "decltype|enable_if"))
((function_definition type: (_) @_type body: (_ "{" @binding.generic)) (#match? @_type "enable_if"))
(parameter_declaration
  type: (_) @type
  declarator: [
    (pointer_declarator declarator: [(identifier) @name (_ (identifier) @name)])
    (array_declarator declarator: [(identifier) @name (parenthesized_declarator (_ (identifier) @name))])
  ] @pointer) @binding.parameter
(parameter_declaration type: (_) @type declarator: (reference_declarator (identifier) @name)) @binding.parameter
(function_declarator
  parameters: (_
    (parameter_declaration type: (_) @type declarator: [(abstract_pointer_declarator) (abstract_array_declarator)] @pointer) @binding.parameter))
(optional_parameter_declaration
  type: (_) @type
  declarator: (pointer_declarator declarator: (identifier) @name) @pointer
  default_value: (_) @optional) @binding.parameter
(parameter_list
  (optional_parameter_declaration
    type: (_) @type
    declarator: [(identifier) @name (_ (identifier) @name) (_ (_ (identifier) @name))]
    default_value: (_) @optional) @binding.parameter)
(parameter_list (optional_parameter_declaration type: (_) @type !declarator default_value: (_) @optional) @binding.parameter)
(parameter_list
  (variadic_parameter_declaration
    type: (_) @type
    declarator: [(variadic_declarator (identifier)? @name) (_ (variadic_declarator (identifier)? @name))] @rest) @binding.parameter)
(function_declarator parameters: (_ "..." @binding.parameter @rest))
(function_declarator
  parameters: (_ (parameter_declaration type: (_) @type !declarator (#not-eq? @type "void")) @binding.parameter))
(function_declarator
  parameters: (_
    (parameter_declaration
      type: (_) @type
      declarator: [(abstract_reference_declarator) (abstract_function_declarator)]) @binding.parameter))

[(for_range_loop) (if_statement) (catch_clause)] @scope.block
(alias_declaration type: (_) @returns)
(return_statement (_) @result)
[
  (declaration (type_qualifier "const"))
  (parameter_declaration (type_qualifier "const"))
  (optional_parameter_declaration (type_qualifier "const"))
  (for_range_loop (type_qualifier "const"))
] @readonly
((call_expression
  function: (template_function name: (identifier) @_cast arguments: (_ . (type_descriptor (type_qualifier "const"))))
  arguments: (_ ")" @readonly))
  (#match? @_cast "_cast$"))
(function_declarator declarator: (_) @readonly (type_qualifier "const"))
(field_declaration (type_qualifier "const") declarator: [(field_identifier) @readonly (_ (field_identifier) @readonly)])
(namespace_alias_definition name: (_) (_) @returns)
(function_declarator (trailing_return_type (_) @returns))
(field_declaration type: (_) @returns declarator: [(function_declarator) (_ (function_declarator))])
(declaration type: (_) @returns declarator: [(function_declarator) (_ (function_declarator))])
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)

((using_declaration "namespace" (_) @module) @import.all (#set! lexical))
((using_declaration
  (qualified_identifier
    scope: (_)? @module
    name: (qualified_identifier
      scope: (_) @module
      name: [(identifier) @name (qualified_identifier scope: (_) @module name: (identifier) @name)]))) @import.name
  (#set! lexical))
; In a class, `using Base::f` brings in nothing that is not inherited.
([
  (translation_unit (using_declaration (qualified_identifier scope: (namespace_identifier) @module name: (identifier) @name)) @import.name)
  (declaration_list (using_declaration (qualified_identifier scope: (namespace_identifier) @module name: (identifier) @name)) @import.name)
  (compound_statement (using_declaration (qualified_identifier scope: (namespace_identifier) @module name: (identifier) @name)) @import.name)
] (#set! lexical))

; Calls of constructors that do not spell the type's name. In `name(name)` the name is a parameter's.
((field_initializer . (field_identifier) @receiver [(argument_list) (initializer_list)] @implied @arguments) @_whole
  (#not-match? @_whole "^(\\w+)[({]\\1[)}]"))
(call_expression
  function: (field_expression field: (_) @_method) @receiver
  arguments: (_) @implied @arguments
  (#any-of? @_method "emplace_back" "emplace_front"))
((declaration type: [(type_identifier) (qualified_identifier) (template_type)] @receiver declarator: (identifier) @implied)
  (#set! no-arguments))
