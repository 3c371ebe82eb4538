(class_declaration name: (identifier) @name body: (_) @body) @definition.class
(record_declaration name: (identifier) @name body: (_) @body) @definition.class
(interface_declaration name: (identifier) @name body: (_) @body) @definition.interface
(annotation_type_declaration name: (identifier) @name body: (_) @body) @definition.interface
(enum_declaration name: (identifier) @name body: (_) @body) @definition.enum
(enum_constant name: (identifier) @name) @definition.variant
(method_declaration name: (identifier) @name body: (_)? @body) @definition.method
(annotation_type_element_declaration name: (identifier) @name) @definition.method
(constructor_declaration name: (identifier) @name body: (_) @body) @definition.constructor
(compact_constructor_declaration name: (identifier) @name body: (_) @body) @definition.constructor
(field_declaration declarator: (variable_declarator name: (identifier) @name) @declarator) @definition.variable
(record_declaration
  parameters: (formal_parameters (formal_parameter name: (identifier) @name) @definition.field))
(constant_declaration declarator: (variable_declarator name: (identifier) @name) @declarator) @definition.constant

[(lambda_expression) (static_initializer)] @scope
(object_creation_expression (class_body) @scope)

[(line_comment) (block_comment)] @comment
(modifiers [(annotation) (marker_annotation)] @decorator)

(modifiers ["public" "protected"] @public)
(record_declaration parameters: (formal_parameters (formal_parameter name: (identifier) @public)))
(modifiers "private" @private)

(modifiers
  (_ name: [(identifier) @_name (scoped_identifier name: (identifier) @_name)]) @test
  (#match? @_name "^(Parameterized|Repeated)?Test(Factory)?$|^(Before|After)(Each|All|Class)$"))
