(class_definition name: (_) @name body: (_)? @body) @definition.class
(object_definition name: (_) @name body: (_)? @body) @definition.class
(trait_definition name: (_) @name body: (_)? @body) @definition.trait
(enum_definition name: (_) @name body: (_) @body) @definition.enum
[(simple_enum_case name: (_) @name) (full_enum_case name: (_) @name)] @definition.variant
(enum_case_definitions . [(simple_enum_case) (full_enum_case)] @wrapped .) @wrapper
(package_object name: (_) @name body: (_) @body) @definition.module
(package_clause name: (_) @name body: (_) @body) @definition.module
(type_definition name: (_) @name) @definition.type
(extension_definition
  (parameters . (parameter type: [(type_identifier) @name (generic_type type: (type_identifier) @name)]))) @extension
(function_definition name: (_) @name body: (_) @body (#eq? @name "this")) @definition.constructor
(function_definition name: (_) @name body: (_) @body) @definition.function
(function_declaration name: (_) @name) @definition.function
(class_definition (class_parameters (class_parameter name: (_) @name) @definition.field))
[
  (val_definition pattern: (identifier) @name)
  (var_definition pattern: (identifier) @name)
  (val_declaration name: (identifier) @name)
  (var_declaration name: (identifier) @name)
  (given_definition name: (identifier) @name)
] @definition.variable

; A test is a call such as `test("name") { }`, or a sentence such as `"name" in { }`.
(call_expression
  function: (call_expression function: (identifier) @_call arguments: (arguments . (string) @name))
  arguments: (_) @body
  (#any-of? @_call "test" "it" "property")) @definition.test
(infix_expression
  left: [(string) @name (infix_expression right: (string) @name)] operator: (identifier) @_word right: (_) @body
  (#eq? @_word "in")) @definition.test

[(lambda_expression) (case_block) (with_template_body)] @scope
(instance_expression (template_body)) @scope

[(comment) (block_comment)] @comment
(annotation) @decorator

((access_modifier) @private (#match? @private "^private"))
; Only a case class makes its plain parameters public.
((class_definition (class_parameters (class_parameter . name: (_) @private) @_parameter)) @_class
  (#not-match? @_parameter "^va[lr]\\s") (#not-match? @_class "^[^{(]*\\bcase\\s+class\\b"))
