(switch_statement condition: (_) @value) @switch
(case_statement value: (_) @case)
(case_statement "default" @default)
