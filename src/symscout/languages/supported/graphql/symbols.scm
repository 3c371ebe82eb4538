(object_type_definition (name) @name (fields_definition)? @body) @definition.class
(input_object_type_definition (name) @name (input_fields_definition)? @body) @definition.struct
(interface_type_definition (name) @name (fields_definition)? @body) @definition.interface
(enum_type_definition (name) @name (enum_values_definition)? @body) @definition.enum
[(union_type_definition (name) @name) (scalar_type_definition (name) @name)] @definition.type
(type_extension (_ (name) @name) @extension)

(field_definition (name) @name) @definition.field
(input_fields_definition (input_value_definition (name) @name) @definition.field)
(enum_value_definition (enum_value) @name) @definition.variant

(directive_definition (name) @name) @definition.macro
(fragment_definition (fragment_name) @name (selection_set) @body) @definition.macro
(operation_definition (name) @name (selection_set) @body) @definition.function

(comment) @comment
; A description is a part of its definition, and stays out of the signature.
(description) @doc
(description) @decorator
