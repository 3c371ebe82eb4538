; What C does not share with C++.

; TEST(name) {...}, which this grammar reads as a type and a name in parentheses.
((function_definition
  type: (type_identifier) @_macro
  declarator: (parenthesized_declarator (identifier) @name)
  body: (_) @body) @definition.test
  (#match? @_macro "^[A-Z_]*TEST[A-Z_]*$"))
(function_definition declarator: (parenthesized_declarator (identifier) @name) body: (_) @body) @definition.function

(macro_type_specifier name: (identifier) @name) @reference.call
; Pointers and arrays are read as what they hold.
(subscript_expression argument: (_) @value) @expression.same
