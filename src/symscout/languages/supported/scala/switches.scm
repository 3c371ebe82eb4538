(match_expression value: (_) @value) @switch
; Cases on their own are a function, or the handlers of a `catch`.
[(call_expression arguments: (case_block) @switch) (catch_clause) @switch]
(case_clause pattern: (_) @case)
(case_clause (guard) @_guard) @guarded

((identifier) @pattern.any (#match? @pattern.any "^[a-z]"))
[
  (alternative_pattern (_) @part)
  (typed_pattern type: (_) @part)
  (capture_pattern pattern: (_) @part)
  (generic_type type: (_) @part)
] @pattern.either
(case_class_pattern type: (_) @name pattern: (_)? @part) @pattern.nested
(tuple_pattern (_) @part) @pattern.nested
