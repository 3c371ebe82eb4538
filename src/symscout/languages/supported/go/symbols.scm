(function_declaration name: (identifier) @name body: (block)? @body) @definition.function

(method_declaration
  receiver: (parameter_list
    (parameter_declaration
      type: [
        (type_identifier) @container
        (generic_type type: (type_identifier) @container)
        (pointer_type [(type_identifier) @container (generic_type type: (type_identifier) @container)])
      ]))
  name: (field_identifier) @name
  body: (block)? @body) @definition.method

(type_spec name: (type_identifier) @name type: (struct_type (field_declaration_list) @body)) @definition.struct
(type_spec name: (type_identifier) @name type: (interface_type "{" @body)) @definition.interface
(type_spec name: (type_identifier) @name) @definition.type
(type_alias name: (type_identifier) @name) @definition.type
(type_spec type: (interface_type (method_elem name: (field_identifier) @name) @definition.method))
(type_spec
  type: (struct_type
    (field_declaration_list (field_declaration name: (field_identifier) @name @declarator) @definition.field)))

(var_spec
  . name: (identifier) @name
  value: (expression_list . (func_literal body: (block) @body) .)) @definition.function
((const_spec (identifier) @name @target) @definition.constant (#not-eq? @name "_"))
((var_spec (identifier) @name @declarator !value) @definition.variable (#not-eq? @name "_"))
((var_spec (identifier) @name @target) @definition.variable (#not-eq? @name "_"))

; A declaration without parentheses is one symbol from its keyword on.
((type_declaration [(type_spec) (type_alias)] @wrapped .) @wrapper (#not-match? @wrapper "^type\\s*[(]"))
((const_declaration . (const_spec) @wrapped) @wrapper (#not-match? @wrapper "^const\\s*[(]"))
(var_declaration "var" . (var_spec) @wrapped) @wrapper

(func_literal) @scope
((comment) @comment (#not-match? @comment "^//go:"))
((comment) @decorator (#match? @decorator "^//go:"))

(method_elem name: (field_identifier) @private (#match? @private "^[a-z_]"))

(function_declaration
  name: (identifier) @test
  parameters: (parameter_list) @_parameters
  (#match? @test "^(Test|Benchmark|Fuzz)")
  (#match? @_parameters "\\*testing\\."))
