(function_declaration
  name: [
    (identifier) @name
    (dot_index_expression table: (_) @container field: (_) @name)
    (method_index_expression table: (_) @container method: (_) @name)
  ]
  ["end" (block)] @body) @definition.function
(variable_declaration
  (assignment_statement
    (variable_list . (identifier) @name @target)
    (expression_list . (function_definition ["end" (block)] @body)))) @definition.function
(chunk
  (assignment_statement
    (variable_list . [(identifier) @name (dot_index_expression table: (_) @container field: (_) @name)] @target)
    (expression_list . (function_definition ["end" (block)] @body))) @definition.function)
(do_statement
  (block
    (assignment_statement
      (variable_list . (dot_index_expression table: (_) @container field: (_) @name) @target)
      (expression_list . (function_definition ["end" (block)] @body))) @definition.function))

; The functions of a table that the file names or returns.
(chunk
  [
    (variable_declaration
      (assignment_statement
        (expression_list
          (table_constructor
            (field . name: (identifier) @name value: (function_definition ["end" (block)] @body))
            @definition.function))))
    (assignment_statement
      (expression_list
        (table_constructor
          (field . name: (identifier) @name value: (function_definition ["end" (block)] @body))
          @definition.function)))
    (return_statement
      (expression_list
        (table_constructor
          (field . name: (identifier) @name value: (function_definition ["end" (block)] @body))
          @definition.function)))
  ])

; A table that is its own `__index` is a class.
(chunk
  (variable_declaration (assignment_statement (variable_list . (identifier) @name .))) @definition.class
  . (assignment_statement
    (variable_list (dot_index_expression table: (identifier) @_table field: (_) @_field)))
  (#eq? @_table @name)
  (#eq? @_field "__index"))
; `local x = require "x"` is an import, not a symbol.
(variable_declaration
  (assignment_statement (variable_list (identifier) @name @target) (expression_list) @_value)
  (#not-match? @_value "^require ?\\(?[\"'][^\"']*[\"']\\)?(\\.\\w+)?$")) @definition.variable
(variable_declaration (variable_list (identifier) @name @declarator)) @definition.variable
; `M.f = f` only passes a local on.
(chunk
  (assignment_statement
    (variable_list . (dot_index_expression table: (identifier) @container field: (_) @name) @target)
    (expression_list . (_) @_value)) @definition.variable
  (#not-eq? @name @_value)
  (#not-match? @container "^(_G|package|vim)$")
  (#not-eq? @name "__index"))
(chunk (assignment_statement (variable_list (identifier) @name @target)) @definition.variable)

(function_call
  name: (identifier) @_runner
  arguments: (arguments . (string) @name (function_definition ["end" (block)] @body))
  (#any-of? @_runner "describe" "it" "test")) @definition.test

(function_definition) @scope
[(for_statement) (while_statement)] @scope.block
(comment) @comment

((function_declaration name: (identifier) @public) @_text (#not-match? @_text "^local"))
(chunk (assignment_statement (variable_list (identifier) @public)))
(chunk
  (return_statement
    (expression_list [(identifier) @export (table_constructor (field value: (identifier) @export))])))
(chunk (return_statement (expression_list (table_constructor (field name: (identifier) @public)))))
(chunk
  (assignment_statement
    (variable_list . (dot_index_expression field: (_) @_field))
    (expression_list . (identifier) @export))
  (#eq? @_field @export))
