(function_item name: (identifier) @name body: (block) @body) @definition.function
(function_signature_item name: (identifier) @name) @definition.function
(struct_item name: (type_identifier) @name body: (field_declaration_list)? @body) @definition.struct
(union_item name: (type_identifier) @name body: (_) @body) @definition.struct
(enum_item name: (type_identifier) @name body: (_) @body) @definition.enum
(trait_item name: (type_identifier) @name body: (_) @body) @definition.trait
(type_item name: (type_identifier) @name) @definition.type
(associated_type name: (type_identifier) @name) @definition.type
(mod_item name: (identifier) @name body: (_) @body) @definition.module
(macro_definition name: (identifier) @name . ["{" "(" "["] @body) @definition.macro
((const_item name: (identifier) @name) @definition.constant (#not-eq? @name "_"))
(static_item name: (identifier) @name) @definition.variable
(enum_variant name: (identifier) @name) @definition.variant
(struct_item
  body: (field_declaration_list (field_declaration name: (field_identifier) @name) @definition.field))

(impl_item
  type: [
    (type_identifier) @name
    (primitive_type) @name
    (scoped_type_identifier path: (_) @path name: (_) @name)
    (generic_type type: [(type_identifier) @name (scoped_type_identifier path: (_) @path name: (_) @name)])
    (reference_type
      type: [(type_identifier) @name (primitive_type) @name (generic_type type: (type_identifier) @name)])
    (dynamic_type trait: (type_identifier) @name)
  ]) @extension
(impl_item
  type: [(array_type) (tuple_type) (unit_type) (pointer_type) (function_type)] @name) @extension
(impl_item
  type: (reference_type type: [(array_type) (tuple_type) (dynamic_type)]) @name) @extension

; Crates wrap whole items in macros such as `cfg_unix! { ... }`.
(source_file (macro_invocation (token_tree "{") @injection) (#set! unwrap))
(declaration_list (macro_invocation (token_tree "{") @injection) (#set! unwrap))

(closure_expression) @scope
[(line_comment) (block_comment)] @comment
(line_comment inner: (_)) @doc
(attribute_item) @decorator

((visibility_modifier) @public (#eq? @public "pub"))
(impl_item trait: (_) @public)
((attribute_item) @public (#match? @public "^#\\[macro_export"))

((attribute_item) @test (#match? @test "^#\\[((\\w+::)*(test|bench|rstest|test_case)\\b|cfg\\((all\\()?test\\b)"))
((inner_attribute_item) @test (#eq? @test "#![cfg(test)]"))
