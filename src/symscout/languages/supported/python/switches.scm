(match_statement . (_) @value) @switch
(case_clause (case_pattern) @case)
(case_clause guard: (_)) @guarded

((case_pattern . (dotted_name . (identifier) .) .) @pattern.any)
[(case_pattern . (_) @part .) (union_pattern (_) @part) (as_pattern . (case_pattern) @part)] @pattern.either
(class_pattern . (dotted_name) @name) @pattern.nested
(tuple_pattern (case_pattern) @part) @pattern.nested

; A chain of tests does the work of a switch.
((if_statement) @switch (#set! chain))
[(if_statement condition: (_) @case) (elif_clause condition: (_) @case)]
(if_statement alternative: (else_clause) @default)
(comparison_operator . (_) @value . ["==" "is" "in"] . (_) @part .) @pattern.test
(call
  function: (identifier) @_isinstance
  arguments: (argument_list . (_) @value . (_) @part .)
  (#eq? @_isinstance "isinstance")) @pattern.test
(boolean_operator left: (_) @part "and" right: (_) @part) @pattern.both
[
  (boolean_operator left: (_) @part "or" right: (_) @part)
  (binary_operator left: (_) @part "|" right: (_) @part)
  (union_type (_) @part)
  (parenthesized_expression (_) @part)
  (type . (_) @part .)
  (tuple (_) @part)
  (list (_) @part)
  (set (_) @part)
] @pattern.either

(assignment left: (identifier) @name right: [(binary_operator) (subscript) (parenthesized_expression)] @pattern) @union
(type_alias_statement left: (type (identifier) @name) right: (_) @pattern) @union
([(subscript value: (_) @_form subscript: (_) @part) (generic_type . (_) @_form (type_parameter (_) @part))] @pattern.either
  (#match? @_form "^(\\w+\\.)?(Union|Literal)$"))
