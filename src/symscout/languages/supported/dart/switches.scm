([(switch_statement condition: (_) @value) (switch_expression condition: (_) @value)] @switch (#set! bare))
[
  (switch_statement_case [(constant_pattern) (object_pattern) (variable_pattern)] @case)
  (switch_expression_case [(constant_pattern) (object_pattern) (variable_pattern)] @case)
]
(switch_statement_default) @default
[(switch_statement_case "when") (switch_expression_case "when")] @guarded

[(object_pattern (type_identifier) @part) (variable_pattern (type_identifier) @part)] @pattern.either
(variable_pattern) @pattern.any
