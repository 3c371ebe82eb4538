; Comes before the patterns that are shared with C.

; TEST(suite, name) {...}
((function_definition
  !type
  declarator: (function_declarator declarator: (identifier) @_macro parameters: (parameter_list (_) @name .))
  body: (_) @body) @definition.test
  (#match? @_macro "^[A-Z_]*TEST[A-Z_]*$"))

((namespace_definition name: (_) @name body: (_) @body) @definition.module
  (#not-match? @definition.module "^inline")
  (#set! qualified))
; The namespaces that a macro opens, which `rewriting.py` has listed in this form.
((preproc_def value: (_) @injection) (#match? @injection "^[^a-z]*using     "))
((using_declaration (identifier) @name) @definition.module (#match? @definition.module "^using    "))
((using_declaration (identifier) @stub) @_listed (#match? @_listed "^using    "))
(namespace_alias_definition name: (_) @name) @definition.module
((class_specifier name: (_) @name body: (_) @body) @definition.class (#set! qualified))
((struct_specifier name: (_) @name body: (_) @body) @definition.struct (#set! qualified))
[(alias_declaration name: (_) @name) (concept_definition name: (_) @name)] @definition.type
; Unlike variants, these are not known outside their enum.
(enum_specifier ["class" "struct"] body: (_ (enumerator name: (_) @name) @definition.constant))

(function_definition
  !type
  declarator: (function_declarator declarator: (identifier) @name)
  [(field_initializer_list) (compound_statement) (default_method_clause) (delete_method_clause)] @body
  (#match? @name "[a-z]|^.$")) @definition.constructor
((function_definition
  !type
  declarator: (function_declarator declarator: (qualified_identifier) @name)
  [(field_initializer_list) (compound_statement) (default_method_clause)] @body) @definition.constructor
  (#not-match? @name "~|::operator")
  (#set! qualified))
((declaration !type declarator: (function_declarator declarator: (identifier) @name)) @definition.constructor
  (#match? @name "[a-z]|^.$"))
((function_definition
  declarator: [
    (function_declarator declarator: (_) @name)
    (pointer_declarator declarator: [(function_declarator declarator: (_) @name) (_ (function_declarator declarator: (_) @name))])
    (reference_declarator (function_declarator declarator: (_) @name))
  ]
  body: (_)? @body) @definition.function
  (#not-match? @name "^[(]|^[A-Z_]*TEST[A-Z_]*$")
  (#set! qualified))
((function_definition declarator: (operator_cast "operator" @name type: (_) @name) body: (_)? @body) @definition.function
  (#set! qualified))
((field_declaration
  declarator: [
    (function_declarator declarator: (_) @name)
    (pointer_declarator declarator: [(function_declarator declarator: (_) @name) (_ (function_declarator declarator: (_) @name))])
    (reference_declarator (function_declarator declarator: (_) @name))
  ] @declarator) @definition.function
  (#not-match? @name "^[(]"))
(declaration declarator: (function_declarator declarator: [(destructor_name) (operator_name)] @name)) @definition.function
(declaration declarator: (reference_declarator (function_declarator declarator: (_) @name))) @definition.function

(field_declaration
  declarator: [
    (function_declarator declarator: [(identifier) (field_identifier) (operator_name)] @stub)
    (pointer_declarator declarator: (function_declarator declarator: [(identifier) (field_identifier) (operator_name)] @stub))
    (pointer_declarator declarator: (_ (function_declarator declarator: [(identifier) (field_identifier) (operator_name)] @stub)))
    (reference_declarator (function_declarator declarator: [(identifier) (field_identifier) (operator_name)] @stub))
  ])
(declaration declarator: (function_declarator declarator: [(destructor_name) (operator_name)] @stub))
(declaration declarator: (reference_declarator (function_declarator) @stub))

(field_declaration declarator: (reference_declarator (field_identifier) @name) @declarator) @definition.variable
(template_declaration parameters: (_) (_) @wrapped .) @wrapper
(lambda_expression) @scope
; A friend's prototype declares no member, and a function type's parameters are nobody's.
[(friend_declaration (declaration) @scope) (abstract_function_declarator parameters: (_) @scope)]

(namespace_definition
  !name
  body: (_ [(function_definition) (declaration) (class_specifier body: (_)) (struct_specifier body: (_))] @private))
([(class_specifier body: (_ "{" @private)) (field_declaration_list (access_specifier "private") @private)] (#set! onward))
((field_declaration_list (access_specifier ["public" "protected"]) @public) (#set! onward))
