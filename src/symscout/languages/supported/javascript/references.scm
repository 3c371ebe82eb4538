; Shared with TypeScript, whose own patterns come first.
(call_expression
  function: [(identifier) (import)] @_require
  arguments: (arguments [(string) (template_string . (string_fragment) .)] @module)
  (#any-of? @_require "require" "import")) @expression.module
(call_expression
  function: (member_expression object: (_) @value property: (_) @_bind)
  (#eq? @_bind "bind")) @expression.same
; `f.call(x)` calls `f`, unless `f` is an object with such a method.
(call_expression
  function: (member_expression
    object: [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)]
    property: (_) @_indirect)
  (#any-of? @_indirect "call" "apply") (#set! also)) @reference.call
(call_expression
  function: [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)]
  arguments: (_) @arguments) @reference.call
(decorator [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)]) @reference.call
(assignment_expression
  left: [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)] @reference.write)
(augmented_assignment_expression
  left: [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)] @reference.write)
(update_expression
  argument: [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)] @reference.write)
((member_expression object: (_) @type property: (_) @_prototype) @expression.cast (#eq? @_prototype "prototype"))
(member_expression object: (_) @receiver property: (_) @name) @reference.read
[(identifier) (shorthand_property_identifier) (this) (super)] @reference.read

(new_expression constructor: (_) @type arguments: (_)? @arguments) @expression.new
[(parenthesized_expression (_) @value .) (await_expression (_) @value) (assignment_expression right: (_) @value)] @expression.same
(ternary_expression consequence: (_) @value alternative: (_) @value) @expression.either
(binary_expression left: (_) @value operator: ["||" "??"] right: (_) @value) @expression.either
(subscript_expression object: (_) @value) @expression.element
(array . (new_expression) @value) @expression.builtin
(array) @expression.builtin
([(string) (template_string) (regex)] @expression.builtin (#set! type "string"))
([(null) (undefined)] @expression.builtin (#set! type "null"))

(variable_declarator name: (identifier) @name value: (_)? @value) @binding.variable
(variable_declarator
  name: (object_pattern
    [
      (shorthand_property_identifier_pattern) @name @key
      (pair_pattern key: (property_identifier) @key value: (identifier) @name)
    ])
  value: (_) @value) @binding.variable
((for_in_statement left: (identifier) @name "of" right: (_) @value) @binding.variable (#set! each))
((call_expression
  function: (member_expression object: (call_expression function: (import)) @value property: (_) @_then)
  arguments: (arguments
    . [
      (arrow_function parameter: (identifier) @name @binding.parameter)
      (_ parameters: (_ . [(identifier) @name (_ . (identifier) @name .)] @binding.parameter))
    ]))
  (#eq? @_then "then"))
(arrow_function parameter: (identifier) @name @binding.parameter)
[
  (shorthand_property_identifier_pattern) @name
  (pair_pattern value: (identifier) @name)
  (assignment_pattern left: (identifier) @name)
  (array_pattern (identifier) @name)
  (rest_pattern (identifier) @name)
  (catch_clause parameter: (identifier) @name)
  (for_in_statement left: (identifier) @name)
] @binding.variable
(assignment_expression left: (identifier) @name right: (_) @value) @binding.assignment
(assignment_expression
  left: (member_expression object: (this) @receiver property: (_) @name)
  right: (_) @value) @binding.attribute
(variable_declarator
  name: (identifier) @receiver
  value: (object
    [(shorthand_property_identifier) @name @value (pair key: (property_identifier) @name value: (identifier) @value)] @binding.property))
(program
  (expression_statement
    (assignment_expression
      left: (member_expression object: (identifier) @receiver property: (_) @name)
      right: (identifier) @value) @binding.property)
  (#not-match? @receiver "^(module|exports)$"))

(return_statement (_) @result)
(arrow_function body: [(call_expression) (new_expression) (identifier) (member_expression)] @result)
(method_definition ["get" "set"] name: (_) @property)

(import_statement (import_clause (identifier) @alias) source: (_) @module (#set! name "default")) @import.name
(import_statement (import_clause (namespace_import (identifier) @alias)) source: (_) @module) @import.module
(import_statement . source: (_) @module) @import.only
(export_statement (namespace_export (_) @alias) source: (_) @module) @import.module
(export_statement "*" source: (_) @module (#set! re-export)) @import.all
; One pattern for a name and the module after it would take cubic time in a long list.
[(import_statement source: (_) @module) (export_statement source: (_) @module)] @import.list
([
  (import_specifier name: (_) @name alias: (_)? @alias)
  (export_specifier name: (_) @name alias: (_)? @alias)
] @import.name (#set! listed))

(variable_declarator
  name: (identifier) @alias
  value: (call_expression function: (identifier) @_require arguments: (arguments . (string) @module))
  (#eq? @_require "require")) @import.module
(variable_declarator
  name: (identifier) @alias
  value: (member_expression
    object: (call_expression function: (identifier) @_require arguments: (arguments . (string) @module))
    property: (_) @name)
  (#eq? @_require "require")) @import.name
(variable_declarator
  name: (object_pattern
    [(shorthand_property_identifier_pattern) @name (pair_pattern key: (_) @name value: (identifier) @alias)])
  value: (call_expression function: (identifier) @_require arguments: (arguments . (string) @module))
  (#eq? @_require "require")) @import.name
(variable_declarator
  name: (object_pattern
    [(shorthand_property_identifier_pattern) @name (pair_pattern key: (_) @name value: (identifier) @alias)]) @import.name
  value: (await_expression (call_expression function: (import) arguments: (arguments . (string) @module))))
((call_expression
  function: (member_expression
    object: (call_expression function: (import) arguments: (arguments . (string) @module))
    property: (_) @_then)
  arguments: (arguments
    . (_ parameters: (_
      . [
        (object_pattern
          [(shorthand_property_identifier_pattern) @name (pair_pattern key: (_) @name value: (identifier) @alias)])
        (_ . (object_pattern
          [(shorthand_property_identifier_pattern) @name (pair_pattern key: (_) @name value: (identifier) @alias)]))
      ] @import.name))))
  (#eq? @_then "then"))
(call_expression
  function: [(identifier) (import)] @_require
  arguments: (arguments [(string) (template_string . (string_fragment) .)] @module @import.only)
  (#any-of? @_require "require" "import"))

(export_statement (export_clause (export_specifier name: (_) @value alias: (_) @name) @binding.export) !source)
(export_statement "default" value: (_) @value (#set! name "default")) @binding.export
(export_statement "default" declaration: (_ name: (_) @value) (#set! name "default")) @binding.export
(assignment_expression
  left: (member_expression) @_target
  right: [(function_expression name: (_) @value) (class name: (_) @value) (identifier) @value (call_expression) @value (new_expression) @value (assignment_expression) @value]
  (#eq? @_target "module.exports")
  (#set! name "default")) @binding.export
(assignment_expression
  left: (member_expression) @_target
  right: (object (pair key: (property_identifier) @name value: [(identifier) (member_expression) (call_expression)] @value) @binding.export)
  (#eq? @_target "module.exports"))
(assignment_expression
  left: (member_expression object: (_) @_object property: (_) @name)
  right: [(identifier) (member_expression) (call_expression)] @value
  (#any-of? @_object "exports" "module.exports")) @binding.export

; Whoever is handed a whole module, as `lazy(() => import("./page"))` is, takes its default export.
((call_expression function: (identifier) @implied arguments: (arguments . (string) .)) @receiver
  (#eq? @implied "require") (#set! names "default"))
([
  (arrow_function body: (call_expression function: (import) @implied) @receiver)
  (arrow_function body: (await_expression (call_expression function: (import) @implied) @receiver))
  (return_statement (call_expression function: (import) @implied) @receiver)
  (return_statement (await_expression (call_expression function: (import) @implied) @receiver))
  (arguments (call_expression function: (import) @implied) @receiver)
  (pair value: (call_expression function: (import) @implied) @receiver)
  (variable_declarator value: (call_expression function: (import) @implied) @receiver)
  (parenthesized_expression (call_expression function: (import) @implied) @receiver)
  (ternary_expression (call_expression function: (import) @implied) @receiver)
] (#set! names "default"))
(member_expression
  object: (call_expression function: (import) @implied) @receiver
  property: (_) @_passing
  (#any-of? @_passing "catch" "finally") (#set! names "default"))
(call_expression
  function: (member_expression object: (call_expression function: (import) @implied) @receiver property: (_) @_then)
  arguments: (arguments . [(identifier) (member_expression) (call_expression)])
  (#eq? @_then "then") (#set! names "default"))
((call_expression function: (super) @implied) (#set! super))
