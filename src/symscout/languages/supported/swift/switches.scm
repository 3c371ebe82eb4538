((switch_statement expr: (_) @value) @switch (#set! bare))
(switch_pattern (pattern) @case)
(switch_entry (default_keyword) @default)
(switch_entry (where_keyword)) @guarded

(pattern . (value_binding_pattern) . (simple_identifier) .) @pattern.any
(pattern "." . (simple_identifier) @part) @pattern.either
(pattern . (pattern) @part) @pattern.nested
(pattern . (pattern) (pattern) @part) @pattern.nested
