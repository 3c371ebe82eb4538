; What TypeScript's grammar writes differently.
(formal_parameters (identifier) @name @binding.parameter)
(formal_parameters (assignment_pattern left: (identifier) @name right: (_) @optional) @binding.parameter)
(formal_parameters (rest_pattern (identifier) @name @rest) @binding.parameter)
(field_definition property: (_) @name value: (_) @value) @binding.variable
(class_heritage (_) @base)
