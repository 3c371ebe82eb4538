(class_interface superclass: (identifier) @base)
(class_interface (parameterized_arguments (type_name (type_identifier) @base)))
(protocol_reference_list (identifier) @base)
(class_interface category: (identifier) @ignore)
(class_implementation category: (identifier) @ignore)
(property_attribute (identifier) @ignore)
(class_declaration (identifier) @ignore)
(_ (method_type) (identifier) @ignore)

((message_expression receiver: (identifier) @type method: (identifier) @_maker) @expression.cast
  (#any-of? @_maker "alloc" "new")
  (#match? @type "^[A-Z]"))
((message_expression receiver: (_) @value method: (identifier) @_same) @expression.same
  (#any-of? @_same "alloc" "autorelease" "class" "copy" "init" "retain"))
(message_expression receiver: (_) @receiver . method: (identifier) @name) @reference.call
(message_expression receiver: (_) . method: (identifier) @name ":" @continuation)
(message_expression receiver: (_) . method: (identifier) @name method: (identifier) @continuation)
(message_expression method: (identifier) method: (identifier) @ignore)

[(method_type (_) @value) (type_name . [(type_identifier) (generic_specifier)] @value)] @expression.same
(generic_specifier . (type_identifier) @value) @expression.same
(typedefed_specifier (protocol_reference_list . (identifier) @value)) @expression.same

(method_definition . (method_type) @returns)
(method_declaration . (method_type) @returns)
(method_parameter (method_type) @type (identifier) @name) @binding.parameter
(struct_declaration
  [(type_identifier) (typedefed_specifier)] @type
  (struct_declarator [(identifier) @name (_ declarator: (identifier) @name)])) @binding.variable
(for_statement type: (_) @type (pointer_declarator declarator: (identifier) @name)) @binding.variable
