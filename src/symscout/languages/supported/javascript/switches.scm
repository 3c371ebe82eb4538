(switch_statement value: (_) @value) @switch
(switch_case value: (_) @case)
(switch_default) @default
