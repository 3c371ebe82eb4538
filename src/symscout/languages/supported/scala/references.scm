(call_expression
  function: [
    (identifier) @name
    (field_expression value: (_) @receiver field: (_) @name)
    (generic_function
      function: [(identifier) @name (field_expression value: (_) @receiver field: (_) @name)] type_arguments: (_) @generics)
  ]
  arguments: (_) @arguments) @reference.call
((generic_function function: (field_expression field: (_) @_cast) type_arguments: (_ (_) @type)) @expression.cast
  (#eq? @_cast "asInstanceOf"))
(generic_function
  function: [(identifier) @name (field_expression value: (_) @receiver field: (_) @name)]
  type_arguments: (_) @generics) @reference.call
(infix_expression left: (_) @receiver operator: (_) @name right: (_) @arguments
  (#not-match? @name ":$|^(==|!=|&&|\\|\\||->)$")) @reference.call
(infix_expression left: (_) @arguments operator: (_) @name right: (_) @receiver (#match? @name ":$")) @reference.call
(arguments (assignment_expression left: (identifier) @ignore))
(assignment_expression left: [(identifier) @name (field_expression value: (_) @receiver field: (_) @name)] @reference.write)
((field_expression value: (_) @value field: (_) @_taken) @expression.element
  (#any-of? @_taken "get" "head" "last") (#set! also))
(field_expression value: (_) @receiver field: (_) @name) @reference.read
(stable_identifier . (_) @receiver (identifier) @name .) @reference.read
(stable_type_identifier . (_) @receiver (type_identifier) @name) @reference.type
(type_identifier) @reference.type
(identifier) @reference.read
(package_identifier (identifier) @ignore)

(instance_expression . [(type_identifier) (generic_type) (stable_type_identifier)] @type (arguments)? @arguments) @expression.new
(ascription_expression (_) @type .) @expression.cast
(compound_type base: (_) @value ("with" (_) @value)+) @expression.either
((infix_type left: (_) @value operator: (_) @_and right: (_) @value) @expression.either (#any-of? @_and "&" "|"))
(generic_type type: (_) @type type_arguments: (_) @arguments) @expression.generic
[
  (parenthesized_expression (_) @value)
  (lazy_parameter_type type: (_) @value)
  (repeated_parameter_type type: (_) @value)
  ; A further list of arguments changes nothing of what a method is declared to return.
  (call_expression function: (call_expression) @value)
] @expression.same
((singleton_type (identifier) @value) @expression.same (#eq? @value "this"))
((arguments (assignment_expression right: (_) @value) @expression.same) (#set! labelled))
([(string) (interpolated_string_expression interpolator: (identifier) @_kind (#eq? @_kind "s"))] @expression.builtin
  (#set! type "String"))
((boolean_literal) @expression.builtin (#set! type "Boolean"))
((integer_literal) @expression.builtin (#match? @expression.builtin "[lL]$") (#set! type "Long"))
((integer_literal) @expression.builtin (#set! type "Int"))
((floating_point_literal) @expression.builtin (#match? @expression.builtin "[fF]$") (#set! type "Float"))
((floating_point_literal) @expression.builtin (#set! type "Double"))
((character_literal) @expression.builtin (#set! type "Char"))
((null_literal) @expression.builtin (#set! type "null"))
([(lambda_expression) (case_block)] @expression.builtin (#set! type "function"))

[
  (val_definition pattern: (identifier) @name type: (_)? @type value: (_) @value)
  (var_definition pattern: (identifier) @name type: (_)? @type value: (_) @value)
  (val_declaration name: (identifier) @name type: (_) @type)
  (var_declaration name: (identifier) @name type: (_) @type)
  (given_definition name: (identifier) @name return_type: (_) @type)
  (typed_pattern pattern: (identifier) @name type: (_) @type)
  (capture_pattern name: (identifier) @name)
] @binding.variable
((enumerator . (identifier) @name "<-" (_) @value) @binding.variable (#set! each))
(enumerator . (identifier) @name "=" (_) @value) @binding.variable
((match_expression
  value: (_) @value
  body: (_ (case_clause pattern: (case_class_pattern type: (_) @_wrapper . (identifier) @name .) @binding.variable)))
  (#any-of? @_wrapper "Some" "Success") (#match? @name "^[a-z]") (#set! each))
; In a pattern, a name with a capital is a constant to compare with.
([
  (case_clause pattern: (identifier) @name)
  (case_class_pattern (identifier) @name)
  (tuple_pattern (identifier) @name)
  (infix_pattern left: (identifier) @name)
  (infix_pattern right: (identifier) @name)
] @binding.variable (#match? @name "^[a-z]"))
; Only the first list of parameters chooses among overloads.
((parameters) . (parameters (parameter name: (_) @name type: (_) @type) @binding.variable))
(parameters "implicit" (parameter name: (_) @name type: (_) @type) @binding.variable)
(parameter name: (_) @name type: (repeated_parameter_type) @type @rest) @binding.parameter
(parameter name: (_) @name type: (_) @type default_value: (_)? @optional) @binding.parameter
(class_definition
  (modifiers "implicit") (class_parameters . (class_parameter name: (_) @name @receiver type: (_) @type) @binding.parameter .))
(class_parameters "implicit" (class_parameter name: (_) @name type: (_) @type) @binding.variable)
(class_parameter name: (_) @name type: (_) @type default_value: (_)? @optional) @binding.parameter
(type_parameters name: (identifier) @name . (upper_bound type: (_) @type)) @binding.generic
[
  (type_parameters name: (identifier) @name)
  (covariant_type_parameter name: (identifier) @name)
  (contravariant_type_parameter name: (identifier) @name)
] @binding.generic

[(block) (indented_block) (case_clause) (for_expression)] @scope.block
[(function_definition return_type: (_) @returns) (function_declaration return_type: (_) @returns)]
(function_definition !return_type body: (_) @result)
(function_definition !return_type body: [(block (_) @result .) (indented_block (_) @result .)])
[(type_definition type: (_) @returns) (self_type ":" (_) @returns)]
(self_type . (identifier) @ignore)
(instance_expression . [(type_identifier) (generic_type) (stable_type_identifier)] @extends (template_body))
(extends_clause [(type_identifier) (generic_type) (stable_type_identifier)] @base)

(package_clause name: (_) @package !body)
((import_declaration . (identifier) @module . (namespace_wildcard)) @import.all (#set! lexical))
(import_declaration . (identifier) @module (identifier) @module . (namespace_wildcard)) @import.all
(import_declaration . (identifier) @module . [(namespace_selectors) (as_renamed_identifier)]) @import.group
(import_declaration
  . (identifier) @module (identifier) @module . [(namespace_selectors) (as_renamed_identifier)]) @import.group
(import_declaration (identifier) @ignore [(namespace_selectors) (as_renamed_identifier)])
(namespace_selectors (namespace_wildcard) @import.all)
(namespace_selectors (identifier) @name @import.name)
[
  (arrow_renamed_identifier name: (_) @name alias: (identifier) @alias)
  (as_renamed_identifier name: (_) @name alias: (identifier) @alias)
] @import.name
(import_declaration . (identifier) @module . (identifier) @name .) @import.name
(import_declaration . (identifier) @module (identifier) @module . (identifier) @name .) @import.name

(call_expression function: (identifier) @implied arguments: (_) @arguments (#eq? @implied "this"))
((case_class_pattern type: (_) @implied @receiver) (#set! names "unapply unapplySeq"))
((extends_clause arguments: (arguments) @implied @arguments) (#set! super))
