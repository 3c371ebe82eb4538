((switch_expression condition: (_) @value) @switch (#set! bare))
(switch_label [(identifier) (field_access) (pattern)] @case)
((switch_label) @default (#match? @default "\\bdefault$"))
(switch_label (guard)) @guarded

[(pattern (_) @part) (type_pattern . (_) @part) (record_pattern . (_) @part) (generic_type . (_) @part)] @pattern.either
