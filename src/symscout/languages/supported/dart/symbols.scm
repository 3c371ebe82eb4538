(class_definition name: (identifier) @name body: (_) @body) @definition.class
(class_definition (mixin_application_class . (identifier) @name)) @definition.class
(extension_type_declaration name: (identifier) @name body: (_) @body) @definition.class
(mixin_declaration (identifier) @name (class_body) @body) @definition.trait
(enum_declaration name: (identifier) @name body: (_) @body) @definition.enum
(enum_constant name: (identifier) @name) @definition.variant
(extension_declaration class: (type_identifier) @name) @extension
(type_alias (type_identifier) @name . (type_parameters)? . ["=" (formal_parameter_list)]) @definition.type

; A body stands beside its signature. The unnamed constructor is called `new`, as in `Point.new`.
((method_signature
  [(constructor_signature "." . (identifier) @name) (factory_constructor_signature "." . (identifier) @name)])
  @definition.constructor . (function_body) @body @definition.constructor)
((method_signature
  [
    (constructor_signature . (identifier) . (formal_parameter_list))
    (factory_constructor_signature . (identifier) . (formal_parameter_list))
  ])
  @definition.constructor . (function_body) @body @definition.constructor
  (#set! name "new"))
(declaration
  [
    (constructor_signature "." . (identifier) @name)
    (constant_constructor_signature "." . (identifier) @name)
    (redirecting_factory_constructor_signature (identifier) . (identifier) @name . (formal_parameter_list))
  ]) @definition.constructor
((declaration
  [(constructor_signature) (constant_constructor_signature) (redirecting_factory_constructor_signature)] @_head)
  @definition.constructor
  (#match? @_head "^[^.(]*[(]")
  (#set! name "new"))

((method_signature
  [(function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)])
  @definition.method . (function_body) @body @definition.method)
((method_signature (operator_signature "operator" @name . _ @name))
  @definition.method . (function_body) @body @definition.method)
(declaration
  [(function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)]) @definition.method
(program
  [(function_signature name: (_) @name) (getter_signature name: (_) @name) (setter_signature name: (_) @name)]
  @definition.function . (function_body) @body @definition.function)
(program "external" . (function_signature name: (_) @name) @definition.function)
(lambda_expression parameters: (function_signature name: (_) @name) body: (_) @body) @definition.function
[(getter_signature name: (_) @property) (setter_signature name: (_) @property)]

(declaration (const_builtin) (static_final_declaration_list (_ . (identifier) @name) @declarator)) @definition.constant
(declaration [(initialized_identifier_list (_ . (identifier) @name) @declarator) (static_final_declaration_list (_ . (identifier) @name) @declarator)]) @definition.variable
(program (static_final_declaration_list (_ . (identifier) @name) @declarator @definition.constant))
(program (initialized_identifier_list (_ . (identifier) @name) @declarator @definition.variable))
; What leads a top-level variable is not part of its node, but must not part it from its comment.
(program [(const_builtin) (final_builtin) (inferred_type) (type_identifier) (type_arguments) (nullable_type) "late"] @decorator)

((expression_statement
  . (identifier) @_runner
  . (selector
    (argument_part
      (arguments . (argument (string_literal) @name) . (argument (function_expression body: (_) @body)))))) @definition.test
  (#any-of? @_runner "test" "testWidgets" "group"))

(function_expression) @scope
[(comment) (documentation_comment)] @comment
(annotation) @decorator
