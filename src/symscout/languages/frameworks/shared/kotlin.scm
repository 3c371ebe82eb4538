(property_declaration (variable_declaration (simple_identifier) @name) [(string_literal) (additive_expression)] @value) @route.variable

(annotation (_ (value_arguments (value_argument (simple_identifier) @_key . (_) @path))) (#any-of? @_key "value" "path")) @route.detail
(annotation (_ (value_arguments (value_argument (simple_identifier) @_key . (_) @method))) (#eq? @_key "method")) @route.detail
(annotation (_ (value_arguments . (value_argument . (_) @path .)))) @route.detail
