(class_declaration "interface" (type_identifier) @name (class_body)? @body) @definition.interface
(class_declaration "enum" (type_identifier) @name (enum_class_body)? @body) @definition.enum
(class_declaration (type_identifier) @name (class_body)? @body) @definition.class
(object_declaration (type_identifier) @name (class_body)? @body) @definition.class
(type_alias (type_identifier) @name) @definition.type
(enum_entry (simple_identifier) @name (class_body)? @body) @definition.variant
(secondary_constructor "constructor" @name "{"? @body) @definition.constructor
(class_parameter (binding_pattern_kind) (simple_identifier) @name) @definition.field

; An extension belongs to the type that it extends. A companion's members belong to its class.
(function_declaration
  (receiver_type [(user_type (type_identifier) @container) (nullable_type (user_type (type_identifier) @container))])
  (simple_identifier) @name (function_body)? @body) @definition.function
(function_declaration (simple_identifier) @name (function_body)? @body) @definition.function
(property_declaration
  (receiver_type [(user_type (type_identifier) @container) (nullable_type (user_type (type_identifier) @container))])
  (variable_declaration (simple_identifier) @name)) @definition.variable
; An accessor on a line of its own is the property's sibling.
((property_declaration (variable_declaration (simple_identifier) @name)) @definition.variable
  . [(getter) (setter)]+ @definition.variable)
(property_declaration (variable_declaration (simple_identifier) @name)) @definition.variable

[(lambda_literal) (anonymous_function) (anonymous_initializer) (getter) (setter)] @scope
(object_literal (class_body)) @scope

[(line_comment) (multiline_comment)] @comment
(modifiers (annotation) @decorator)

([
  (class_declaration (modifiers (visibility_modifier) @private))
  (object_declaration (modifiers (visibility_modifier) @private))
  (type_alias (modifiers (visibility_modifier) @private))
  (function_declaration (modifiers (visibility_modifier) @private))
  (secondary_constructor (modifiers (visibility_modifier) @private))
  (property_declaration (modifiers (visibility_modifier) @private))
  (class_parameter (modifiers (visibility_modifier) @private) (binding_pattern_kind))
] (#any-of? @private "private" "internal"))

((annotation) @test
  (#match? @test "^@([a-z.]+\\.)?((Parameterized|Repeated)?Test(Factory)?|(Before|After)(Test|Each|All|Class))\\b"))
