; Shared with C++.

; An include guard is no symbol.
((preproc_def name: (identifier) @name !value) @definition.macro
  (#not-match? @name "_([hH]|HH|HPP|INCLUDED)_*$"))
(preproc_def name: (identifier) @name value: (_)) @definition.macro
(preproc_function_def name: (identifier) @name value: (_)? @body) @definition.macro
(preproc_def name: (identifier) @property value: (_))

((function_definition
  declarator: [
    (function_declarator declarator: (identifier) @name)
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))
    (pointer_declarator declarator: (pointer_declarator declarator: (function_declarator declarator: (identifier) @name)))
  ]
  body: (_) @body) @definition.function
  (#not-match? @name "^[A-Z_]*TEST[A-Z_]*$"))

(type_definition
  type: [(struct_specifier !name body: (_) @body) (union_specifier !name body: (_) @body)]
  . declarator: (type_identifier) @name @declarator) @definition.struct
(type_definition type: (enum_specifier !name body: (_) @body) . declarator: (type_identifier) @name @declarator) @definition.enum
[
  (struct_specifier name: (type_identifier) @name body: (_) @body)
  (union_specifier name: (type_identifier) @name body: (_) @body)
] @definition.struct
(enum_specifier name: (type_identifier) @name body: (_) @body) @definition.enum
(enumerator name: (identifier) @name) @definition.variant

; `typedef struct a {...} a;` is one symbol, and `typedef struct a a;` only announces it.
((type_definition type: (_ name: (_) @_tag body: (_)) @wrapped declarator: (type_identifier) @_alias) @wrapper
  (#eq? @_alias @_tag))
((type_definition type: (_ name: (_) @_tag body: (_)) declarator: (type_identifier) @name @declarator) @definition.type
  (#not-eq? @name @_tag))
((type_definition type: (_ name: (_) @_tag !body) declarator: (type_identifier) @stub) (#eq? @stub @_tag))
(type_definition type: (_ !body) declarator: (type_identifier) @name @declarator) @definition.type
(type_definition
  declarator: [
    (_ declarator: [(type_identifier) @name (_ declarator: (type_identifier) @name)])
    (function_declarator declarator: (parenthesized_declarator (_ declarator: (type_identifier) @name)))
    (pointer_declarator
      declarator: (function_declarator declarator: (parenthesized_declarator (_ declarator: (type_identifier) @name))))
  ] @declarator) @definition.type

; Inside a function, `T a(b);` makes a variable.
((declaration
  type: (_)
  declarator: [
    (function_declarator declarator: (identifier) @name)
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))
    (pointer_declarator declarator: (pointer_declarator declarator: (function_declarator declarator: (identifier) @name)))
  ] @declarator) @definition.function
  (#set! not-local))
(declaration
  declarator: [
    (function_declarator declarator: (identifier) @stub)
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @stub))
    (pointer_declarator declarator: (pointer_declarator declarator: (function_declarator declarator: (identifier) @stub)))
  ])

(declaration
  declarator: [
    (identifier) @name
    (_ declarator: [(identifier) @name (_ declarator: [(identifier) @name (_ declarator: (identifier) @name)])
  ])
    (function_declarator declarator: (parenthesized_declarator (pointer_declarator declarator: (identifier) @name)))
  ] @declarator) @definition.variable
(field_declaration
  declarator: [
    (field_identifier) @name
    (_ declarator: [(field_identifier) @name (_ declarator: [(field_identifier) @name (_ declarator: (field_identifier) @name)])
  ])
    (function_declarator declarator: (parenthesized_declarator (pointer_declarator declarator: (field_identifier) @name)))
  ] @declarator) @definition.variable
; The fields of a variable's nameless type are no symbols.
(declaration type: (struct_specifier !name body: (_) @scope))

(function_definition (storage_class_specifier "static") @private
  declarator: [
    (function_declarator declarator: (identifier))
    (pointer_declarator declarator: [(function_declarator declarator: (identifier)) (pointer_declarator)])
  ])
(declaration (storage_class_specifier "static") @private)
(declaration (storage_class_specifier "extern") @stub)

((comment) @decorator (#match? @decorator "^/[*]@ *[*]/$"))
((comment) @comment (#not-match? @comment "^/[*]@ *[*]/$"))
