(package_statement name: (_) @name (block) @body (#set! qualified)) @definition.class
(class_statement name: (_) @name (block) @body (#set! qualified)) @definition.class
; Without a block, a package lasts until the next one.
([(package_statement name: (_) @name ";" @body) (class_statement name: (_) @name ";" @body)] @definition.class
  (#set! qualified)
  (#set! open-ended))

(subroutine_declaration_statement name: (_) @name body: (_) @body (#set! qualified)) @definition.function
(method_declaration_statement name: (_) @name body: (_) @body) @definition.method
(ambiguous_function_call_expression
  function: (_) @_has
  .
  [(autoquoted_bareword) @name (string_literal (string_content) @name)]
  (#eq? @_has "has")) @definition.field
(use_statement
  module: (_) @_constant
  [
    (list_expression . (autoquoted_bareword) @name)
    (anonymous_hash_expression (list_expression (autoquoted_bareword) @name @declarator))
  ]
  (#eq? @_constant "constant")) @definition.constant
(assignment_expression
  left: (variable_declaration "our" [(scalar) (array) (hash)] @name @target)
  (#not-match? @name "^@(ISA|EXPORT)")) @definition.variable
(ambiguous_function_call_expression
  function: (_) @_runner
  .
  [(string_literal) (interpolated_string_literal) (autoquoted_bareword)] @name
  (anonymous_subroutine_expression body: (_) @body)
  (#eq? @_runner "subtest")) @definition.test

(anonymous_subroutine_expression) @scope

[(heredoc_token) (command_heredoc_token)] @heredoc
(heredoc_content) @heredoc.body

(comment) @comment
((pod) @comment (#match? @comment "^=(head[2-4]|item|func|method)"))
