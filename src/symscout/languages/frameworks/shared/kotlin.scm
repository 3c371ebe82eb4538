(property_declaration (variable_declaration (simple_identifier) @name) (string_literal) @value) @route.variable
