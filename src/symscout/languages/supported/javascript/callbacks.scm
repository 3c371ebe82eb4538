; Functions, and the places that say what type they must have. Shared with TypeScript.
(arrow_function [parameter: (_) @parameters parameters: (_) @parameters]) @expression.function
(function_expression parameters: (_) @parameters) @expression.function
(object (method_definition parameters: (_) @parameters) @expression.function)

(assignment_expression left: (_) @value right: [(arrow_function) (function_expression) (object)] @expected)
(object
  [
    (pair key: (property_identifier) @key value: [(arrow_function) (function_expression) (object) (array)] @expected)
    (method_definition name: (property_identifier) @key) @expected
  ]) @within
((array [(arrow_function) (function_expression) (object)] @expected) @within (#set! each))
(parenthesized_expression [(arrow_function) (function_expression) (object)] @expected) @within
(ternary_expression [(arrow_function) (function_expression)] @expected) @within
(binary_expression right: [(arrow_function) (function_expression)] @expected) @within
([
  (return_statement [(arrow_function) (function_expression) (object)] @expected)
  (arrow_function body: [(arrow_function) (function_expression) (parenthesized_expression)] @expected)
] @within (#set! returned))
