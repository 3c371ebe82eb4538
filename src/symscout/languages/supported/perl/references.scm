(method_call_expression invocant: (bareword) @type method: (_) @_new (#eq? @_new "new")) @expression.new
(method_call_expression invocant: (bareword) method: (_) @ignore (#eq? @ignore "new"))
; Without arguments it may read an attribute.
(method_call_expression invocant: (_) @receiver method: (_) @name !arguments (#match? @name "^\\w")) @reference.read
(method_call_expression invocant: (_) @receiver method: (_) @name (#match? @name "^\\w")) @reference.call
[(function_call_expression function: (function (varname) @name)) (refgen_expression (function (varname) @name))] @reference.call
([
  (function_call_expression function: (_) @name)
  (ambiguous_function_call_expression function: (_) @name)
] @reference.call (#match? @name "^\\w"))
(method_call_expression invocant: [(bareword) (func0op_call_expression)] @name @reference.type)
[(bareword) (scalar)] @reference.read

; What a named sub shifts first is its invocant.
(subroutine_declaration_statement
  body: (block . (expression_statement [
    (method_call_expression invocant: (func1op_call_expression) @name @reference.read)
    (method_call_expression invocant: (method_call_expression invocant: (func1op_call_expression) @name @reference.read))
  ]))
  (#eq? @name "shift"))

(assignment_expression left: (variable_declaration variable: (scalar) @name) right: (_) @value) @binding.variable
(ambiguous_function_call_expression
  function: (_) @_has
  .
  (autoquoted_bareword) @name
  (anonymous_subroutine_expression body: (block (expression_statement (_) @value) .))
  (#eq? @_has "has")) @binding.variable
[(variable_declaration (scalar) @name) (for_statement variable: (scalar) @name)] @binding.variable
[(mandatory_parameter (scalar) @name) (optional_parameter . (scalar) @name @optional)] @binding.parameter

(return_expression (_) @result)
(subroutine_declaration_statement body: (block (expression_statement (_) @result) .))

(use_statement
  module: (_) @_parent
  [(_ (string_content) @base) (list_expression (_ (string_content) @base))]
  (#any-of? @_parent "parent" "base" "Mojo::Base"))
(use_statement
  module: (_) @_parent
  [(_ (string_content) @name @reference.type) (list_expression (_ (string_content) @name @reference.type))]
  (#any-of? @_parent "parent" "base" "Mojo::Base"))
([
  (ambiguous_function_call_expression function: (_) @_parent (_ (string_content) @base))
  (assignment_expression left: (variable_declaration (array) @_parent) right: (_ (string_content) @base))
] (#any-of? @_parent "extends" "with" "@ISA"))
([
  (ambiguous_function_call_expression function: (_) @_parent (_ (string_content) @name @reference.type))
  (assignment_expression left: (variable_declaration (array) @_parent) right: (_ (string_content) @name @reference.type))
] (#any-of? @_parent "extends" "with" "@ISA"))

(use_statement module: (_) @module @import.all [(quoted_word_list) (string_literal) (list_expression)]
  (#match? @module "^[A-Z]") (#not-eq? @module "Mojo::Base"))
(use_statement module: (_) @module @import.only (#match? @module "^[A-Z]"))
(require_expression (bareword) @module) @import.only
