(variable_declarator name: (_) @name value: (_) @value) @route.variable
