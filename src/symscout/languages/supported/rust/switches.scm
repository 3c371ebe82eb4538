(match_expression value: (_) @value) @switch
(match_pattern . _ @case)
(match_pattern condition: (_)) @guarded

((identifier) @pattern.any (#match? @pattern.any "^[a-z_]"))
[(ref_pattern) (mut_pattern) (remaining_field_pattern)] @pattern.any
[
  (or_pattern (_) @part)
  (reference_pattern (_) @part .)
  (captured_pattern (_) @part .)
] @pattern.either
(tuple_pattern [(_) "_"] @part) @pattern.nested
(tuple_struct_pattern type: (_) @name [(_) "_"]? @part) @pattern.nested
(struct_pattern type: (_) @name) @pattern.nested

(macro_invocation (token_tree) @injection (#set! unwrap))
(macro_rule right: (_) @injection)
