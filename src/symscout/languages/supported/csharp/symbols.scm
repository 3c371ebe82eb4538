(class_declaration name: (_) @name body: (_)? @body) @definition.class
(record_declaration name: (_) @name body: (_)? @body) @definition.class
(struct_declaration name: (_) @name body: (_)? @body) @definition.struct
(interface_declaration name: (_) @name body: (_)? @body) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(enum_member_declaration name: (_) @name) @definition.variant
(delegate_declaration name: (_) @name) @definition.type
(method_declaration name: (_) @name body: (_)? @body) @definition.method
(local_function_statement name: (_) @name body: (_)? @body) @definition.function
(constructor_declaration name: (_) @name body: (_)? @body) @definition.constructor
(destructor_declaration "~" @name name: (_) @name body: (_) @body) @definition.method
(operator_declaration "operator" @name operator: _ @name body: (_)? @body) @definition.method
(conversion_operator_declaration "operator" @name type: (_) @name body: (_)? @body) @definition.method
(indexer_declaration "this" @name [(accessor_list) (arrow_expression_clause)] @body) @definition.method
(property_declaration name: (_) @name [(accessor_list) (arrow_expression_clause)] @body) @definition.field
(event_declaration name: (_) @name (accessor_list)? @body) @definition.field
(field_declaration (modifier "const") (variable_declaration (variable_declarator name: (_) @name) @declarator)) @definition.constant
(field_declaration (variable_declaration (variable_declarator name: (_) @name) @declarator)) @definition.field
(event_field_declaration (variable_declaration (variable_declarator name: (_) @name) @declarator)) @definition.field
[
  (record_declaration (parameter_list (parameter name: (_) @name) @definition.field))
  (class_declaration (parameter_list (parameter name: (_) @name) @definition.field))
  (struct_declaration (parameter_list (parameter name: (_) @name) @definition.field))
]

[(lambda_expression) (anonymous_method_expression) (accessor_declaration)] @scope

[(comment) (documentation_comment)] @comment
(attribute_list) @decorator

(modifier ["public" "protected"] @public)
(record_declaration (parameter_list (parameter name: (_) @public)))
(modifier "private" @private)

(attribute name: [(identifier) @test (qualified_name name: (identifier) @test)]
  (#match? @test "^(Fact|Theory|Test(Case|CaseSource|Method|Fixture|Class)?|(OneTime)?(SetUp|TearDown))$"))
