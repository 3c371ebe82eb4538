(class_declaration "extension" (user_type . (type_identifier) @name (type_identifier) @name .)) @extension
(class_declaration "extension" (user_type . (type_identifier) @name)) @extension
(class_declaration "struct" (type_identifier) @name body: (_) @body) @definition.struct
(class_declaration "enum" (type_identifier) @name body: (_) @body) @definition.enum
(class_declaration ["class" "actor"] (type_identifier) @name body: (_) @body) @definition.class
(protocol_declaration (type_identifier) @name body: (_) @body) @definition.interface
[(typealias_declaration (type_identifier) @name) (associatedtype_declaration (type_identifier) @name)] @definition.type
(enum_entry name: (simple_identifier) @name @declarator) @definition.variant
(function_declaration name: (simple_identifier) @name body: (_) @body) @definition.function
(function_declaration name: _ @name body: (_) @body (#match? @name "^[-+*/%=!<>&|^~?.]+$")) @definition.function
(protocol_function_declaration name: (simple_identifier) @name) @definition.method
(init_declaration "init" @name body: (_)? @body) @definition.constructor
(deinit_declaration "deinit" @name body: (_) @body) @definition.method
(subscript_declaration "subscript" @name (computed_property) @body) @definition.method
; In `var a, b: Int` the type is that of both.
((property_declaration (pattern . (simple_identifier) @name .) @target) @definition.variable
  (#match? @definition.variable "^[^=:{]*\\b(let|var) \\w+,"))
(property_declaration (pattern . (simple_identifier) @name .) @declarator (computed_property)? @body) @definition.variable
(protocol_property_declaration (pattern (simple_identifier) @name)) @definition.variable

[(lambda_literal) (willset_didset_block)] @scope
(property_declaration (computed_property) @scope)

[(comment) (multiline_comment)] @comment
(modifiers (attribute) @decorator)

; `private(set)` says nothing of who may read.
((visibility_modifier) @public (#any-of? @public "public" "open"))
((visibility_modifier) @private (#any-of? @private "private" "fileprivate" "internal"))

((attribute) @test (#match? @test "^@(Test|Suite)\\b"))
(class_declaration (inheritance_specifier) @test (#eq? @test "XCTestCase"))
