[(expression_switch_statement value: (_)? @value) (type_switch_statement value: (_) @value) (select_statement)] @switch
(expression_case value: (expression_list (_) @case))
(default_case) @default

; The constants of a named type serve as an enum.
(const_spec name: (identifier) @name type: (_)? @type value: (_)? @value) @constant
