; An annotation on a type holds for all its fields, except static ones and those that opt out.
(_
  (modifiers (_ name: (_) @_annotation))
  body: [
    (class_body (field_declaration type: (_) @type declarator: (_ name: (_) @name)) @accessor)
    (enum_body (_ (field_declaration type: (_) @type declarator: (_ name: (_) @name)) @accessor))
  ]
  (#match? @_annotation "^(lombok\\.)?(Data|Getter|Value)$")
  (#not-match? @accessor "^[^=]*\\bstatic\\s|@Getter\\([^)]*NONE")
  (#set! prefix "get"))
(class_declaration
  (modifiers (_ name: (_) @_annotation))
  body: (_ (field_declaration type: (_) @type declarator: (_ name: (_) @name)) @accessor)
  (#match? @_annotation "^(lombok\\.)?(Data|Setter)$")
  (#not-match? @accessor "^[^=]*\\b(static|final)\\s|@Setter\\([^)]*NONE")
  (#set! prefix "set"))

((field_declaration (modifiers (_) @_annotation) type: (_) @type declarator: (_ name: (_) @name)) @accessor
  (#match? @_annotation "^@(lombok\\.)?Getter\\b(?!.*NONE)")
  (#set! prefix "get"))
((field_declaration (modifiers (_) @_annotation) type: (_) @type declarator: (_ name: (_) @name)) @accessor
  (#match? @_annotation "^@(lombok\\.)?Setter\\b(?!.*NONE)")
  (#set! prefix "set"))
