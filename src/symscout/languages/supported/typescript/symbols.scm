(abstract_class_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(type_alias_declaration name: (_) @name) @definition.type
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(enum_body [(property_identifier) @name (enum_assignment name: (_) @name)] @definition.variant)
(internal_module name: (_) @name body: (_) @body) @definition.module
(module name: (_) @name body: (_) @body) @definition.module

(function_signature name: (_) @name) @definition.function
(abstract_method_signature name: (_) @name) @definition.method
(class_body (method_signature name: (_) @name) @definition.method)
(interface_body (method_signature name: (_) @name) @definition.method)
(interface_body (property_signature name: (_) @name) @definition.field)
(type_alias_declaration value: (object_type (method_signature name: (_) @name) @definition.method))
(type_alias_declaration value: (object_type (property_signature name: (_) @name) @definition.field))

(public_field_definition
  name: (_) @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @definition.method
(public_field_definition name: (_) @name) @definition.field

(variable_declarator
  name: (identifier) @name
  value: (_
    . (parenthesized_expression
      [(arrow_function body: (_) @body) (function_expression body: (_) @body)])
    . [(type_identifier) (generic_type) (nested_type_identifier) (function_type)])) @definition.function

(ambient_declaration (declaration) @wrapped) @wrapper
(module name: (string) @public)

(method_signature "static" name: (_) @side.class)
(function_signature name: (_) @stub)
(class_body (method_signature name: (_) @stub))

(public_field_definition name: (private_property_identifier) @private)
(class_body (_ (accessibility_modifier "private") @private))
