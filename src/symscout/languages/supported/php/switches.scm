[(switch_statement condition: (_) @value) (match_expression condition: (_) @value)] @switch
[(case_statement value: (_) @case) (match_condition_list (_) @case)]
[(default_statement) (match_default_expression)] @default
