(when_expression (when_subject)? @value) @switch
(when_condition (_) @case)
(when_entry "else" @default)

(type_test "is" (_) @part) @pattern.either
(user_type (type_identifier) @part . (type_arguments) .) @pattern.either
