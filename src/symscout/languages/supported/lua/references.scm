(function_call
  name: (identifier) @_require
  arguments: (arguments . (string) @module)
  (#eq? @_require "require")) @expression.module
; An object has the members of its metatable.
(function_call
  name: (identifier) @_function
  arguments: (arguments . (_) . (identifier) @value)
  (#eq? @_function "setmetatable")) @expression.same
(function_call
  name: [
    (identifier) @name
    (dot_index_expression table: (_) @receiver field: (_) @name)
    (method_index_expression table: (_) @receiver method: (_) @name)
  ]) @reference.call
(variable_list (dot_index_expression table: (_) @receiver field: (_) @name) @reference.write)
(variable_list (identifier) @name @reference.write)
(dot_index_expression table: (_) @receiver field: (_) @name) @reference.read
(identifier) @reference.read
((field name: (identifier) @ignore) @_text (#not-match? @_text "^\\["))
[(goto_statement (identifier) @ignore) (label_statement (identifier) @ignore) (attribute (identifier) @ignore)]
; An import's name is not also a variable.
(variable_declaration
  (assignment_statement (variable_list . (identifier) @ignore) (expression_list) @_value)
  (#match? @_value "^require ?\\(?[\"'][^\"']*[\"']\\)?(\\.\\w+)?$"))
(function_declaration name: (_ table: (identifier) @ignore))

(parenthesized_expression (_) @value) @expression.same
(binary_expression left: (_) @value "or" right: (_) @value) @expression.either
((string) @expression.builtin (#set! type "string"))

(variable_declaration
  (assignment_statement
    (variable_list . (identifier) @name)
    (expression_list . (_) @value))) @binding.variable
(variable_declaration
  [(variable_list (identifier) @name) (assignment_statement (variable_list (identifier) @name))]) @binding.variable
(for_generic_clause (variable_list (identifier) @name)) @binding.variable
(for_numeric_clause name: (identifier) @name) @binding.variable
(parameters (identifier) @name @binding.parameter)
(block (return_statement (expression_list . (_) @result)))

(chunk
  (return_statement (expression_list . [(identifier) (function_call)] @value)) @binding.export
  (#set! name "default"))
(chunk
  (return_statement
    (expression_list
      (table_constructor
        (field name: (identifier) @name value: [(identifier) (dot_index_expression)] @value) @binding.export))))

(variable_declaration
  (assignment_statement
    (variable_list . (identifier) @alias)
    (expression_list . (function_call name: (identifier) @_require arguments: (arguments . (string) @module))))
  (#eq? @_require "require")) @import.module
(variable_declaration
  (assignment_statement
    (variable_list . (identifier) @alias)
    (expression_list
      . (dot_index_expression
        table: (function_call name: (identifier) @_require arguments: (arguments . (string) @module))
        field: (_) @name)))
  (#eq? @_require "require")) @import.name
(function_call
  name: (identifier) @_require
  arguments: (arguments . (string) @module @import.only)
  (#eq? @_require "require"))
