; Class fields, which TypeScript's grammar names differently.
(field_definition
  property: (_) @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @definition.method
(field_definition property: (_) @name) @definition.field
(field_definition property: (private_property_identifier) @private)
