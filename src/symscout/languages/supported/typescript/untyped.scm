; After the shared patterns, which may know more of such a parameter.
(required_parameter pattern: (identifier) @name !type value: (_)? @optional) @binding.parameter
