[(switch_statement value: (_) @value) (switch_expression . (_) @value)] @switch
[(switch_section "case" . (_) @case) (switch_expression_arm . (_) @case)]
(switch_section "default" @default)
[(switch_section (when_clause)) (switch_expression_arm (when_clause))] @guarded

(var_pattern) @pattern.any
[(or_pattern (_) @part) (parenthesized_pattern (_) @part)] @pattern.either
