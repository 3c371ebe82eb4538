; A category adds to a class that is defined elsewhere.
[
  (class_interface "@interface" . (identifier) @name category: (_))
  (class_implementation "@implementation" . (identifier) @name category: (_))
] @extension
(class_interface
  "@interface" . (identifier) @name
  !category
  [(instance_variables) (property_declaration) (method_declaration) "@end"] @body) @definition.class
(class_implementation
  "@implementation" . (identifier) @name
  !category
  [(instance_variables) (implementation_definition) "@end"] @body) @definition.class
(class_interface "@interface" . (identifier) @stub !category)
(protocol_declaration
  "@protocol" . (identifier) @name
  [(property_declaration) (method_declaration) (qualified_protocol_interface_declaration) "@end"] @body) @definition.interface

(method_definition (method_type) . (identifier) @name (compound_statement) @body) @definition.method
(method_declaration (method_type) . (identifier) @name) @definition.method
(class_interface (method_declaration (method_type) . (identifier) @stub))
; The rest of a selector.
(_ (method_type) . (identifier) @name (method_parameter ":" @continuation))
(_ (method_type) . (identifier) @name (identifier) @continuation . (method_parameter))

(property_declaration
  (struct_declaration (struct_declarator [
    (identifier) @name
    (_ declarator: [(identifier) @name (_ declarator: (identifier) @name)])
    (function_declarator declarator: (parenthesized_declarator (_ declarator: (identifier) @name)))
  ]))) @definition.field
(instance_variable
  (struct_declaration (struct_declarator [(identifier) @name (_ declarator: (identifier) @name)]))) @definition.field

(block_literal) @scope
